"""A token a line with no structure around it, as COHA and COCA come and as taggers write."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import islice

from sc_core.corpus.annotation import NOTHING, SENTENCE_END, Surface, Word, annotate, running
from sc_core.corpus.document import Document
from sc_core.corpus.files import File
from sc_core.corpus.readers.columns import known_names
from sc_core.corpus.readers.pieces import pieces, sections
from sc_core.corpus.readers.token_columns import LINES_TO_GUESS_FROM, NO_LEMMA, column_reader
from sc_core.corpus.sentences import BLANK
from sc_core.corpus.source import Reading

_TEXT_ID = re.compile(r"\n(?:\d+\t){0,2}(?:@@|##)(\d+)(?:\t.*)?$", re.M)
# Newer editions begin each line with the numbers of its text and of its token.
_NUMBERS = re.compile(r"\n\d+\t\d+\t")
_BLANKED = re.compile(r"\n(?:(?:\d+\t)?@\t.*(?:\n|$)){3,}")
_PARAGRAPHS = ("", "<p>", "<h>", "#", "//")
# These end many of the files, and are no words.
_DEBRIS = ("q!", "\x1a")
_FEWEST_LINES = 3


def claims(file: File) -> bool:
    if file.suffix not in (".txt", ".wlp", ".tt") or "\t" not in file.head:
        return False
    rows = [line.split("\t") for line in file.first_lines]
    tokens = [row for row in rows if len(row) > 1 and all(c.count(" ") < 2 for c in row)]
    if len(tokens) < max(0.9 * len(rows) - 1, _FEWEST_LINES):
        return False
    if _TEXT_ID.search("\n" + file.head):
        return True
    _, lemmas, tags = zip(*map(column_reader(file.first_lines), file.first_lines), strict=True)
    is_tagged = any(lemmas) or (any(tags) and len(tokens[-1]) == 2)
    return is_tagged and known_names(rows[0]) < 2 and len(set(map(len, tokens))) == 1


def read(file: File, reading: Reading) -> Iterator[Document]:
    lines = file.lines()
    top = [line.strip() for line in islice(lines, LINES_TO_GUESS_FROM)]
    lines.seek(0)
    has_ids = bool(_TEXT_ID.search("\n" + "\n".join(top)))
    if has_ids and not re.search(r"\d", top[0]) and top[0].lower().startswith("textid"):
        lines.readline()
    surface = lru_cache(2**17)(partial(_surface, _last_three if has_ids else column_reader(top)))
    name, metadata, continues = str(file.path), dict[str, str](), False
    for id, text in sections(pieces(lines, lambda line: surface(line).ends_sentence), _TEXT_ID):
        if id:
            name, metadata, continues = f"{file.path}, text {id[1]}", {"id": id[1]}, False
        text = _BLANKED.sub(f"\n{BLANK}\n", _NUMBERS.sub("\n", "\n" + text) if has_ids else text)
        if (annotated := annotate(text.strip().split("\n"), surface)).sentences:
            yield Document(name, "", None, metadata, annotated=annotated, continues=continues)
            continues = True


def _surface(word: Callable[[str], Word], line: str) -> Surface:
    form, lemma, tags = (BLANK, "", "") if line == BLANK else word(line.rstrip("\n"))
    if form.lower() in _PARAGRAPHS:
        return SENTENCE_END
    return NOTHING if form in _DEBRIS else running(form, lemma, tags)


def _last_three(line: str) -> Word:
    form, lemma, tags = (cell.strip() for cell in [*line.split("\t")[-3:], "", ""][:3])
    return form, "" if lemma in NO_LEMMA else lemma, tags.strip("\0")
