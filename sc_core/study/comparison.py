"""From what the user names to the two periods that are compared."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sc_core.corpus.builtin import BUILTIN
from sc_core.corpus.index import Corpus
from sc_core.corpus.period import Period, group, whole, years
from sc_core.corpus.source import Source
from sc_core.corpus.store import open_corpus
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress

# What to compare by when it is no column.
YEARS = "years"


class Comparison(NamedTuple):
    """Two corpora, or two year ranges or groups (`labels`) of one."""

    a: Source
    b: Source | None
    labels: Sequence[str] | None
    # The column whose values the labels are; found from the labels if empty.
    by: str
    # What to call two whole corpora, if not by their files' names.
    names: Sequence[str] | None


def open_periods(
    comparison: Comparison, language: str, progress: Progress
) -> tuple[Period, Period]:
    a, b, labels, by, names = comparison
    if labels is not None and len(labels) != 2:
        raise UserError("Give exactly two periods, such as 1790-1900,1946-2026.")
    first = open_corpus(a, language, progress)
    if b is None:
        earlier, later = parts(first, by, labels or _usual_labels(a, first, by))
        return earlier, later
    second = open_corpus(b, language, progress)
    if second.language != first.language:
        # Words match only if both sides are lemmatised alike.
        second = open_corpus(b, first.language, progress)
    if labels:
        sides = zip((first, second), labels, strict=True)
        earlier, later = (_part(c, by or _column_with(c, [label]), label) for c, label in sides)
        return earlier, later
    names = names or [_name(a.path), _name(b.path)]
    if names[0] == names[1]:
        names = [f"{names[0]} (first)", f"{names[1]} (second)"]
    return whole(first, names[0]), whole(second, names[1])


def parts(corpus: Corpus, by: str, labels: Sequence[str]) -> list[Period]:
    periods = [_part(corpus, by or _column_with(corpus, labels), label) for label in labels]
    if np.sum([period.documents for period in periods], axis=0).max() > 1:
        raise UserError("Two periods overlap; choose ones that share no document.")
    return periods


def ways_to_split(corpus: Corpus, preferred: str = "") -> list[str]:
    """`YEARS` and the columns that the corpus can be compared by, the likeliest first."""
    columns = [name for name in corpus.groups if name != corpus.report.date_column]
    is_dated = corpus.years and corpus.years[0] < corpus.years[1]
    in_two = [
        name
        for name in columns[:1]
        if name in ("group", "folder", "subfolder") and len(corpus.groups[name]) == 2
    ]
    ways = list(dict.fromkeys([*in_two, *([YEARS] if is_dated else []), *columns]))
    return sorted(ways, key=lambda way: way != preferred)


def default_labels(source: Source, corpus: Corpus, by: str, count: int = 2) -> list[str]:
    """The largest groups, or year ranges with about as many documents each."""
    if by != YEARS:
        sizes = corpus.metadata[by]
        return sorted(sorted(corpus.groups[by], key=sizes.count, reverse=True)[:count])
    if source.path in BUILTIN and count == 2:
        return list(BUILTIN[source.path].periods)
    dated = np.array([d.year for d in corpus.documents if d.year is not None])
    cuts = np.quantile(dated, np.arange(1, count) / count, method="lower")
    ends = sorted({*np.minimum(cuts, dated[dated < dated.max()].max()).tolist(), int(dated.max())})
    return [
        f"{first + 1}-{last}" for first, last in zip([dated.min() - 1, *ends], ends, strict=False)
    ]


def split_labels(text: str) -> list[str]:
    """Commas part labels; one that holds a comma is in quotation marks."""
    rows = csv.reader([" ".join(text.split())], skipinitialspace=True)
    return [label.strip() for row in rows for label in row if label.strip()]


def join_labels(labels: Sequence[str]) -> str:
    csv.writer(line := io.StringIO(), lineterminator="").writerow(labels)
    return line.getvalue()


def _part(corpus: Corpus, by: str, label: str) -> Period:
    if by == YEARS or by.lower() == corpus.report.date_column:
        return years(corpus, label)
    return group(corpus, _known_column(corpus, by), label)


def _known_column(corpus: Corpus, by: str) -> str:
    if by.lower() not in corpus.groups:
        columns = ", ".join(corpus.groups) or "none"
        raise UserError(f"This corpus has no column {by} to compare by; it has {columns}.")
    return by.lower()


def _column_with(corpus: Corpus, labels: Sequence[str]) -> str:
    wanted = {label.lower() for label in labels}
    columns = (n for n, values in corpus.groups.items() if wanted <= {v.lower() for v in values})
    return next(columns, YEARS)


def _usual_labels(source: Source, corpus: Corpus, by: str) -> Sequence[str]:
    """Only where there is nothing to choose."""
    if source.path in BUILTIN and by in ("", YEARS):
        return BUILTIN[source.path].periods
    column = by or next((way for way in ways_to_split(corpus) if way != YEARS), YEARS)
    values = [] if column == YEARS else corpus.groups[_known_column(corpus, column)]
    if len(values) == 2:
        return values
    choices = f"periods, or values of {column} ({', '.join(values[:8])})" if values else "periods"
    raise UserError(f"Say what to compare: a second corpus, or {choices}.")


def _name(path: str) -> str:
    if path in BUILTIN:
        return BUILTIN[path].title
    absolute = Path(path).absolute()
    return absolute.name if absolute.is_dir() else Path(absolute.name.removesuffix(".gz")).stem
