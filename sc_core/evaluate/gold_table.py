"""A table of people's judgments, and working out which column to read in which direction."""

import math
import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sc_core.corpus.files import File
from sc_core.corpus.language import fold
from sc_core.corpus.query import tidy
from sc_core.corpus.readers import delimited, workbook
from sc_core.methods import METHODS
from sc_core.ranking.ranking import FIRST_COLUMNS, KIND_COLUMNS
from sc_core.runtime.errors import UserError, listing

DIRECTIONS = {"change": "more change", "similarity": "less change"}

_WORD_COLUMNS = ("lemma", "word", "lexeme", "target")
# Best first. COMPARE is how related the two periods' uses are.
_KNOWN_COLUMNS = {
    **dict.fromkeys(("change_graded", "lsc", "graded", "gold", "change"), "change"),
    "compare": "similarity",
}
_BINARY_COLUMNS = ("change_binary", "binary")
_MAY_FALL_WITH_CHANGE = re.compile("rank|similar|related|stab|same|durel|compare")
# A missing value, a spreadsheet's error, or a number with something around it.
_NO_JUDGMENT = re.compile(r"n\W?[ad]n?\W?|none|null|\W+|#.*|.*\d[.,]\d.*")
_NO_HEADER = ["word", "column 2"]

Row = list[str]


class Judged(NamedTuple):
    # By word: higher for more change.
    values: dict[str, float]
    # Sentences that say what was read, and which rows were not.
    notes: list[str]


@dataclass(frozen=True)
class GoldTable:
    name: str
    # In lower case.
    header: Row
    rows: list[Row]

    @classmethod
    def read(cls, file: File) -> "GoldTable":
        """Read a text file, or the first sheet of a workbook that has words and numbers."""
        name, sheets = file.path.name, _sheets(file)
        for title, rows in sheets.items():
            place = f"{name}, sheet {title}" if len(sheets) > 1 else name
            if (table := cls(place, *_split_off_header(place, rows))).columns:
                return table
        raise UserError(f"{name} has no rows with a word and a number.")

    @cached_property
    def columns(self) -> list[str]:
        """List the columns that could hold the judgments."""
        names = [name for name in dict.fromkeys(self.header) if name and name != self._word_column]
        return [n for n in names if any(_number(cell) is not None for _, cell in self._cells(n))]

    @property
    def clear_column(self) -> str:
        """Name the column with the judgments, or none if that is open to doubt."""
        columns = [name for name in self.columns if name not in _BINARY_COLUMNS] or self.columns
        if {"rank", "score", "uses_a"} <= set(self.header):
            # A ranking that was saved from here. Its own numbers are nobody's judgments.
            ours = {*FIRST_COLUMNS, *KIND_COLUMNS, "pair"}.union(
                *(m.baseline.columns for m in METHODS.values())
            )
            columns = [name for name in columns if name not in ours]
        elif known := [name for name in _KNOWN_COLUMNS if name in columns]:
            return known[0]
        return columns[0] if len(columns) == 1 else ""

    def clear_direction(self, column: str) -> str:
        """Tell which way a column points, or nothing if its name or values leave that open."""
        if column in (*_KNOWN_COLUMNS, "score", _NO_HEADER[1]):
            return _KNOWN_COLUMNS.get(column, "change")
        values = [v for _, cell in self._cells(column) if (v := _number(cell)) is not None]
        # DURel's scale runs from 1 (unrelated) to 4 (identical).
        is_rating = min(values) >= 1 and max(values) <= 4
        is_rank = sorted(values) == list(range(1, len(values) + 1))
        return "" if is_rating or is_rank or _MAY_FALL_WITH_CHANGE.search(column) else "change"

    def graded(self, column: str = "", direction: str = "") -> Judged:
        """Read each word's degree of change. A choice that is left out must be clear."""
        column = column.strip().lower() or self.clear_column
        if column not in self.columns:
            raise UserError(
                f"Say which column of {self.name} holds people's judgments (--gold-column); "
                f"those with numbers are {', '.join(self.columns)}."
            )
        direction = direction or self.clear_direction(column)
        if direction not in DIRECTIONS:
            raise UserError(
                f"Say whether a higher number in the column {column} of {self.name} means more "
                "change or less (--gold-direction change, or similarity)."
            )
        values, notes = self.values(column)
        if len(values) > 1 and len(set(values.values())) == 1:
            raise UserError(
                f"Every word has the same number in the column {column} of {self.name}, "
                "so there is no order to agree with."
            )
        sign = 1 if direction == "change" else -1
        reading = f"Gold is “{column}” in {self.name}; higher means {DIRECTIONS[direction]}."
        return Judged({word: sign * value for word, value in values.items()}, [reading, *notes])

    @property
    def binary(self) -> dict[str, float]:
        return next((self.values(n).values for n in _BINARY_COLUMNS if n in self.header), {})

    def values(self, column: str) -> Judged:
        """Read a column's numbers as they stand."""
        values: dict[str, float] = {}
        spellings: dict[str, str] = {}
        wordless, blank, unreadable, repeated = (list[str]() for _ in range(4))
        for written, cell in self._cells(column):
            word, value = spellings.setdefault(fold(written), written), _number(cell)
            if not word:
                wordless += [cell] * bool(cell)
            elif value is None and re.search(r"\d", cell):
                raise UserError(f"{self.name} gives {word} the score {cell}; write a plain number.")
            elif value is None:
                (unreadable if cell else blank).append(word)
            elif word in values and values[word] != value:
                raise UserError(f"{self.name} gives {word} two different scores; keep one.")
            elif word in values:
                repeated.append(word)
            elif fold(word) not in ("total", "sum") or not math.isclose(
                value, sum(values.values())
            ):
                values[word] = value
        found = {
            "Left out of the gold, having no judgment": blank,
            "Left out of the gold, as the judgment is no number": unreadable,
            "Left out of the gold, having no word": wordless,
            "Listed more than once in the gold, and counted once": repeated,
        }
        return Judged(
            values, [f"{lead}: {listing(words)}." for lead, words in found.items() if words]
        )

    @property
    def _word_column(self) -> str:
        return next((name for name in _WORD_COLUMNS if name in self.header), self.header[0])

    def _cells(self, column: str) -> list[tuple[str, str]]:
        places = self.header.index(self._word_column), self.header.index(column)
        padded = (row + [""] * len(self.header) for row in self.rows)
        return [(row[places[0]], row[places[1]]) for row in padded]


def _sheets(file: File) -> dict[str, list[Row]]:
    if workbook.claims(file):
        return {title: _tidied(rows) for title, rows in workbook.sheets(file).items()}
    rows = _tidied(list(delimited.rows(file)))
    is_split = any(map(_is_data, rows))
    return {"": rows if is_split else _tidied([line.split() for line in file.lines()])}


def _tidied(rows: list[Row]) -> list[Row]:
    """Drop empty rows, and the empty cells around the table."""
    rows = [cells for row in rows if any(cells := [tidy(cell) for cell in row])]
    filled = [place for row in rows for place, cell in enumerate(row) if cell]
    return [row[min(filled) : max(filled) + 1] for row in rows] if len(set(filled)) else []


def _split_off_header(name: str, rows: list[Row]) -> tuple[Row, list[Row]]:
    """Find the header, below any titles. A table without one is words and their change."""
    lowered = [[cell.lower() for cell in row] for row in rows]
    wide = [n for n, row in enumerate(rows) if sum(map(bool, row)) > 1]
    first_data = next((n for n in wide if _is_data(rows[n])), len(rows))
    above = [n for n in wide if n < first_data]
    named = [
        n
        for n in wide[: len(above) + 1]
        if set(lowered[n]) & set(_WORD_COLUMNS)
        and (n in above or set(lowered[n]) & set(_KNOWN_COLUMNS))
    ]
    # A first row whose judgment is missing is no header.
    above = [n for n in above if not _NO_JUDGMENT.fullmatch(lowered[n][1])]
    if named or above:
        at = (named or above[-1:])[0]
        return lowered[at], rows[at + 1 :]
    if any(any(row[2:]) for row in rows[first_data:]):
        raise UserError(f"{name} has several columns; name two of them word and change.")
    return _NO_HEADER, [row for n, row in enumerate(rows) if n >= first_data or " " not in row[0]]


def _is_data(row: Row) -> bool:
    # "My gold, 2024" is a title.
    is_title = len(row) > 1 and " " in row[0] and re.fullmatch(r"(19|20)\d\d", row[1])
    return len(row) > 1 and not is_title and any(_number(cell) is not None for cell in row)


def _number(cell: str) -> float | None:
    try:
        value = float(unicodedata.normalize("NFKC", cell).replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return value if math.isfinite(value) else None
