"""The running text of COHA, COCA and their kin, in which `##id` or `@@id` begins each text."""

import re
from collections.abc import Iterator

from sc_core.corpus.document import Document
from sc_core.corpus.files import File
from sc_core.corpus.readers.pieces import pieces, sections
from sc_core.corpus.source import Reading

_TEXT_ID = re.compile(r"\n(?:@@|##)(\d+)(?=\s|$)")
# Beside paragraphs and headings, these are the labels of speakers, such as @!SMITH.
_BREAK = re.compile(r"[ \xa0](?:</?[pPhH]>|#|//|@!\S+|@\([^)\n]{0,60}\))(?=\s)")


def claims(file: File) -> bool:
    return file.suffix == ".txt" and any(_TEXT_ID.match("\n" + x) for x in file.first_lines[:2])


def read(file: File, reading: Reading) -> Iterator[Document]:
    name, metadata, continues = str(file.path), dict[str, str](), False
    for id, text in sections(pieces(file.lines()), _TEXT_ID):
        if id:
            name, metadata, continues = f"{file.path}, text {id[1]}", {"id": id[1]}, False
        # All that can stand above the first text is the heading "textID text".
        if metadata:
            text = _BREAK.sub("\n\n", " " + text.replace("\n", "\n ") + "\n")
            yield Document(name, text, None, metadata, continues=continues)
            continues = True
