"""Telling from names and values which of a table's columns hold what."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice, pairwise
from typing import NamedTuple

from sc_core.corpus.dates import date_speller, year_of
from sc_core.corpus.files import Unreadable
from sc_core.corpus.source import Source

# Likeliest first.
_TEXT = ("text", "fulltext", "content", "body", "sentence", "speech", "texte", "texto", "inhalt")
_DATE = ("year", "date", "jahr", "datum", "année", "año", "fecha", "år", "decade", "published")
# These are taken only if they hold dates.
_MAYBE_DATE = (
    *("datefrom", "datecreated", "datepublished", "referenceyear", "firstedition", "pubdate"),
    *("pubyear", "publishedat", "createdutc", "createdat", "created", "timestamp", "time"),
)
_ID = ("docid", "documentid", "id", "document", "doc", "file", "filename", "reference", "title")
_REFERENCE = ("file", "filename", "reference", "ref", "docid", "document", "doc")
_LEFT = ("left", "leftcontext", "contextleft", "contextbefore", "pre")
_KEYWORD = ("kwic", "hit", "keyword", "node", "match", "queryitem")
_RIGHT = ("right", "rightcontext", "contextright", "contextafter", "post")
_DATE_WORD = re.compile(r"(^|[\W_])(year|date|jahr|datum)|(jahr|datum|timestamp)$", re.I)
_OF_SOMETHING_ELSE = re.compile(
    "birth|born|death|died|geburt|collect|modif|updat|access|retriev|download|edited|digit|scan"
    "|crawl|scrap|dateto|print.edition"
)
_COUNTS = re.compile(
    r"(id|count|words|tokens|length|number|size|score|\bn[or]|#|line|page|index|hit)$"
)
# Such as doc#1850 and novel_1851.txt.
_NAME = re.compile(r"[#/\\]\D*\d{4}$|[^\W\d]\d{4}|\d_|\.[a-z]{3,6}$", re.I)
_FILE_NAME = re.compile(r".+\.[a-z]{3,6}", re.I)

Record = Mapping[str, str]


class Columns(NamedTuple):
    """Each is empty where the table has none."""

    # One column, or a concordance's left context, keyword and right context.
    text: tuple[str, ...]
    date: str
    id: str
    # Where no column holds dates, one with the names of files, which may.
    reference: str = ""


@lru_cache(1024)
def plain_name(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def known_names(names: Sequence[str]) -> int:
    """Count the cells that are usual names of columns."""
    usual = {*_TEXT, *_DATE, *_ID, *_MAYBE_DATE[:-2], "textid", *_LEFT, *_KEYWORD, *_RIGHT}
    return len(usual & {plain_name(name) for name in names if len(name) < 40})


def concordance_columns(names: Sequence[str]) -> tuple[str, ...]:
    found = tuple(named(names, usual) for usual in (_LEFT, _KEYWORD, _RIGHT))
    return found if all(found) else ()


def unnamed_concordance(rows: Sequence[Sequence[str]]) -> dict[int, str]:
    """Name the columns of a concordance that has no header, as AntConc 3 saves it."""
    columns = [[cell.strip() for cell in column] for column in zip(*rows, strict=False)]
    words = [sum(len(cell.split()) for cell in column) / len(column) for column in columns]
    names = {}
    for n in range(1, len(columns) - 1):
        is_short = 1 <= words[n] <= 3 and all(any(map(str.isalpha, cell)) for cell in columns[n])
        # A line's two halves are cut off anywhere, while a title or a text begins with a capital.
        goes_on = sum(not cell[:1].isupper() for cell in columns[n + 1]) >= len(rows) / 2
        if is_short and goes_on and min(words[n - 1], words[n + 1]) > max(words[n], 1.5):
            names = {n - 1: "left", n: "kwic", n + 1: "right"}
    files = (n for n, column in enumerate(columns) if all(map(_FILE_NAME.fullmatch, column)))
    return names | {n: "file" for n in islice(files, 1) if n not in names and max(words) > 3}


def date_columns(names: Sequence[str]) -> list[str]:
    """List the names that may be those of a text's date, the likeliest first."""
    usual = [named(names, [each]) for each in (*_DATE[:-2], *_MAYBE_DATE, *_DATE[-2:])]
    others = [name for name in names if _DATE_WORD.search(name)]
    found = dict.fromkeys(filter(None, usual + others))
    return [name for name in found if not _OF_SOMETHING_ELSE.search(name)]


def date_column(values: Mapping[str, Sequence[str]]) -> str:
    """Choose the column of dates by its name or, failing that, by its values."""
    likely = date_columns(list(values))
    unusual = (n for n, cells in values.items() if _holds_dates_whatever_its_name(n, cells))
    found = chain((name for name in likely if _dated_share(values[name]) >= 0.5), unusual)
    # One that is plainly called so is taken even if it cannot be read, so that the user is told.
    return next(found, named(likely, _DATE) or named(likely, map(plain_name, _worded(likely))))


def _worded(names: Sequence[str]) -> list[str]:
    return [name for name in names if {"year", "date"} & set(re.split(r"[\W_]", name))]


def values_by_column(records: Sequence[Record]) -> dict[str, list[str]]:
    names = dict.fromkeys(name for record in records for name in record)
    return {name: [v for record in records if (v := record.get(name))] for name in names}


def text_columns(values: Mapping[str, Sequence[str]]) -> tuple[str, ...]:
    """Find the text by the columns' names alone."""
    return concordance_columns(list(values)) or tuple(filter(None, [named(list(values), _TEXT)]))


def choose_columns(records: Sequence[Record], source: Source, usual: str, place: object) -> Columns:
    """Take the columns that the user chose, and guess the rest from these first records.

    `usual` is the text column of the source's earlier tables.
    """
    values = values_by_column(records)
    names = list(values)
    if source.text_column:
        text: tuple[str, ...] = (named(names, [plain_name(source.text_column)]),)
        if not text[0]:
            reason = f"it has no column {source.text_column}, only {', '.join(names)}"
            raise Unreadable(place, reason)
    else:
        text = text_columns(values) or (usual if usual in names else _wordiest(values, place),)
    others = {name: cells for name, cells in values.items() if name not in text and cells}
    id = named(list(others), _ID)
    if chosen := plain_name(source.date_column):
        date = named(names, [chosen])
        return Columns(
            text, date, id, "" if date else named(names, [chosen.removeprefix("yearin")])
        )
    date = date_column(others)
    reference = "" if date else named(list(others), _REFERENCE)
    return Columns(text, date, id, "" if _counts_up(others.get(reference, ())) else reference)


def named(names: Sequence[str], usual: Iterable[str]) -> str:
    """Return the name that matches the likeliest of the `usual` ones, or an empty string."""
    by_plain_name = {plain_name(name): name for name in reversed(names)}
    return next((by_plain_name[name] for name in usual if name in by_plain_name), "")


def _wordiest(values: Mapping[str, Sequence[str]], place: object) -> str:
    def letters(value: str) -> int:
        return sum(map(str.isalpha, value[:2000]))

    lengths = {
        name: sum(map(letters, cells)) / len(cells) for name, cells in values.items() if cells
    }
    best = max(lengths, key=lengths.__getitem__, default="")
    if not best or lengths[best] < 12:
        raise Unreadable(place, "none of its columns looks like running text; name the text column")
    return best


def _dated_share(values: Sequence[str], earliest: int = -9999) -> float:
    years = map(year_of, map(date_speller(values), values))
    return sum(year is not None and year >= earliest for year in years) / max(len(values), 1)


def _holds_dates_whatever_its_name(name: str, values: Sequence[str]) -> bool:
    """Serial numbers, counts and references can all look like years."""
    if _COUNTS.search(name) or _OF_SOMETHING_ELSE.search(name) or named([name], _REFERENCE):
        return False
    if any(len(v) >= 40 or _NAME.search(v) or (v.isdigit() and len(v) > 8) for v in values):
        return False
    return _dated_share(values, 1400) >= 0.9 and not (name == "column 1" and _counts_up(values))


def _counts_up(values: Sequence[str]) -> bool:
    numbers = [int(found[0]) for value in values if (found := re.search(r"\d{1,9}", value))]
    return len(numbers) > 2 and all(b == a + 1 for a, b in pairwise(numbers))
