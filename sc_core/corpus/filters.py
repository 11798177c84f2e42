"""Narrowing a corpus to some of its documents, by their metadata or their years."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.index import Corpus, value_key
from sc_core.corpus.labels import YEARS, join_labels, split_labels, year_range
from sc_core.runtime.errors import UserError, listing
from sc_core.runtime.memory import remembered

# Conditions as they are typed, or each column's value or values.
Where = str | Iterable[str] | Mapping[str, object] | None

_CONDITION = re.compile(r"([^=]+?)\s*(!?)=(.*)", re.DOTALL)


class Condition(NamedTuple):
    """A document must have one of these values in a column or, if `excludes`, none of them."""

    column: str
    values: tuple[str, ...]
    excludes: bool = False

    def __str__(self) -> str:
        return f"{self.column}{'!' * self.excludes}={join_labels(self.values)}"

    @property
    def description(self) -> str:
        *others, last = self.values
        values = " or ".join(filter(None, (", ".join(others), last)))
        return f"{self.column} is {'not ' * self.excludes}{values}"

    def is_of_years(self, corpus: Corpus) -> bool:
        """Tell whether it asks for the documents' years, and not for a column's values."""
        names = ("year", YEARS, corpus.report.date_column)
        return corpus.years is not None and self.column in names

    def applies_to(self, corpus: Corpus) -> bool:
        return self.is_of_years(corpus) or self.column in corpus.columns


@dataclass(frozen=True)
class Filter:
    """Conditions that a document must all meet. With none, every document does."""

    conditions: tuple[Condition, ...] = ()

    @classmethod
    def of(cls, where: "Where | Filter") -> "Filter":
        """Read conditions such as `party=Whig,Federalist`, `genre!=poetry` or `year=1900-1950`."""
        if isinstance(where, Filter):
            return where
        if isinstance(where, Mapping):
            return cls.of(f"{name}={join_labels(_as_list(v))}" for name, v in where.items())
        typed = [where] if isinstance(where, str) else where or ()
        return cls(tuple(dict.fromkeys(_condition(text) for text in typed if text.strip())))

    @classmethod
    def from_line(cls, line: str) -> "Filter":
        return cls.of(next(csv.reader([" ".join(line.split())], delimiter=";"), []))

    def as_line(self) -> str:
        """Write all the conditions as one piece of text, for a URL."""
        writer = csv.writer(line := io.StringIO(), delimiter=";", lineterminator="")
        writer.writerow(map(str, self.conditions))
        return line.getvalue()

    def __bool__(self) -> bool:
        return bool(self.conditions)

    @property
    def description(self) -> str:
        return ", and ".join(condition.description for condition in self.conditions)

    def check(self, corpora: Sequence[Corpus]) -> None:
        """Refuse a column or a value that none of these corpora has."""
        for condition in self.conditions:
            having = [corpus for corpus in corpora if condition.applies_to(corpus)]
            if not having:
                known = {name: None for corpus in corpora for name in filter_columns(corpus)}
                raise UserError(
                    f"There is no column {condition.column} to filter by; "
                    f"the columns are {listing(list(known)) or 'none'}."
                )
            values = {
                key: spelled
                for corpus in having
                if not condition.is_of_years(corpus)
                for key, spelled in corpus.values_of(condition.column).items()
            }
            for value in condition.values:
                if values and value_key(value) not in values:
                    raise UserError(
                        f"No document has {value} as its {condition.column}; "
                        f"the values are {listing(sorted(values.values()))}."
                    )

    def documents(self, corpus: Corpus) -> NDArray[np.bool_]:
        """Mark the documents that pass. A condition on a column that is not here stops none."""
        passing = np.ones(len(corpus.documents), bool)
        for condition in self.conditions:
            if condition.applies_to(corpus):
                passing &= _matching(corpus, condition) != condition.excludes
        return passing


def filter_columns(corpus: Corpus) -> list[str]:
    """List the columns that a corpus can be filtered by, the likeliest first."""
    names = dict.fromkeys([*corpus.groups, *corpus.columns])
    others = [name for name in names if not Condition(name, ()).is_of_years(corpus)]
    return [*others, *["year"] * (corpus.years is not None)]


@remembered(16)
def _matching(corpus: Corpus, condition: Condition) -> NDArray[np.bool_]:
    if condition.is_of_years(corpus):
        ranges = map(year_range, condition.values)
        return np.any([(corpus.dates >= a) & (corpus.dates <= b) for a, b in ranges], axis=0)
    wanted, values = set(map(value_key, condition.values)), corpus.column(condition.column)
    matching = {value for value in set(values) if value_key(value) in wanted}
    return np.array([value in matching for value in values])


def _condition(text: str) -> Condition:
    found = _CONDITION.fullmatch(text.strip())
    values = tuple(split_labels(found[3])) if found else ()
    if not found or not values:
        raise UserError(
            f"“{text}” is no filter; write a column and its values, "
            "as in party=Whig,Federalist or genre!=poetry."
        )
    return Condition(found[1].lower(), values, bool(found[2]))


def _as_list(values: object) -> list[str]:
    return [str(v) for v in (values if isinstance(values, list | tuple | set) else [values])]
