"""EPUB: a book's chapters in their reading order. Its own date is the e-book's, and is not used."""

import zipfile
from collections.abc import Iterator

from sc_core.corpus.document import Document
from sc_core.corpus.files import File, Unreadable, in_memory
from sc_core.corpus.readers.text import without_licence
from sc_core.corpus.readers.web_page import parse, visible_text
from sc_core.corpus.source import Reading

_FIELDS = {"title": "title", "creator": "author", "date": "e-book issued"}


def claims(file: File) -> bool:
    return file.suffix == ".epub"


def read(file: File, reading: Reading) -> Iterator[Document]:
    from fast_ebook import epub

    data = file.package("EPUB")
    if "META-INF/rights.xml" in zipfile.ZipFile(data).namelist():
        raise Unreadable(file.path, "it is locked against copying")
    data.seek(0)
    try:
        book = epub.read_epub(data, {"ignore_ncx": True, "ignore_nav": True})
    except (ValueError, OSError) as error:
        raise Unreadable(file.path, f"it is not a readable EPUB ({error})") from error
    items = (book.get_item_with_id(id) for id, is_linear in book.get_spine() if is_linear)
    chapters = (in_memory(f"{file.path}/{i.get_name()}", i.get_content()) for i in items if i)
    text = "\n\n".join(visible_text(parse(chapter.text())) for chapter in chapters)
    about = {
        n: value for key, n in _FIELDS.items() for value, _ in book.get_metadata("DC", key)[:1]
    }
    yield Document(str(file.path), "".join(without_licence([text])), None, about)
