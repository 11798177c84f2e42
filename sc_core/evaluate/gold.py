"""Human judgments of how much each word changed."""

import math
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from sc_core.corpus.builtin import BUILTIN
from sc_core.corpus.files import File, on_disk, open_files
from sc_core.corpus.language import modernise
from sc_core.corpus.readers import delimited, wug
from sc_core.errors import UserError
from sc_core.evaluate.pairs import Judgments, read_judgments
from sc_core.evaluate.senses import Clusters, read_clusters
from sc_core.paths import typed_path

# A data set's own gold, best first: Word Usage Graphs, then SemEval. DURel's is its one table.
_OWN_GOLD = (
    "stats/opt/stats_groupings.?sv",
    "stats/stats_groupings.?sv",
    "stats_groupings.?sv",
    "truth/graded.txt",
)
_WORD_COLUMNS = ("lemma", "word", "lexeme", "target")
_CHANGE_COLUMNS = ("change_graded", "lsc", "graded", "gold", "change", "score", "compare")
_BINARY_COLUMNS = ("change_binary", "binary")


class Gold(NamedTuple):
    # By word: higher for more change.
    graded: dict[str, float]
    # By word: 1 for changed and 0 for stable. These three are empty where the data has none.
    binary: dict[str, float]
    judgments: Judgments
    clusters: Clusters


def read_gold(source: str, table: Path | File | None = None) -> Gold:
    """A data set's own gold, or this table of words and their change in its place."""
    path = typed_path(source)
    of_uses = ({}, []) if source in BUILTIN else (read_judgments(path), read_clusters(path))
    if isinstance(table, File):
        return Gold(*_columns(table), *of_uses)
    if table:
        # SemEval keeps its two kinds of gold side by side.
        beside = table.with_name("binary.txt")
        binary = on_disk(beside) if table.name == "graded.txt" and beside.is_file() else None
        return Gold(*_with_binary(on_disk(table), binary), *of_uses)
    if source not in BUILTIN:
        with open_files(path) as files:
            known = [file for pattern in _OWN_GOLD for file in files if file.path.match(pattern)]
            tables = [f for f in files if f.suffix in (".csv", ".tsv") and not wug.claims(f)]
            binary = next((f for f in files if f.path.match("truth/binary.txt")), None)
            if known or len(tables) == 1:
                return Gold(*_with_binary((known or tables)[0], binary), *of_uses)
    raise UserError("This corpus has no gold of its own; pick a benchmark or give a gold table.")


def _with_binary(graded: File, binary: File | None) -> tuple[dict[str, float], dict[str, float]]:
    own = _columns(graded)
    return (own[0], _columns(binary)[0]) if binary else own


def _columns(file: File) -> tuple[dict[str, float], dict[str, float]]:
    """Graded and binary change. Without a header, a table is words and graded change."""
    rows = _rows(file)
    for number, row in enumerate(rows, 1):
        names = [cell.lower() for cell in row]
        word, change, binary = (
            next((names.index(name) for name in known if name in names), None)
            for known in (_WORD_COLUMNS, _CHANGE_COLUMNS, _BINARY_COLUMNS)
        )
        if word is not None and change is not None:
            # COMPARE is how related the two periods' uses are, so high means little change.
            sign = -1 if names[change] == "compare" else 1
            graded = {w: sign * v for w, v in _values(file, rows[number:], word, change).items()}
            changed = {} if binary is None else _values(file, rows[number:], word, binary)
            return _some(file, graded), changed
    if any(len(row) > 2 for row in rows if any(_number(cell) is not None for cell in row)):
        raise UserError(f"{file.path} has several columns; name two of them word and change.")
    return _some(file, _values(file, rows, 0, 1)), {}


def _some(file: File, values: dict[str, float]) -> dict[str, float]:
    if not values:
        raise UserError(f"{file.path} has no rows with a word and a number.")
    return values


def _values(file: File, rows: list[list[str]], word_at: int, value_at: int) -> dict[str, float]:
    values: dict[str, float] = {}
    for row in rows:
        word, cell = (modernise(row[at]) if at < len(row) else "" for at in (word_at, value_at))
        value = _number(cell)
        if value is None and re.search(r"\d", cell):
            raise UserError(f"{file.path} gives {word} the score {cell}; write a plain number.")
        is_total = word.lower() in ("total", "sum") and math.isclose(
            value or 0, sum(values.values())
        )
        if not word or value is None or is_total:
            continue
        if values.setdefault(word, value) != value:
            raise UserError(f"{file.path} gives {word} two different scores; keep one.")
    return values


def _rows(file: File) -> list[list[str]]:
    rows = [_without_empty_tail([cell.strip() for cell in row]) for row in delimited.rows(file)]
    is_split = any(len(row) > 1 and any(_number(cell) is not None for cell in row) for row in rows)
    return rows if is_split else [line.split() for line in file.lines()]


def _without_empty_tail(row: list[str]) -> list[str]:
    while row and not row[-1]:
        row = row[:-1]
    return row


def _number(cell: str) -> float | None:
    try:
        value = float(unicodedata.normalize("NFKC", cell).replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return value if math.isfinite(value) else None
