"""Telling from names and values which of a table's columns hold what."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sc_core.corpus.document import year_in
from sc_core.corpus.files import Unreadable
from sc_core.corpus.source import NO_COLUMN, Source

# Likeliest first.
_TEXT = ("text", "fulltext", "content", "body", "sentence", "speech", "texte", "texto", "inhalt")
_DATE = ("year", "date", "jahr", "datum", "année", "año", "fecha", "år", "decade", "published")
_ID = ("docid", "documentid", "id", "document", "doc", "file", "filename", "reference", "title")
_LEFT = ("left", "leftcontext", "contextleft", "contextbefore", "pre")
_KEYWORD = ("kwic", "hit", "keyword", "node", "match", "queryitem")
_RIGHT = ("right", "rightcontext", "contextright", "contextafter", "post")
_DATE_WORD = re.compile(r"(^|[\W_])(year|date|jahr|datum)([\W_]|$)", re.IGNORECASE)

Record = Mapping[str, str]


class Columns(NamedTuple):
    """Each is empty where the table has none."""

    # One column, or a concordance's left context, keyword and right context.
    text: tuple[str, ...]
    date: str
    id: str


def plain_name(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def known_names(names: Sequence[str]) -> int:
    """Count the cells that are usual names of columns."""
    usual = {*_TEXT, *_DATE, *_ID, *_LEFT, *_KEYWORD, *_RIGHT}
    return len(usual & {plain_name(name) for name in names if len(name) < 40})


def concordance_columns(names: Sequence[str]) -> tuple[str, ...]:
    found = tuple(_named(names, usual) for usual in (_LEFT, _KEYWORD, _RIGHT))
    return found if all(found) else ()


def date_column(names: Sequence[str]) -> str:
    return _named(names, _DATE) or next(filter(_DATE_WORD.search, names), "")


def choose_columns(records: Sequence[Record], source: Source, place: object) -> Columns:
    """Take the columns that the user chose, and guess the rest from these first records."""
    names = list(dict.fromkeys(name for record in records for name in record))
    values = {name: [v for record in records if (v := record.get(name))] for name in names}

    def chosen(name: str) -> str:
        if found := _named(names, [plain_name(name)]):
            return found
        raise Unreadable(place, f"it has no column {name}, only {', '.join(names)}")

    if source.text_column:
        text: tuple[str, ...] = (chosen(source.text_column),)
    else:
        text = concordance_columns(names) or (_named(names, _TEXT) or _wordiest(values, place),)
    others = {name: cells for name, cells in values.items() if name not in text and cells}
    if source.date_column:
        date = "" if source.date_column == NO_COLUMN else chosen(source.date_column)
    else:
        date = date_column(list(others)) or next((n for n, v in others.items() if _dates(n, v)), "")
    return Columns(text, date, _named(list(others), _ID))


def _named(names: Sequence[str], usual: Sequence[str]) -> str:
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


def _dates(name: str, values: Sequence[str]) -> bool:
    """Tell whether an unusually named column holds dates. Serial numbers can look like years."""
    if plain_name(name).endswith(("id", "count", "words", "tokens", "length", "number")):
        return False
    return sum(len(v) < 40 and (year_in(v) or 0) >= 1400 for v in values) >= 0.9 * len(values)
