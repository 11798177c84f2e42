"""The Penn historical corpora and their kin: trees in `.psd` files, and word/TAG in `.pos` files.

Only the leaves matter here. They are read with a pattern, so one bad bracket costs no more.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from sc_core.corpus.annotation import NOTHING, Surface, running
from sc_core.corpus.document import Document
from sc_core.corpus.files import File
from sc_core.corpus.readers.headings import Heading, documents_of_sentences
from sc_core.corpus.source import Reading

Leaf = tuple[str, str]

_LEAF = re.compile(r"\(([^\s()]+)\s+([^\s()]+)\s*\)")
# Comments stand between /* and */, or /~* and *~/.
_COMMENT = re.compile(r"/~?\*.*?\*~?/", re.S)
_TREE = re.compile(r"\n(?=\()")
_NOT_TEXT = ("CODE", "ID", "LB", "META", "METADATA", "AUTHOR", "RECIPIENT", "LETTER", "LEMMA")
# Traces and empty categories, such as *T*-1, *con* and 0.
_EMPTY = re.compile(r"\*(\w*\*)?(-\d+)?|0")
_SPELLED = {"<paren>": "(", "<$$paren>": ")", "-LRB-": "(", "-RRB-": ")", "<dash/>": "-"}
# The older corpora are in ASCII.
_LETTERS = {"+a": "æ", "+d": "ð", "+g": "ȝ", "+t": "þ", "+A": "Æ", "+D": "Ð", "+G": "Ȝ", "+T": "Þ"}
_OLD_LETTER = re.compile(r"\+[adgtADGT]")


def claims(file: File) -> bool:
    return file.suffix in (".psd", ".pos") and bool(file.head)


def read(file: File, reading: Reading) -> Iterator[Document]:
    return documents_of_sentences(_sentences(file))


def _sentences(file: File) -> Iterator[tuple[Heading, list[Surface]]]:
    text = "\n" + _COMMENT.sub("", file.text())
    trees = map(_LEAF.findall, _TREE.split(text)) if file.suffix == ".psd" else _tagged(text)
    words = [form for tag, form in _LEAF.findall(text[:20_000]) if _is_word(tag, form)]
    # IcePaHC and others write each word as form-lemma.
    has_lemmas = sum("-" in word for word in words) > 0.8 * len(words)
    heading = Heading(0, str(file.path), {})
    for leaves in trees:
        about = {tag.lower(): form.split(":") for tag, form in leaves if tag in _NOT_TEXT[5:8]}
        if "letter" in about and about["letter"][0] != heading.id:
            # As in (LETTER NAME_001:E2:1581:AUTOGRAPH) and (AUTHOR NAME:MALE:...).
            metadata = dict(zip(("id", "period", "date"), about["letter"], strict=False))
            metadata |= dict(zip(("author", "gender"), about.get("author", ()), strict=False))
            heading = Heading(0, metadata["id"], metadata)
        surfaces = [_surface(tag, form, has_lemmas) for tag, form in leaves if _is_word(tag, form)]
        if surfaces:
            yield heading, surfaces


def _tagged(text: str) -> Iterator[list[Leaf]]:
    """Yield the sentences of a `.pos` file. Each ends with its ID, or else with its line."""
    separator = max("/_", key=text[:20_000].count)
    has_ids = f"{separator}ID" in text
    for part in [text] if has_ids else text.split("\n"):
        leaves = (token.rpartition(separator)[::-2] for token in part.split())
        for _, sentence in groupby(leaves, lambda leaf: leaf[0] == "ID"):
            yield [(tag, form) for tag, form in sentence]


def _is_word(tag: str, form: str) -> bool:
    return tag not in _NOT_TEXT and (not _EMPTY.fullmatch(form) or (tag, form) == ("NUM", "0"))


def _surface(tag: str, written: str, has_lemmas: bool) -> Surface:
    form, _, lemma = (
        written.partition("-") if has_lemmas and written[0] != "-" else (written, "", "")
    )
    form = _OLD_LETTER.sub(lambda found: _LETTERS[found[0]], _SPELLED.get(form, form))
    # One written word is split as shal@ @be or, in IcePaHC, as mað$ $inn.
    # In the other corpora, $ marks an emendation.
    joins = "@$" if has_lemmas else "@"
    if not (bare := form.strip("@$").replace("_", " ")):
        return NOTHING
    surface = running(bare, lemma, tag, stops_end=False)
    return surface._replace(space_after=surface.space_after and form[-1] not in joins)
