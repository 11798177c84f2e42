"""TEI: the body of each text, in one reading, dated by the work and not by its edition."""

import html
import re
from collections.abc import Iterator, Mapping
from typing import Any

from sc_core.corpus.document import Document, year_in
from sc_core.corpus.files import File, Unreadable
from sc_core.corpus.source import Reading

_ROOT = re.compile(r"<(\w+:)?(TEI|teiCorpus)\b")
_NOT_THE_TEXT = {"note", "fw", "del", "figDesc", "desc", "rdg", "surplus", "speaker", "index"}
_BLOCKS = {
    "p",
    "head",
    "div",
    "lg",
    "sp",
    "item",
    "ab",
    "cell",
    "stage",
    "trailer",
    "opener",
    "closer",
    "u",
}
_BREAKS = {"lb", "pb", "cb"}
_PREFERRED = {"corr", "reg", "expan"}
# Stand-ins while the text is put together. XML cannot hold them.
_JOIN, _LINE, _PARAGRAPH = "\1", "\2", "\3"
_JOINED = re.compile(rf"[-‐¬]?[ {_LINE}]*{_JOIN}[ {_LINE}{_JOIN}]*")
_DATES = (
    "{*}teiHeader/{*}profileDesc/{*}creation//{*}date",
    "{*}teiHeader//{*}sourceDesc//*[@type='firstEdition']//{*}date",
    "{*}teiHeader//{*}sourceDesc//{*}origDate",
    "{*}teiHeader//{*}sourceDesc//{*}date",
    "{*}text//{*}docDate",
)


def claims(file: File) -> bool:
    return file.suffix in (".xml", ".tei") and bool(_ROOT.search(file.head))


def read(file: File, reading: Reading) -> Iterator[Document]:
    from lxml import etree

    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, no_network=True, load_dtd=False
    )
    try:
        root = etree.fromstring(file.text().lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise Unreadable(file.path, f"it is not well-formed XML ({error.msg})") from error
    declared = root.getroottree().docinfo.internalDTD
    entities = (
        {e.name: html.unescape(e.content or "") for e in declared.entities()} if declared else {}
    )
    works = list(root.iter("{*}TEI", "{*}TEI.2"))
    for number, work in enumerate(works, 1):
        bodies = [b for b in work.iter("{*}body") if not list(b.iterancestors("{*}body"))]
        text = _tidy(_PARAGRAPH.join("".join(_text(body, entities)) for body in bodies))
        titles = (
            (name, work.find(f".//{{*}}titleStmt/{{*}}{name}")) for name in ("author", "title")
        )
        metadata = {n: " ".join("".join(e.itertext()).split()) for n, e in titles if e is not None}
        name = f"{file.path}, text {number}" if len(works) > 1 else str(file.path)
        yield Document(name, text, _year(work), metadata)


def _text(element: Any, entities: Mapping[str, str]) -> Iterator[str]:
    if not isinstance(element.tag, str):
        # An entity gives what the file itself declares, never what it points to elsewhere.
        name = getattr(element, "name", None)
        yield entities.get(name, html.unescape(f"&{name};")) if name else ""
        return
    name = _name(element)
    if name in _BREAKS:
        yield _JOIN if element.get("break") == "no" else _LINE
    elif name == "choice":
        readings = sorted(element.iterchildren("{*}*"), key=lambda e: _name(e) not in _PREFERRED)
        for first in readings[:1]:
            yield from _text(first, entities)
    elif name not in _NOT_THE_TEXT:
        edge = _PARAGRAPH if name in _BLOCKS else " " * (name in ("l", "s"))
        yield edge + (element.text or "")
        for child in element:
            yield from _text(child, entities)
            yield child.tail or ""
        yield edge


def _tidy(text: str) -> str:
    """Put each paragraph on one line.

    A hyphen at a line break keeps its break, to be mended like any other.
    """
    text = _JOINED.sub("", " ".join(text.split()))
    text = re.sub(rf"(?<=\w[-¬]) ?{_LINE}[ {_LINE}]*", "\n", text)
    return text.replace(_LINE, " ").replace(_PARAGRAPH, "\n\n")


def _year(work: Any) -> int | None:
    for path in _DATES:
        attributes = ("when", "notBefore", "from")
        dates = (
            " ".join([*(e.get(a, "") for a in attributes), *e.itertext()])
            for e in work.findall(path)
        )
        if years := list(filter(None, map(year_in, dates))):
            return min(years)
    return None


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]
