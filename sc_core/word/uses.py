"""A word's uses over several periods, as a table and as vectors."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from sc_core.corpus.classes import Classes
from sc_core.corpus.period import Period
from sc_core.corpus.query import Query
from sc_core.corpus.spelled_classes import corrected
from sc_core.corpus.surroundings import surroundings
from sc_core.corpus.units import units
from sc_core.corpus.uses import Uses
from sc_core.measure.evidence import Evidence
from sc_core.measure.gaussian import Floats
from sc_core.runtime.progress import Progress, silent
from sc_core.senses.edits import EXCLUDED, Keys
from sc_core.study.study import Study
from sc_core.word.aside import MARKS
from sc_core.word.spans import Span

_COLUMNS = ["period_number", "year", "document", "left", "word", "right"]
# Sets a document's metadata apart from the working columns, whose names it might have.
_METADATA = "metadata: "
SENSE_COLUMNS = ["sense", "likeliest sense", "confidence"]
_TAKEN_NAMES = {*_COLUMNS, "period", "about", *SENSE_COLUMNS, *MARKS}
# What stands in place of a sense's label.
UNCLEAR, LEFT_OUT = "unclear", "excluded"


@dataclass(frozen=True)
class WordUses:
    """A sample of a word's uses."""

    # Each period's name, and the word's number of uses in it, sampled or not.
    names: list[str]
    counts: list[int]
    # The columns of `use_table`, and `word_class` (-1 if it is unknown), and `unit`, which is alike
    # for uses that are not independent.
    table: pd.DataFrame
    # A row for each of the table's, at unit length.
    vectors: Floats

    @property
    def keys(self) -> Keys:
        return self.table["key"].to_numpy()

    def evidence(self, first: int, second: int) -> Evidence:
        a, b = (self.table["period_number"].eq(number).to_numpy() for number in (first, second))
        unit = self.table["unit"].to_numpy()
        return Evidence.of(self.vectors[a], self.vectors[b], unit[a], unit[b])

    def periods_with(self, least: int) -> list[int]:
        """Number the periods that have at least so many of these uses."""
        return np.flatnonzero(np.bincount(self.table["period_number"]) >= least).tolist()

    def without_excluded(self) -> "WordUses":
        return self._where(self.table["sense"].ne(EXCLUDED))

    def clear(self) -> "WordUses":
        return self._where(self.table["clear"])

    def _where(self, kept: "pd.Series[bool]") -> "WordUses":
        return replace(self, table=self.table[kept], vectors=self.vectors[kept.to_numpy()])


def use_table(by_period: Iterable[tuple[int, Uses]]) -> pd.DataFrame:
    """Make a row for each use, from uses that come with their period's number.

    The columns are `period_number`, `year`, `document`, `left`, `word`, `right`, `key`, and the
    documents' metadata, which `for_people` names.
    """
    rows, keys, metadata = [], [np.empty(0, np.uint64)], [pd.DataFrame()]
    for number, uses in by_period:
        texts = zip(uses.documents(), uses.passages(), strict=True)
        rows += [(number, info.year, info.id, *passage.parts()) for info, passage in texts]
        keys.append(uses.keys)
        documents, places = np.unique(uses.document_numbers, return_inverse=True)
        known = [uses.corpus.metadata_of(document) for document in documents]
        metadata.append(pd.DataFrame(known, columns=uses.corpus.columns, dtype=str).iloc[places])
    table = pd.DataFrame(rows, columns=_COLUMNS).assign(key=np.concatenate(keys))
    table = table.astype({"period_number": int, "year": "Int64"} | dict.fromkeys(_COLUMNS[2:], str))
    return table.join(pd.concat(metadata, ignore_index=True).fillna("").add_prefix(_METADATA))


def for_people(
    table: pd.DataFrame, names: Sequence[str], labels: Sequence[str] = ()
) -> pd.DataFrame:
    """Name a table's periods, senses and metadata, and drop its working columns."""
    named = table[_COLUMNS[1:]].copy()
    named.insert(0, "period", table["period_number"].map(dict(enumerate(names))))
    if "sense" in table:
        likeliest = table["sense"].map(dict(enumerate(labels))).fillna(LEFT_OUT)
        is_kept = table["sense"].ne(EXCLUDED)
        named["sense"] = likeliest.mask(is_kept & ~table["clear"], UNCLEAR)
        named["likeliest sense"] = likeliest.where(is_kept, "")
        named["confidence"] = table["confidence"].where(is_kept).round(3)
    named = named.join(table.filter(MARKS))
    for column, values in table.items():
        name = column.removeprefix(_METADATA)
        if name != column and not _repeats(values, table):
            named[f"document {name}" if name in _TAKEN_NAMES else name] = values
    return named


def sampled(
    study: Study, spans: Sequence[Span], word: Query, size: int, progress: Progress = silent
) -> list[list[tuple[int, Uses]]]:
    """Count the uses in each part of each span, and draw that part's share of the span's sample."""
    sampler = study.sampler
    found = [[sampler.draw(part, word, size, progress) for part in span.parts] for span in spans]
    totals = [max(1, sum(drawn.distinct for drawn in parts)) for parts in found]
    return [
        [(count, uses[: -(-size * distinct // total)]) for count, distinct, uses, _ in parts]
        for parts, total in zip(found, totals, strict=True)
    ]


def read_uses(
    study: Study, word: Query, spans: Sequence[Span], size: int, progress: Progress
) -> WordUses:
    """Sample up to `size` uses from each span, and read them closely."""
    samples = sampled(study, spans, word, size, progress)
    by_period = [(number, uses) for number, parts in enumerate(samples) for _, uses in parts]
    parts = [part for span in spans for part in span.parts]
    unit = [
        units(study.periods, part, uses.spans[:, 0]) * len(parts) + place
        for place, (part, (_, uses)) in enumerate(zip(parts, by_period, strict=True))
    ]
    table = use_table(by_period).assign(unit=np.concatenate(unit))
    vectors: Floats = np.empty((0, 0))
    if len(table):
        vectors = study.close_reading.of_word(word, [uses for _, uses in by_period], progress)
        pairs = zip(parts, by_period, strict=True)
        table["word_class"] = np.concatenate([_classes(study, p, uses) for p, (_, uses) in pairs])
    counts = [sum(count for count, _ in parts) for parts in samples]
    return WordUses([span.name for span in spans], counts, table, vectors)


def _classes(study: Study, period: Period, uses: Uses) -> Classes:
    """Return the classes that the close reading gave, but run no other model for them."""
    tagger = study.close_reading.tagger
    if not (tagger.is_free and len(uses)):
        return np.full(len(uses), -1)
    return corrected(period, surroundings(uses), tagger.classes(uses))


def _repeats(values: "pd.Series[str]", table: pd.DataFrame) -> bool:
    """Tell whether a column of metadata is only the one that gave the id or the year."""
    is_usual = values.name in (f"{_METADATA}id", f"{_METADATA}year")
    shown = (table["document"], table["year"].astype(str).fillna(""))
    return is_usual and any(values.eq(each).all() for each in shown)
