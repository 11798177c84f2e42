"""One reading of a TEI text: as running text or, where its words are tagged, as tokens."""

import html
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from typing import Any

from sc_core.corpus.annotation import GLUE, SENTENCE_END, Surface, annotate, running
from sc_core.corpus.document import Document
from sc_core.corpus.readers.headings import as_it_is
from sc_core.corpus.readers.markup import local_name
from sc_core.corpus.readers.token_xml import token
from sc_core.corpus.sentences import BLANK
from sc_core.corpus.tokens import WORD

NOT_THE_TEXT = {"note", "fw", "del", "figDesc", "desc", "rdg", "surplus", "speaker", "index"}
BLOCKS = {
    *("p", "head", "div", "lg", "sp", "item", "ab", "cell", "stage", "trailer", "opener"),
    *("closer", "u"),
}
BREAKS = {"lb", "pb", "cb"}
PREFERRED = {"corr", "reg", "expan"}
# Stand-ins while the text is put together. XML cannot hold them.
JOIN, LINE, PARAGRAPH = "\1", "\2", "\3"
_JOINED = re.compile(rf"[-‐¬]?[ {LINE}]*{JOIN}[ {LINE}{JOIN}]*")
_TOKENS = ("w", "pc")
_LOOSE_TOKEN = re.compile(rf"{PARAGRAPH}|{re.escape(BLANK)}|\w+|[^\w\s{JOIN}{LINE}]")


def read_body(document: Document, elements: list[Any], entities: Mapping[str, str]) -> Document:
    """Give a document the text of these elements."""
    words = [word for element in elements for word in element.iter("{*}w")]
    letters = sum(len("".join("".join(e.itertext()).split())) for e in elements) if words else 1
    # An editor may mark just a few words.
    is_tagged = 2 * sum(len("".join(word.itertext()).strip()) for word in words) > letters
    has_sentences = any(element.find(".//{*}s") is not None for element in elements)
    reader = _Reader(entities, is_tagged, has_sentences)
    parts = [part for element in elements for part in (*reader.parts(element), PARAGRAPH)]
    if not is_tagged:
        return replace(document, text=tidy("".join(map(str, parts))))
    return replace(document, annotated=annotate(list(_surfaces(parts)), as_it_is))


def tidy(text: str) -> str:
    """Put each paragraph on one line. A hyphen at a line break keeps its break, to be mended."""
    text = _JOINED.sub("", " ".join(text.split()))
    text = re.sub(rf"(?<=\w[-¬]) ?{LINE}[ {LINE}]*", "\n", text)
    return text.replace(LINE, " ").replace(PARAGRAPH, "\n\n")


def entity_text(entity: Any, entities: Mapping[str, str]) -> str:
    """Give what the file itself declares, never what it points to elsewhere."""
    name = getattr(entity, "name", None)
    return entities.get(name, html.unescape(f"&{name};")) if name else ""


class _Reader:
    def __init__(self, entities: Mapping[str, str], is_tagged: bool, has_sentences: bool) -> None:
        self._entities, self._is_tagged, self._stops_end = entities, is_tagged, not has_sentences

    def parts(self, element: Any) -> Iterator[str | Surface]:
        name = local_name(element)
        if not isinstance(element.tag, str):
            yield entity_text(element, self._entities)
        elif name in BREAKS:
            yield JOIN if element.get("break") == "no" else LINE
        elif name == "gap":
            yield _gap(element)
        elif name == "choice":
            options = element.iterchildren("{*}*")
            for first in sorted(options, key=lambda e: local_name(e) not in PREFERRED)[:1]:
                yield from self.parts(first)
        elif name in _TOKENS and self._is_tagged:
            yield self._token(element)
        elif name not in NOT_THE_TEXT:
            is_turn = name == "seg" and local_name(element.getparent()) == "u"
            is_block = name in BLOCKS or name == "s" or (is_turn and not element.get("type"))
            edge = PARAGRAPH if is_block else " " * (name == "l")
            yield edge + (element.text or "")
            for child in element:
                yield from self.parts(child)
                yield child.tail or ""
            yield edge

    def _token(self, element: Any) -> Surface:
        written = _Reader(self._entities, False, False).parts(element) if len(element) else ()
        form = "".join(tidy("".join(map(str, written)) or element.text or "").split())
        surface = token(element, form, self._stops_end)
        # Spanish del holds the words de and el.
        if inner := tuple(token(w, form, False).words[0] for w in element.iterchildren("{*}w")):
            surface = surface._replace(words=inner)
        join = element.get("join")
        return surface._replace(
            space_after=surface.space_after and join not in ("right", "both"),
            space_before=surface.space_before and join not in ("left", "both"),
        )


def _gap(element: Any) -> str:
    """Stand for lost letters with a bullet each, as EEBO does, and for more with a blank."""
    size = " ".join(element.get(name, "") for name in ("quantity", "extent", "unit")).lower()
    if re.search("letter|char", size):
        count = re.search(r"\d{1,3}", size)
        return "•" * max(1, min(int(count[0]) if count else 1, 10))
    before = (
        element.getparent().text if element.getprevious() is None else element.getprevious().tail
    )
    is_in_a_word = WORD.match((before or "")[-1:]) or WORD.match((element.tail or "")[:1])
    return "•" if is_in_a_word and not size.strip() else f" {BLANK} "


def _surfaces(parts: list[str | Surface]) -> Iterator[Surface]:
    runs = [list(run) for _, run in groupby(filter(None, parts), lambda p: isinstance(p, str))]
    # If the file has spaces between some tokens, then it means something where it has none.
    is_spaced = any(str(run[0]).isspace() for run in runs[1:-1] if len(run) == 1)
    for run in runs:
        for number, part in enumerate(run):
            if isinstance(part, Surface):
                yield from [GLUE, part] if number and is_spaced else [part]
            else:
                found = _LOOSE_TOKEN.findall(part)
                yield from (SENTENCE_END if f == PARAGRAPH else running(f) for f in found)
