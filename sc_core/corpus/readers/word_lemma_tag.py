"""A token a line with no structure around it, as COHA and COCA come and as taggers write."""

import csv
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

_TEXT_ID = re.compile(r"\n(?:@@|##)(\d+)(?:\t.*)?$", re.M)
# Newer editions begin each line with the number of its text, and perhaps of its token.
_FIRST_ID = re.compile(r'^((?:"?\d+"?[\t;, ]){0,2})"?(?:@@|##)\d+"?([\t;, ].*)?$', re.M)
_BLANKED = re.compile(r"\n(?:@\t.*(?:\n|$)){3,}")
_PARAGRAPHS = ("", "<p>", "<h>", "#", "//")
# These end many of the files, and are no words.
_DEBRIS = ("q!", "\x1a")
_FEWEST_LINES = 3


def claims(file: File) -> bool:
    if file.suffix not in (".txt", ".wlp", ".tt", ".csv", ".tsv"):
        return False
    if _FIRST_ID.search(file.head, 0, 1000):
        return bool(_separator(file.first_lines))
    if file.suffix in (".csv", ".tsv") or "\t" not in file.head:
        return False
    rows = [line.split("\t") for line in file.first_lines]
    tokens = [row for row in rows if len(row) > 1 and all(c.count(" ") < 2 for c in row)]
    if len(tokens) < max(0.9 * len(rows) - 1, _FEWEST_LINES):
        return False
    _, lemmas, tags = zip(*map(column_reader(file.first_lines), file.first_lines), strict=True)
    is_tagged = any(lemmas) or (any(tags) and len(tokens[-1]) == 2)
    return is_tagged and known_names(rows[0]) < 2 and len(set(map(len, tokens))) == 1


def read(file: File, reading: Reading) -> Iterator[Document]:
    lines = file.lines()
    top = [line.strip("\n") for line in islice(lines, LINES_TO_GUESS_FROM)]
    lines.seek(0)
    first_id = _FIRST_ID.search("\n".join(top)[:1000])
    separator = _separator(top) if first_id else "\t"
    numbers = re.compile(
        r"\n" + r"\d+\t" * len(re.findall(r"\d+", first_id[1] if first_id else ""))
    )

    def tabbed(text: str) -> str:
        if separator in ";," or (first_id and '"' in first_id[0]):
            text = "\n".join(map("\t".join, csv.reader(text.split("\n"), delimiter=separator)))
        elif separator == " ":
            text = text.replace(" ", "\t")
        return numbers.sub("\n", "\n" + text)[1:] if first_id and first_id[1] else text

    surface = lru_cache(2**17)(partial(_surface, _first_three if first_id else column_reader(top)))
    texts = map(tabbed, pieces(lines, lambda line: surface(tabbed(line)).ends_sentence))
    name, metadata, continues = str(file.path), dict[str, str](), False
    for id, text in sections(texts, _TEXT_ID):
        if id:
            name, metadata, continues = f"{file.path}, text {id[1]}", {"id": id[1]}, False
        annotated = annotate(_BLANKED.sub(f"\n{BLANK}\n", text).strip().split("\n"), surface)
        # Above the first id there is at most a header.
        if annotated.sentences and (metadata or not first_id):
            yield Document(name, "", None, metadata, annotated=annotated, continues=continues)
            continues = True


def _separator(lines: list[str]) -> str:
    """Return what parts nearly every line into three to six short cells, if anything does."""
    for each in "\t;, ":
        fitting = sum(2 <= line.count(each) <= 5 and line.count(" ") < 6 for line in lines)
        if fitting >= max(_FEWEST_LINES, 0.7 * sum(map(bool, lines))):
            return each
    return ""


def _surface(word: Callable[[str], Word], line: str) -> Surface:
    form, lemma, tags = (BLANK, "", "") if line == BLANK else word(line.rstrip("\n"))
    if form.lower() in _PARAGRAPHS:
        return SENTENCE_END
    return NOTHING if form in _DEBRIS else running(form, lemma, tags)


def _first_three(line: str) -> Word:
    form, lemma, tags = (cell.strip() for cell in [*line.split("\t"), "", ""][:3])
    return form, "" if lemma in NO_LEMMA else lemma, tags.strip("\0")
