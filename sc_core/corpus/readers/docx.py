"""Word documents, with tracked changes accepted and without notes or running heads."""

from collections.abc import Iterator

from sc_core.corpus.document import Document
from sc_core.corpus.files import File, Unreadable
from sc_core.corpus.readers.web_page import parse, visible_text
from sc_core.corpus.source import Reading


def claims(file: File) -> bool:
    return file.suffix == ".docx"


def read(file: File, reading: Reading) -> Iterator[Document]:
    import mammoth

    data = file.package("Word document")
    try:
        # Its plain text would run the words around a line break together.
        markup = mammoth.convert_to_html(
            data, convert_image=lambda image: [], include_embedded_style_map=False
        ).value
    # It has no error of its own, and lets those of its parser through.
    except Exception as error:
        raise Unreadable(file.path, f"it is not a readable Word document ({error})") from error
    yield Document(str(file.path), visible_text(parse(markup)))
