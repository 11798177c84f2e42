"""A word's uses over several periods, as a table and as vectors."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sc_core.corpus.units import units
from sc_core.corpus.uses import Uses
from sc_core.measure.evidence import Evidence
from sc_core.measure.gaussian import Floats
from sc_core.runtime.progress import Progress
from sc_core.study.reference import Reference
from sc_core.study.slices import Slice
from sc_core.study.study import Study

_COLUMNS = ["side", "year", "document", "left", "word", "right"]


@dataclass(frozen=True)
class WordUses:
    names: list[str]
    # All the word's uses in each period, sampled or not.
    counts: list[int]
    # The columns of `use_table`, and `unit`: alike for uses that are not independent.
    table: pd.DataFrame
    # A row for each of the table's, at unit length.
    vectors: Floats

    def evidence(self, first: int, second: int) -> Evidence:
        a, b = (self.table["side"].eq(side).to_numpy() for side in (first, second))
        unit = self.table["unit"].to_numpy()
        return Evidence.of(self.vectors[a], self.vectors[b], unit[a], unit[b])

    def sides_with(self, least: int) -> list[int]:
        return np.flatnonzero(np.bincount(self.table["side"]) >= least).tolist()


def use_table(sides: Iterable[tuple[int, Uses]]) -> pd.DataFrame:
    """A row a use: `side` (its period), `year`, `document`, `left`, `word`, `right`, `key`."""
    rows, keys = [], [np.empty(0, np.uint64)]
    for side, uses in sides:
        texts = zip(uses.documents(), uses.passages(), strict=True)
        rows += [
            (side, document.year, document.id, *passage.parts()) for document, passage in texts
        ]
        keys.append(uses.keys)
    table = pd.DataFrame(rows, columns=_COLUMNS).assign(key=np.concatenate(keys))
    return table.astype({"side": int, "year": "Int64"} | dict.fromkeys(_COLUMNS[2:], str))


def for_people(
    table: pd.DataFrame, names: Sequence[str], labels: Sequence[str] = ()
) -> pd.DataFrame:
    """A table of uses with its periods and senses by name, and without the working columns."""
    named = table.assign(side=table["side"].map(dict(enumerate(names))))
    if "sense" in table:
        named["sense"] = table["sense"].map(dict(enumerate(labels))).fillna("excluded")
    return named.filter([*_COLUMNS, "sense"]).rename(columns={"side": "period"})


def sense_vectors(study: Study, samples: Sequence[Uses], progress: Progress) -> Floats:
    """In the space where senses are found, whatever the method."""
    return Reference(study, progress).shift_space(
        study.embedder.vectors(*samples, progress=progress)
    )


def sampled(
    slices: Sequence[Slice], word: str, size: int, seed: int
) -> list[list[tuple[int, Uses]]]:
    """For each period of each slice: its count, and its part of the slice's sample."""
    found = [[period.sample(word, size, seed) for period in own.periods] for own in slices]
    totals = [max(1, sum(drawn.distinct for drawn in own)) for own in found]
    return [
        [(count, uses[: -(-size * distinct // total)]) for count, distinct, uses in own]
        for own, total in zip(found, totals, strict=True)
    ]


def read_uses(
    study: Study, word: str, slices: Sequence[Slice], size: int, progress: Progress
) -> WordUses:
    """Up to `size` uses from each slice."""
    samples = sampled(slices, word, size, study.settings.seed)
    sides = [(side, uses) for side, own in enumerate(samples) for _, uses in own]
    periods = [period for own in slices for period in own.periods]
    numbers = [
        units(study.periods, period, uses.spans[:, 0]) * len(periods) + place
        for place, (period, (_, uses)) in enumerate(zip(periods, sides, strict=True))
    ]
    table = use_table(sides).assign(unit=np.concatenate(numbers))
    vectors = (
        sense_vectors(study, [uses for _, uses in sides], progress)
        if len(table)
        else np.empty((0, 0))
    )
    counts = [sum(count for count, _ in own) for own in samples]
    return WordUses([own.name for own in slices], counts, table, vectors)
