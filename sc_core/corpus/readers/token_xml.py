"""XML with an element for each token, as Språkbanken's Korp and Sparv export it."""

import io
import re
from collections.abc import Iterator
from typing import Any

from sc_core.corpus.annotation import Surface, running
from sc_core.corpus.document import Document
from sc_core.corpus.files import File
from sc_core.corpus.readers.headings import Heading, documents_of_sentences
from sc_core.corpus.readers.markup import local_name, not_xml
from sc_core.corpus.source import Reading

_TOKEN = re.compile(r"<(w|token)[\s>]")
_TOKENS, _SENTENCES = ("{*}w", "{*}token", "{*}c", "{*}pc"), ("{*}sentence", "{*}s")
# These lie between a text and its sentences, and their attributes describe no document.
_PARTS = ("paragraph", "p", "page", "div", "head")


def claims(file: File) -> bool:
    return file.suffix == ".xml" and bool(_TOKEN.search(file.head))


def read(file: File, reading: Reading) -> Iterator[Document]:
    return documents_of_sentences(_sentences(file))


def token(element: Any, form: str, stops_end: bool) -> Surface:
    """Read a token's lemma and tags from the attributes of its element."""
    lemma = element.get("lemma") or element.get("baseform") or element.get("hw") or ""
    universal = re.search(r"UPosTag=(\w+)", element.get("msd", ""))
    tags = (universal and universal[1], element.get("upos"), element.get("pos"))
    # Korp lists alternatives as |one|other|, and those that span several words with a colon.
    lemmas = [each for each in lemma.strip("|").split("|") if not re.search(r" |:\d", each)]
    first = next(iter(lemmas), "") if lemma.startswith("|") else lemma
    return running(form, first, " ".join(filter(None, tags)), stops_end)


def _sentences(file: File) -> Iterator[tuple[Heading, list[Surface]]]:
    from lxml import etree

    parser = etree.XMLPullParser(tag=_SENTENCES, encoding="utf-8", resolve_entities=False)
    lines, heading, holder = file.lines(), Heading(0, "", {}), None
    try:
        while piece := lines.read(io.DEFAULT_BUFFER_SIZE * 8):
            parser.feed(piece.encode())
            for _, sentence in parser.read_events():
                around = [e for e in sentence.iterancestors() if local_name(e) not in _PARTS]
                if not heading.number or around[:1] != holder:
                    holder, heading = around[:1], _heading(heading.number + 1, file, around)
                words = (
                    (each, "".join(each.itertext()).strip()) for each in sentence.iter(_TOKENS)
                )
                yield heading, [token(each, form, stops_end=False) for each, form in words]
                sentence.clear()
        parser.close()
    except etree.XMLSyntaxError as error:
        raise not_xml(file, error) from error


def _heading(number: int, file: File, around: list[Any]) -> Heading:
    metadata = {n.lower(): v.strip("|") for e in reversed(around) for n, v in e.attrib.items()}
    own_id = around[0].get("id") if around else ""
    metadata = {name: value for name, value in metadata.items() if name != "id" or own_id}
    return Heading(number, own_id or f"{file.path}, text {number}", metadata)
