"""A text a line, after its id and a tab, as in ParlaMint's plain text."""

import re
from collections.abc import Iterator

from sc_core.corpus.document import Document
from sc_core.corpus.files import File
from sc_core.corpus.source import Reading

_LINE = re.compile(r"([A-Za-z][\w.:#-]*\d[\w.-]*)\t([^\t]*)")
_TRANSCRIBERS_NOTE = re.compile(r" ?\[\[[^\[\]]*\]\]")


def claims(file: File) -> bool:
    if file.suffix != ".txt" or "\t" not in file.head:
        return False
    found = list(map(_LINE.fullmatch, file.first_lines))
    # The labels of speakers, such as S1, come again.
    return len({each[1] for each in found if each}) == len(found)


def read(file: File, reading: Reading) -> Iterator[Document]:
    for number, line in enumerate(file.lines(), 1):
        if line.strip():
            id, _, text = line.partition("\t") if "\t" in line else ("", "", line)
            yield Document(id or f"{file.path}, line {number}", _TRANSCRIBERS_NOTE.sub("", text))
