"""Vertical text (VRT): a token a line, in columns of any order, between XML-like tags.

It is no XML (no root, bare ampersands), so it is read by the line, as corpus managers do.
"""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, permutations

from sc_core.corpus.document import Annotated, Document
from sc_core.corpus.files import File
from sc_core.corpus.readers.annotated import Heading, Surface, annotated, documents
from sc_core.corpus.source import Reading

_TAG = re.compile(r"<(/?)([A-Za-z_][\w:.-]*|!--|\?)([^\t]*)>")
_ATTRIBUTE = re.compile(r"""([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_DECLARED = re.compile(r"positional-attributes:([^>]*?)-->")
_LEMPOS = re.compile(r"(?<=.)-[a-z]$")
_DOCUMENTS = ("text", "doc", "document", "article")
_BOUNDARIES = ("s", "sentence", "p", "paragraph", "head", *_DOCUMENTS)
_LINES_TO_GUESS_FROM = 3000
_LONGEST_SENTENCE = 1000


def claims(file: File) -> bool:
    if file.suffix not in (".xml", ".txt"):
        return file.suffix in (".vrt", ".vert", ".vertical")
    lines = [line for line in file.head.split("\n")[:200] if line.strip()]
    tags = sum(bool(_TAG.fullmatch(line.strip())) for line in lines)
    return tags > 0 and sum("\t" in line.strip() for line in lines) > 0.9 * (len(lines) - tags) > 0


def read(file: File, reading: Reading) -> Iterator[Document]:
    return documents(_sentences(file), reading)


def _sentences(file: File) -> Iterator[tuple[Heading, Annotated]]:
    lines = file.lines()
    top = [line.strip() for line in islice(lines, _LINES_TO_GUESS_FROM)]
    surface, has_sentences = _column_reader(top), any(re.match(r"<s(entence)?\b", x) for x in top)
    lines.seek(0)
    heading, outer = Heading(0, str(file.path), {}), dict[str, dict[str, str]]()
    surfaces: list[Surface] = []
    for number, line in enumerate(map(str.strip, lines), 1):
        closing, name, attributes = tag.groups() if (tag := _TAG.fullmatch(line)) else ("", "", "")
        name = name.lower()
        if name == "g" and surfaces:
            surfaces[-1] = surfaces[-1]._replace(space_after=False)
        elif line and not tag:
            surfaces.append(surface(line.split("\t")))
        is_full_stop = not has_sentences and surfaces and surfaces[-1].form in (".", "?", "!")
        if surfaces and (
            not line or name in _BOUNDARIES or is_full_stop or len(surfaces) >= _LONGEST_SENTENCE
        ):
            yield heading, annotated(surfaces)
            surfaces = []
        if name in _DOCUMENTS:
            found = _ATTRIBUTE.findall(attributes)
            outer[name] = {} if closing else {n.lower(): html.unescape(a or b) for n, a, b in found}
            metadata = {key: value for of_tag in outer.values() for key, value in of_tag.items()}
            heading = Heading(number, metadata.get("id") or f"{file.path}, line {number}", metadata)
    if surfaces:
        yield heading, annotated(surfaces)


def _column_reader(top: list[str]) -> Callable[[list[str]], Surface]:
    rows = [line.split("\t") for line in top if line and not _TAG.fullmatch(line)]
    rows = [row for row in rows if any(map(str.isalpha, "".join(row[:2])))]
    width = sorted(map(len, rows))[len(rows) // 2] if rows else 1
    columns = list(zip(*(row for row in rows if len(row) == width), strict=True))
    word, lemma, tag = _declared(top) or _guessed(columns)
    is_lempos = lemma is not None and _share(_LEMPOS.search, columns[lemma]) > 0.9

    def surface(row: list[str]) -> Surface:
        form, base, tags = (
            html.unescape(row[at]).strip() if at is not None and at < len(row) else ""
            for at in (word, lemma, tag)
        )
        # Korp lists alternatives as |one|other|, and taggers have their words for "no idea".
        base = (_LEMPOS.sub("", base) if is_lempos else base).strip("|").split("|")[0]
        return Surface(form, [("" if base in ("_", "<unknown>", "@card@") else base, tags)])

    return surface


def _declared(top: list[str]) -> tuple[int, int | None, int | None] | None:
    """Return the columns of the form, the lemma and the tag, if the file declares them."""
    found = _DECLARED.search("\n".join(top))
    names = [name.strip("/") for name in found[1].split()] if found else []
    word, lemma, tag = (
        next((names.index(name) for name in usual if name in names), None)
        for usual in (("word", "form"), ("lemma", "lempos"), ("upos", "pos", "tag"))
    )
    return None if word is None else (word, lemma, tag)


def _guessed(columns: Sequence[Sequence[str]]) -> tuple[int, int | None, int | None]:
    """Guess which columns hold the form, the lemma and the tag.

    Forms and lemmas are the two columns that begin alike; forms are the more varied.
    """
    textual = [
        n
        for n, column in enumerate(columns)
        if _share(lambda v: any(map(str.isalpha, v)), column) > 0.5
    ]

    def fit(pair: tuple[int, ...]) -> tuple[float, int]:
        word, lemma = (columns[n] for n in pair)
        both = [(a, b) for a, b in zip(word, lemma, strict=True) if a and b]
        is_tag = _share(str.isupper, lemma) > 0.9
        alike = 0 if is_tag else _share(lambda two: two[0][:2].lower() == two[1][:2].lower(), both)
        # A column of lower-cased forms is a lemma column only if there is no other.
        is_copy = all(a.lower() == b.lower() for a, b in both)
        return min(alike, 0.5) - 0.1 * is_copy, len(set(word)) - len(set(lemma))

    best = max(permutations(textual, 2), key=fit, default=None)
    word, lemma = best if best and fit(best)[0] >= 0.4 else (None, None)
    rest = [n for n in textual if n not in (word, lemma)]
    if word is None:
        word = max(rest, key=lambda n: len(set(columns[n])), default=0)
    tags = (n for n in rest if n != word and _share(lambda v: len(v) < 12, columns[n]) > 0.9)
    return word, lemma, min(tags, key=lambda n: -_share(str.isupper, columns[n]), default=None)


def _share(test: Callable[..., object], values: Sequence[object]) -> float:
    return sum(bool(test(value)) for value in values) / max(len(values), 1)
