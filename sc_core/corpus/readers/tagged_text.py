"""Running text with a tag on each word: word_TAG or word/TAG."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from sc_core.corpus.annotation import SENTENCE_END, Annotated, Surface, annotate, running
from sc_core.corpus.document import Document
from sc_core.corpus.files import File
from sc_core.corpus.readers import text
from sc_core.corpus.readers.pieces import pieces
from sc_core.corpus.sentences import is_hard_wrapped, joined_lines
from sc_core.corpus.source import Reading

_SEPARATORS = "_/"
_LINE_END = "\0"
_TOKENS_TO_GUESS_FROM = 100


def claims(file: File) -> bool:
    return text.claims(file) and bool(separator_in(file.head))


def read(file: File, reading: Reading) -> Iterator[Document]:
    separator = ""
    for number, piece in enumerate(pieces(file.lines())):
        separator = separator or separator_in(piece)
        annotated = without_tags(piece, separator)
        yield Document(str(file.path), "", annotated=annotated, continues=number > 0)


def separator_in(text: str) -> str:
    """Return the character that parts nearly every word from its tag, if one does."""
    tokens = text[:5000].split()[:_TOKENS_TO_GUESS_FROM]
    for each in _SEPARATORS:
        tagged = sum(0 < len(t.rpartition(each)[2]) < 16 and each in t[1:] for t in tokens)
        if tagged >= max(3, 0.85 * len(tokens)):
            return each
    return ""


def without_tags(text: str, separator: str) -> Annotated:
    # The tags hide the stops, by which a line of one sentence is told from a wrapped one.
    sample = re.sub(rf"(?<=[.?!]){separator}\S+", "", text[:20_000])
    text = joined_lines(text) if is_hard_wrapped(sample) else text
    return annotate(text.replace("\n", f" {_LINE_END} ").split(), _reader(separator))


@lru_cache(len(_SEPARATORS))
def _reader(separator: str) -> Callable[[str], Surface]:
    return lru_cache(2**17)(partial(_surface, separator))


def _surface(separator: str, token: str) -> Surface:
    if token == _LINE_END:
        return SENTENCE_END
    form, _, tag = token.rpartition(separator)
    lemma = ""
    # TagAnt can add the lemma, as in cells_NNS_cell.
    if (parts := form.rpartition(separator))[0] and (parts[2].isupper() or parts[0] == tag):
        form, tag, lemma = parts[0], parts[2], tag
    return running(form, lemma, tag) if form else running(token)
