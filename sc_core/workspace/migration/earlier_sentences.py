"""A corpus's sentences as formats 1 and 2 knew them, since their edits name uses by these.

None of this may change. Tables, CoNLL-U and vertical text still give the texts that they gave.
"""

import hashlib
import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import simplemma

from sc_core.corpus import builtin
from sc_core.corpus.document import Document
from sc_core.corpus.files import File, Unreadable, open_files
from sc_core.corpus.language import is_in_dictionary
from sc_core.corpus.readers import read_documents, tei, text
from sc_core.corpus.readers.markup import local_name, parse_xml
from sc_core.corpus.readers.tei import body
from sc_core.corpus.sentences import is_hard_wrapped
from sc_core.corpus.source import Reading, ReadingReport, Source
from sc_core.runtime.paths import typed_path

_OLD_LETTERS = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF10, 0xFF5B) if chr(code).isalnum()}
    | {"ſ": "s", "ꝛ": "r", "\u0364": "\u0308"}
)
_BROKEN_WORD = re.compile(r"\b([^\W\d_]{1,40})[-‐¬\xad][ \t]*\n[ \t]*([^\W\d_]+)")
_LONGEST_SENTENCE = re.compile(r"\S.{0,19999}(?= |$)|\S{20000}")


def earlier_hash(sentence: str) -> int:
    spelled = unicodedata.normalize("NFC", sentence.translate(_OLD_LETTERS))
    return int.from_bytes(hashlib.blake2b(spelled.encode(), digest_size=8).digest(), "little")


def earlier_sentences(source: Source, language: str) -> Iterator[list[str]]:
    """Yield each document's sentences. A file may come twice, read in two ways."""
    for document in _documents(source):
        if document.annotated:
            yield document.annotated.sentences
        else:
            yield [document.text] if document.excerpt else _split(document.text, language)


def _documents(source: Source) -> Iterator[Document]:
    if source.path in builtin.BUILTIN:
        yield from builtin.BUILTIN[source.path].read()
        # Format 1 had the editors' notes.
        yield from builtin.addresses() if source.path == "sotu" else ()
        return
    with open_files(typed_path(source.path).absolute()) as files:
        reading = Reading(source, files, ReadingReport())
        yield from read_documents(reading)
        for file in files:
            with suppress(Unreadable):
                if text.claims(file) and set(reading.report.formats) != {"plain text"}:
                    yield from text.read(file, reading)
                elif tei.claims(file):
                    yield from _tei(file)
            file.forget_head()


def _split(text: str, language: str) -> list[str]:
    def mended(parts: re.Match[str]) -> str:
        before, after = parts.groups()
        are_words = is_in_dictionary(before, language) and is_in_dictionary(after, language)
        is_compound = after[0].isupper() != before[-1].isupper() or are_words
        keeps_hyphen = is_compound and not is_in_dictionary(before + after, language)
        return f"{before}{'-' * keeps_hyphen}{after}"

    is_wrapped = is_hard_wrapped(text)
    if re.search(r"[-‐¬\xad][ \t]*\n", text):
        text = _BROKEN_WORD.sub(mended, text)
    text = re.sub("[\x00\xad\u200b\u2060\ufeff]", "", text)
    text = re.sub(r"[。！？]+[」』”’）]*", "\\g<0>\n\n", text)
    paragraphs = re.split(r"\n\s*\n", text) if is_wrapped else text.split("\n")
    tidy = "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)
    sentences = simplemma.split_sentences(tidy, language)
    return [p for s in sentences for p in (_LONGEST_SENTENCE.findall(s) if s[20_000:] else [s])]


def _tei(file: File) -> Iterator[Document]:
    root = parse_xml(file)
    entities = tei.declared_entities(root)
    for work in root.iter("{*}TEI", "{*}TEI.2"):
        bodies = ("".join(_tei_text(each, entities)) for each in tei.bodies_of(work))
        yield Document("", body.tidy(body.PARAGRAPH.join(bodies)))


def _tei_text(element: Any, entities: Mapping[str, str]) -> Iterator[str]:
    name = local_name(element)
    if not isinstance(element.tag, str):
        yield body.entity_text(element, entities)
    elif name in body.BREAKS:
        yield body.JOIN if element.get("break") == "no" else body.LINE
    elif name == "choice":
        options = element.iterchildren("{*}*")
        for first in sorted(options, key=lambda each: local_name(each) not in body.PREFERRED)[:1]:
            yield from _tei_text(first, entities)
    elif name not in body.NOT_THE_TEXT:
        edge = body.PARAGRAPH if name in body.BLOCKS else " " * (name in ("l", "s"))
        yield edge + (element.text or "")
        for child in element:
            yield from _tei_text(child, entities)
            yield child.tail or ""
        yield edge
