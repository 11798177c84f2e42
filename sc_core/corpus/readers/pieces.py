"""Reading a file that may be huge in pieces, and cutting it where a new document begins."""

import re
from collections.abc import Callable, Iterator
from itertools import count, islice
from typing import TextIO

from sc_core.corpus.annotation import MOST_TOKENS_A_SENTENCE

CHARACTERS_AT_ONCE = 2_000_000


def pieces(lines: TextIO, is_last_line: Callable[[str], object] | None = None) -> Iterator[str]:
    """Yield whole lines, many at a time. If it is told how, a piece ends with a sentence."""
    for number in count():
        piece = lines.read(CHARACTERS_AT_ONCE) + lines.readline(CHARACTERS_AT_ONCE)
        # An empty file is still a document, to be reported as empty.
        if number and not piece:
            return
        more = []
        for line in islice(lines, MOST_TOKENS_A_SENTENCE) if is_last_line else ():
            more.append(line)
            if is_last_line and is_last_line(line):
                break
        yield piece + "".join(more)


def sections(
    texts: Iterator[str], boundary: re.Pattern[str]
) -> Iterator[tuple[re.Match[str] | None, str]]:
    """Yield each boundary with the text after it, and None with any text that goes on from before.

    A boundary begins with a line end, so that a search is quick. Each piece is given one first.
    """
    for piece in texts:
        piece, last = "\n" + piece, None
        for found in boundary.finditer(piece):
            yield last, piece[last.end() if last else 0 : found.start()]
            last = found
        yield last, piece[last.end() if last else 0 :]
