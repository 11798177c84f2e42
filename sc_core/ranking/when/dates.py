"""The table of dated changes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from sc_core.corpus.calendar import Calendar, calendar_of
from sc_core.corpus.labels import year_range
from sc_core.corpus.uses import Uses
from sc_core.corpus.vocabulary import possible_vocabulary
from sc_core.measure.significance import LEVEL, q_values
from sc_core.methods.baselines import CHANGED, NO_CLEAR_CHANGE, TYPICAL
from sc_core.methods.records import Record, RecordCache
from sc_core.ranking.when.dater import Dater
from sc_core.ranking.when.histories import Histories
from sc_core.runtime.errors import UserError
from sc_core.runtime.keys import cache_key
from sc_core.runtime.progress import Progress, silent
from sc_core.study.study import Study, WholeCorpus

COLUMNS = (
    *("word", "year", "low", "high", "score", "p_value", "q_value", "verdict", "shape"),
    *("was", "now", "pos", "date", "interval", "second_date", "second_interval", "sampled", "note"),
)
# For each use that a ranking wants in each of its two periods.
_LEAST_USES = 4


@dataclass(frozen=True)
class Dates:
    study: WholeCorpus
    calendar: Calendar
    # It has the `COLUMNS`, with the words that changed first.
    table: pd.DataFrame
    records: dict[str, Record]

    def within(self, years: str) -> pd.DataFrame:
        """Keep the words that changed in a range of years, or all words if none is given."""
        if not years:
            return self.table
        first, last = year_range(years)

        def is_within(word: str) -> bool:
            both = (self.records[word].get(name) for name in ("times", "second"))
            return any(first <= self.calendar.year(each[0]) <= last for each in both if each)

        return self.table[self.table["verdict"].eq(CHANGED) & self.table["word"].map(is_within)]

    def examples(self, word: str) -> list[Uses]:
        """Return telling uses from before a word's change, and from after it."""
        corpus = self.study.periods[0].corpus
        return [Uses(corpus, np.array(spans, np.int64)) for spans in self.records[word]["examples"]]

    def uses_in(self, word: str, span: int) -> Uses:
        """Return all the word's uses in one of the calendar's spans."""
        uses = self.study.periods[0].uses(word)
        times = self.calendar.times[uses.document_numbers]
        return uses[~np.isnan(times) & (self.calendar.span_of(times) == span)]


def when(
    study: Study,
    words: Iterable[str] | None = None,
    within: str = "",
    progress: Progress = silent,
) -> pd.DataFrame:
    """Date each word's change of meaning, over the whole of a corpus.

    Parameters
    ----------
    study
        Best a `WholeCorpus`. Any other study gives its first corpus, its filter and its model.
    words
        By default, every content word that is frequent enough.
    within
        A range of years, such as "1900-1950". Only the words that changed then are kept.
    progress
        Is called with a stage's name, the work done and the total.

    Returns
    -------
    pandas.DataFrame
        The table of `semchange when`.

    Examples
    --------
    >>> when(WholeCorpus("tutorial"), within="1900-1995")["word"].tolist()
    ['cell', 'gay']
    """
    return date_changes(study, words, progress).within(within)


def date_changes(study: Study, words: Iterable[str] | None, progress: Progress = silent) -> Dates:
    histories = Histories(whole := study.whole)
    listed = vocabulary(whole) if words is None else whole.words(words)
    cache, names = dates_cache(whole), {word: whole.contrast.with_choices(word) for word in listed}
    stored = cache.find(list(names.values()))
    if missing := [word for word in listed if names[word] not in stored]:
        from threadpoolctl import threadpool_limits

        samples, dater = list(map(histories.sample, missing)), Dater(histories, progress)
        histories.read(samples, progress)
        with threadpool_limits(1, "blas"):
            for number, (word, sample) in enumerate(zip(missing, samples, strict=True)):
                progress("Dating the changes", number, len(missing))
                stored[names[word]] = dater.record(word, histories.of(word, sample, progress))
        cache.put({names[word]: stored[names[word]] for word in missing})
    # Unasked, a name or a function word is left out without a note.
    records = {
        w: stored[names[w]] for w in listed if words is not None or "score" in stored[names[w]]
    }
    return Dates(whole, histories.calendar, _table(records, histories.calendar), records)


def told(row: "pd.Series[Any]") -> str:
    """Put a row of the table into words."""
    if pd.isna(row["score"]):
        return str(row["note"])
    if row["verdict"] == NO_CLEAR_CHANGE:
        return f"No clear change: no date stands out from chance (q = {row['q_value']:.2f})."
    meanings = f", from “{row['was']}” to “{row['now']}”" * bool(row["was"] and row["now"])
    again = f" It changed again around {row['second_date']} ({row['second_interval']})."
    return (
        f"{row['verdict']}: around {row['date']} ({row['interval']}){meanings}; {row['shape']}."
        + again * bool(row["second_date"])
    )


def caveats(study: WholeCorpus) -> list[str]:
    text = study.periods[0]
    undated, total = np.isnan(calendar_of(text).times[text.documents]).sum(), text.documents.sum()
    left_out = f"Left out for lack of a date: {undated:,} of {total:,} documents."
    return [*study.caveats, *text.corpus.report.doubts, *[left_out] * bool(10 * undated >= total)]


def vocabulary(study: WholeCorpus) -> list[str]:
    least = _LEAST_USES * study.settings.min_count
    if words := list(study.sampler.targets) or possible_vocabulary(study.periods, least):
        return words
    raise UserError(f"No content word has {least} uses; name the words to date.")


def dates_cache(study: WholeCorpus) -> RecordCache:
    return RecordCache(cache_key("when", study.space, study.sets_aside))


def _table(records: dict[str, Record], calendar: Calendar) -> pd.DataFrame:
    def spelled(times: list[int] | None) -> tuple[str, str]:
        time, low, high = map(calendar.spell, times) if times else ("", "", "")
        return time, low if low == high else f"{low} to {high}"

    def row(word: str, record: Record) -> Record:
        years = zip(
            ("year", "low", "high"), map(calendar.year, record.get("times", ())), strict=False
        )
        dates = (*spelled(record.get("times")), *spelled(record.get("second")))
        return {
            "word": word,
            **record,
            **dict(years),
            **dict(zip(COLUMNS[-6:], dates, strict=False)),
        }

    table = pd.DataFrame([row(*each) for each in records.items()], columns=[*COLUMNS, "threshold"])
    table = table.astype(dict.fromkeys(("score", "p_value", "q_value", "threshold"), float))
    scored = table["score"].notna()
    table.loc[scored, "q_value"] = q_values(table["p_value"][scored].to_numpy())
    is_sure, is_large = table["q_value"] < LEVEL, table["score"] >= table["threshold"]
    level = np.select([is_sure & is_large, is_sure, scored], [0, 1, 2], 3)
    table["verdict"] = np.array([CHANGED, TYPICAL, NO_CLEAR_CHANGE, ""])[level]
    table = table.iloc[np.lexsort((-table["score"].fillna(0), level))].reset_index(drop=True)
    texts = [*COLUMNS[8:-2], "note"]
    table[texts] = table[texts].astype(object).fillna("").astype(str)
    return table[list(COLUMNS)].astype(dict.fromkeys(("year", "low", "high", "sampled"), "Int64"))
