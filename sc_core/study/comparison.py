"""From what the user names to the periods that are compared."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path

import numpy as np

from sc_core.corpus.builtin import BUILTIN
from sc_core.corpus.filters import Filter
from sc_core.corpus.index import Corpus, value_key
from sc_core.corpus.labels import YEARS
from sc_core.corpus.period import Period, group, whole, years
from sc_core.corpus.source import InapplicableChoice, Source
from sc_core.corpus.store import open_corpus
from sc_core.runtime.errors import UserError, listing
from sc_core.runtime.progress import Progress

MOST_PERIODS = 8
_SHARE_WORTH_A_CAVEAT = 0.1


@dataclass(frozen=True)
class Comparison:
    """Ranges of years or groups of one corpus, or else two corpora."""

    sources: tuple[Source, ...]
    # A label for each period. With none, two corpora are compared whole.
    labels: tuple[str, ...] | None
    # The column whose values the labels are. If empty, it is found from them.
    by: str
    # What to call two whole corpora, if not by their files' names.
    names: tuple[str, ...]
    where: Filter

    def open(self, language: str, progress: Progress) -> tuple["Comparison", tuple[Period, ...]]:
        """Read the corpora. Return this comparison with its labels filled in, and its periods."""
        if self.labels is not None and not 2 <= len(self.labels) <= MOST_PERIODS:
            raise UserError(f"Give from 2 to {MOST_PERIODS} periods, such as 1790-1900,1946-2026.")
        if len(self.sources) == 2 and len(self.labels or ()) > 2:
            raise UserError("Two corpora are two periods; more must all be in one corpus.")
        if self.names and not len(self.names) == len(self.sources) == 2:
            raise UserError("Names are for two corpora; give one for each.")
        sources, corpora = _corpora(self.sources, language, progress)
        self.where.check(corpora)
        if len(corpora) == 2:
            return replace(self, sources=sources), self._of_two(corpora)
        labels = self.labels or self._only_labels(corpora[0])
        by = self.by or _column_with(corpora[0], labels)
        periods = tuple(self._period(corpora[0], by, label) for label in labels)
        if np.sum([period.documents for period in periods], axis=0).max() > 1:
            raise UserError("Two periods overlap; choose ones that share no document.")
        return replace(self, labels=labels, by=by), periods

    def open_whole(self, language: str, progress: Progress) -> Period:
        """Read the first corpus as one period."""
        corpus = open_corpus(self.sources[0], language, progress)
        self.where.check([corpus])
        return whole(corpus, _name(self.sources[0].path), self.where)

    def _of_two(self, corpora: list[Corpus]) -> tuple[Period, ...]:
        names = list(self.names or (_name(source.path) for source in self.sources))
        if names[0] == names[1]:
            names = [f"{names[0]} (first)", f"{names[1]} (second)"]
        if not self.labels:
            return tuple(whole(c, name, self.where) for c, name in zip(corpora, names, strict=True))
        first, second = periods = tuple(
            self._period(corpus, self.by or _column_with(corpus, [label]), label)
            for corpus, label in zip(corpora, self.labels, strict=True)
        )
        if first.name != second.name:
            return periods
        # The same years or group of two corpora must be told apart.
        return tuple(replace(p, name=f"{n}, {p.name}") for p, n in zip(periods, names, strict=True))

    def _period(self, corpus: Corpus, by: str, label: str) -> Period:
        if by == YEARS or by.lower() == corpus.report.date_column:
            return years(corpus, label, self.where)
        return group(corpus, _known_column(corpus, by), label, self.where)

    def _only_labels(self, corpus: Corpus) -> tuple[str, ...]:
        """Find the periods where there is nothing to choose."""
        if self.sources[0].path in BUILTIN and self.by in ("", YEARS):
            return BUILTIN[self.sources[0].path].periods
        column = self.by or next((way for way in ways_to_split(corpus) if way != YEARS), YEARS)
        values = []
        if column != YEARS:
            values = sorted(_group_sizes(corpus, _known_column(corpus, column), self.where))
        if len(values) == 2:
            return tuple(values)
        choices = f"periods, or values of {column} ({listing(values)})" if values else "periods"
        raise UserError(f"Say what to compare: a second corpus, or {choices}.")


def ways_to_split(corpus: Corpus, preferred: str = "") -> list[str]:
    """List `YEARS` and the columns that a corpus can be compared by, the likeliest first."""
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
    """Choose the largest groups, or ranges of years that have about as many documents each."""
    if by != YEARS:
        sizes = _group_sizes(corpus, by, Filter())
        return sorted(sorted(corpus.groups[by], key=sizes.__getitem__, reverse=True)[:count])
    if source.path in BUILTIN and count == 2:
        return list(BUILTIN[source.path].periods)
    dated = np.array([d.year for d in corpus.documents if d.year is not None])
    cuts = np.quantile(dated, np.arange(1, count) / count, method="lower")
    ends = sorted({*np.minimum(cuts, dated[dated < dated.max()].max()).tolist(), int(dated.max())})
    return [
        f"{first + 1}-{last}" for first, last in zip([dated.min() - 1, *ends], ends, strict=False)
    ]


def reading_caveats(periods: Sequence[Period], where: Filter) -> list[str]:
    """Say what is doubtful in how the corpora were read, and if much of one is in no period."""
    notes = []
    for corpus, period in {period.corpus: period for period in periods}.items():
        if period.is_years:
            unplaced, lack = np.isnan(corpus.dates), "date"
        elif period.column:
            unplaced, lack = np.array([not v for v in corpus.column(period.column)]), period.column
        else:
            continue
        wanted = where.documents(corpus)
        if (count := unplaced[wanted].sum()) >= _SHARE_WORTH_A_CAVEAT * wanted.sum():
            have, are = ("has", "is") if count == 1 else ("have", "are")
            notes.append(
                f"{count:,} of {wanted.sum():,} documents {have} no {lack}, and {are} left out."
            )
        notes += corpus.report.doubts
    return notes


def _corpora(
    sources: tuple[Source, ...], language: str, progress: Progress
) -> tuple[tuple[Source, ...], list[Corpus]]:
    """Open the corpora, and return their sources as they were read."""
    corpora = []
    for number, source in enumerate(sources):
        try:
            corpora.append(open_corpus(source, language, progress))
        except InapplicableChoice as error:
            # A column that is named for both corpora need only suit one of them.
            if len(sources) == 1 or len({getattr(each, error.choice) for each in sources}) > 1:
                raise
            changed = list(sources)
            changed[number] = source._replace(**{error.choice: ""})
            return _corpora(tuple(changed), language, progress)
    if corpora[-1].language != corpora[0].language:
        # Words match only if both corpora are lemmatised alike.
        corpora[-1] = open_corpus(sources[-1], corpora[0].language, progress)
    return sources, corpora


def _group_sizes(corpus: Corpus, column: str, where: Filter) -> Counter[str]:
    return Counter(filter(None, compress(corpus.column(column), where.documents(corpus))))


def _known_column(corpus: Corpus, by: str) -> str:
    if by.lower() not in corpus.groups:
        columns = listing(list(corpus.groups)) or "none"
        raise UserError(f"This corpus has no column {by} to compare by; it has {columns}.")
    return by.lower()


def _column_with(corpus: Corpus, labels: Sequence[str]) -> str:
    wanted, groups = set(map(value_key, labels)), corpus.groups.items()
    return next((name for name, values in groups if wanted <= set(map(value_key, values))), YEARS)


def _name(path: str) -> str:
    if path in BUILTIN:
        return BUILTIN[path].title
    absolute = Path(path).absolute()
    return absolute.name if absolute.is_dir() else Path(absolute.name.removesuffix(".gz")).stem
