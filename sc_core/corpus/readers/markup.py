"""What the formats with angle brackets share, whether or not they are XML."""

import html
import re
from typing import Any

from sc_core.corpus.files import File, Unreadable

DOCUMENT_TAGS = ("text", "doc", "document", "article", "speech")
_ATTRIBUTE = re.compile(r"""([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))""")


def attributes(tag: str) -> dict[str, str]:
    return {n.lower(): html.unescape("".join(value)) for n, *value in _ATTRIBUTE.findall(tag)}


class OpenTags:
    """The attributes of the elements that a place is inside of. Inner ones win."""

    def __init__(self) -> None:
        self._open: dict[str, dict[str, str]] = {}

    def meet(self, slash: str, name: str, rest: str) -> None:
        self._open.pop(name.lower(), None)
        if not slash:
            self._open[name.lower()] = attributes(rest)

    @property
    def metadata(self) -> dict[str, str]:
        return {name: value for each in self._open.values() for name, value in each.items()}


def parse_xml(file: File) -> Any:
    """Parse a file, and never fetch anything that it points to."""
    from lxml import etree

    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, no_network=True, load_dtd=False
    )
    try:
        return etree.fromstring(file.text().lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise not_xml(file, error) from error


def not_xml(file: File, error: SyntaxError) -> Unreadable:
    return Unreadable(file.path, f"it is not well-formed XML ({error.msg})")


def local_name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def plain_text(element: Any) -> str:
    return " ".join("".join(element.itertext()).split())
