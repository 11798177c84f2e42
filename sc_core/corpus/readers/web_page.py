"""HTML: the text that a reader of the page sees, without its menus and notes."""

from collections.abc import Iterator
from typing import Any

from sc_core.corpus.document import Document
from sc_core.corpus.files import File
from sc_core.corpus.readers.text import without_licence
from sc_core.corpus.source import Reading

_NOT_THE_TEXT = """
    //nav | //aside | //footer | //noscript | //template | //button | //select | //svg | //rt
    | //header[not(ancestor::article or ancestor::main or ancestor::section)]
    | //*[@hidden or @role='navigation' or @role='banner' or @role='contentinfo']
    | //*[contains(@class, 'pagenum') or contains(@class, 'fnanchor')]
    | //*[@*[name()='epub:type' or name()='role'][contains(., 'note') or contains(., 'pagebreak')]]
    | //*[starts-with(@id, 'footnote-') or starts-with(@id, 'endnote-')]
"""
# Each is the name or the property of a meta element, the likeliest first.
_DATES = ("dcterms.created", "article:published_time", "citation_date", "datepublished", "date")


def claims(file: File) -> bool:
    return file.suffix in (".html", ".htm", ".xhtml")


def read(file: File, reading: Reading) -> Iterator[Document]:
    page = parse(file.text())
    names = ("name", "property", "itemprop")
    about = {m.get(n, "").lower(): m.get("content", "") for m in page.iter("meta") for n in names}
    found = {
        "title": " ".join(page.findtext(".//title", "").split()),
        "author": about.get("author", ""),
        "published": next(filter(None, map(about.get, _DATES)), ""),
    }
    text = "".join(without_licence([visible_text(page)]))
    # That of Project Gutenberg's pages is the day on which the book was put there.
    if "gutenberg" in about.get("dcterms.source", ""):
        del found["published"]
    yield Document(str(file.path), text, None, {name: v for name, v in found.items() if v})


def parse(markup: str) -> Any:
    from lxml import html

    # With an element before it, not even an empty file is an error.
    return html.document_fromstring(markup.encode() + b"<br>", html.HTMLParser(encoding="utf-8"))


def visible_text(page: Any) -> str:
    """Return the text with a blank line between paragraphs, list items and table cells."""
    from inscriptis import Inscriptis
    from inscriptis.css_profiles import CSS_PROFILES
    from inscriptis.model.config import ParserConfig

    for element in page.xpath(_NOT_THE_TEXT):
        if element.getparent() is not None:
            element.drop_tree()
    # Lists would be given bullets and numbers, and tables would be laid out side by side.
    for element in page.iter("ul", "ol", "li", "table", "tr", "td", "th", "div"):
        element.tag = "p"
    main = next(page.iter("main"), page)
    return str(Inscriptis(main, ParserConfig(css=CSS_PROFILES["strict"])).get_text())
