"""PDF with a text layer, without page numbers and running heads."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from statistics import quantiles
from threading import Lock

from sc_core.corpus.document import Document
from sc_core.corpus.files import MAX_FILE_BYTES, File, Unreadable, check_size
from sc_core.corpus.sentences import joined_lines
from sc_core.corpus.source import Reading

# PDFium must not be used by two threads at once, even for different files.
_ONE_AT_A_TIME = Lock()
# It joins the lines of a broken word, with one of these in place of the hyphen.
_BROKEN = re.compile("[\x02\ufffe]")
_FEWEST_REPEATS = 3
# A line that is shorter than this share of a full one ends its paragraph.
_SHORT_LINE = 0.6


def claims(file: File) -> bool:
    return file.suffix == ".pdf"


def read(file: File, reading: Reading) -> Iterator[Document]:
    pages = _pages(file)
    lines = [line for page in _without_running_heads(pages) for line in page]
    if not lines:
        raise Unreadable(file.path, "it is a scan with no text; run text recognition (OCR) on it")
    if 2 * (scans := pages.count([])) >= len(pages):
        reading.report.skip(f"{file.path}, {scans} of {len(pages)} pages", "they have no text")
    full = quantiles(map(len, lines * 2), n=5)[-1]
    text = "".join(
        line + ("\n\n" if len(line) < _SHORT_LINE * full and not after[:1].islower() else "\n")
        for line, after in zip(lines, [*lines[1:], ""], strict=True)
    )
    yield Document(str(file.path), joined_lines(text))


def _pages(file: File) -> list[list[str]]:
    import pypdfium2

    pages, size, data = [], 0, file.data()
    try:
        with _ONE_AT_A_TIME, closing(pypdfium2.PdfDocument(data)) as document:
            for page in document:
                with closing(page):
                    text = _BROKEN.sub("-\n", page.get_textpage().get_text_range())
                check_size(file.path.name, size := size + len(text), MAX_FILE_BYTES)
                pages.append([line.strip() for line in text.splitlines() if line.strip()])
    except pypdfium2.PdfiumError as error:
        raise Unreadable(
            file.path, f"it is not a readable PDF ({str(error).rstrip('.')})"
        ) from error
    return pages


def _without_running_heads(pages: list[list[str]]) -> Iterator[list[str]]:
    """Drop the lines at a page's top and foot that are a number, or the same on other pages."""

    def shape(line: str) -> str:
        return re.sub(r"[\d\W]+", "", line)

    repeats = Counter(s for page in pages for s in set(map(shape, page[:2] + page[-2:])))
    least = min(_FEWEST_REPEATS, max(2, len(pages)))
    for page in pages:
        for edge in (0, -1, 0, -1):
            # A short line of dialogue can recur too, but it ends as a sentence does.
            is_head = page and repeats[shape(page[edge])] >= least and page[edge][-1] not in '?!"”’'
            if page and (is_head or not shape(page[edge])):
                page = page[1:] if edge == 0 else page[:-1]
        yield page
