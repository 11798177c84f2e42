"""ALTO, in which libraries keep the recognised text of a scanned page."""

import re
from collections.abc import Iterator
from typing import Any

from sc_core.corpus.document import Document
from sc_core.corpus.files import File
from sc_core.corpus.readers.markup import local_name, parse_xml
from sc_core.corpus.sentences import joined_lines
from sc_core.corpus.source import Reading

_ROOT = re.compile(r"<(\w+:)?alto\b", re.I)


def claims(file: File) -> bool:
    return file.suffix in (".xml", ".alto") and bool(_ROOT.search(file.head))


def read(file: File, reading: Reading) -> Iterator[Document]:
    blocks = [
        "\n".join(filter(None, map(_line, block.iter("{*}TextLine"))))
        for block in parse_xml(file).iter("{*}TextBlock")
        # The margins hold page numbers and running heads.
        if not any(local_name(each).endswith("Margin") for each in block.iterancestors())
    ]
    # A block often ends with its column, in the middle of a sentence.
    text = "".join(("\n" if block[:1].islower() else "\n\n") + block for block in blocks)
    yield Document(str(file.path), joined_lines(text))


def _line(line: Any) -> str:
    text = ""
    for part in line.iterchildren("{*}String", "{*}HYP"):
        # Both halves of a broken word may carry the whole of it.
        half = part.get("SUBS_TYPE") if part.get("SUBS_CONTENT") else None
        if half == "HypPart1":
            return f"{text} {part.get('SUBS_CONTENT')}".strip()
        if local_name(part) == "HYP":
            text = text.rstrip("-¬") + "-"
        elif half != "HypPart2":
            text += " " + part.get("CONTENT", "")
    return text.strip()
