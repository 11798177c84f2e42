"""Keyword in context, for all of a word's uses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from sc_core.corpus.document import Passage
from sc_core.corpus.drawing import confirmed
from sc_core.corpus.index import value_key
from sc_core.corpus.language import fold
from sc_core.corpus.lookalikes import spelling_variants
from sc_core.corpus.query import Query
from sc_core.corpus.tokens import words_in
from sc_core.corpus.uses import Uses
from sc_core.runtime.errors import UserError, listing
from sc_core.runtime.progress import Progress, silent
from sc_core.senses.edits import EXCLUDED, among
from sc_core.study.study import Study
from sc_core.word.aside import marks
from sc_core.word.story import Story
from sc_core.word.uses import UNCLEAR, for_people, use_table

MOST_A_PERIOD = 50_000
_SENTENCES_AROUND = 3
_CHARACTERS_SORTED_ON = 40


class LineChoice(NamedTuple):
    """Which lines to show, in which order. All but `lassoed` are options of `semchange word`."""

    # "year", "left" or "right". With none, the lines are in the order of the corpus.
    sort: str = ""
    # A period's name, and a sense's label.
    only_period: str = ""
    sense: str = ""
    # Whether each line gets its sense, as it does anyway if one is chosen.
    by_sense: bool = False
    # The keys of the only uses to show.
    lassoed: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Concordance:
    """A word's uses in their sentences."""

    # Each period's name and its uses.
    names: Sequence[str]
    uses: list[Uses]
    # The columns of `use_table`, and perhaps of `Labelled`.
    # A row's label is its place among all `uses`.
    lines: pd.DataFrame
    # Whether a period has more than `MOST_A_PERIOD`, so that only a sample is here.
    is_cut: bool
    sense_labels: Sequence[str] = ()

    @cached_property
    def table(self) -> pd.DataFrame:
        """Return the table of `semchange word --show concordance`."""
        return for_people(self.lines, self.names, self.sense_labels)

    def with_senses(self, story: Story, progress: Progress = silent) -> "Concordance":
        """Give every line its sense and its `MARKS`. The model reads every use for this."""
        vectors = story.study.close_reading.of_word(Query.of(story.word), self.uses, progress)
        senses = story.labeller.label(self.lines["key"].to_numpy(), vectors)._asdict()
        marked = marks(story.study, Query.of(story.word), self.uses, progress)
        return replace(self, lines=self.lines.assign(**senses, **marked), sense_labels=story.labels)

    def chosen(self, choice: LineChoice) -> "Concordance":
        lines = self.lines
        if choice.only_period:
            lines = lines[
                lines["period_number"] == place_of(choice.only_period, self.names, "period")
            ]
        if choice.sense:
            number = place_of(choice.sense, [*self.sense_labels, UNCLEAR], "sense")
            shown = lines["sense"].where(lines["clear"], len(self.sense_labels))
            lines = lines[shown.eq(number) & lines["sense"].ne(EXCLUDED)]
        if choice.lassoed:
            lines = lines[among(lines["key"].to_numpy(), choice.lassoed)]
        return replace(self, lines=_in_order(lines, choice.sort) if choice.sort else lines)

    def wider(self, row: int) -> Passage:
        """Set the use that has this row label among the sentences around it in its document."""
        period = int(self.lines.at[row, "period_number"])
        uses = self.uses[period]
        number, start, end = uses.spans[row - sum(map(len, self.uses[:period]))].tolist()
        texts, document = uses.corpus.sentences, uses.corpus.sentence_document
        around = range(
            max(0, number - _SENTENCES_AROUND), min(len(texts), number + _SENTENCES_AROUND + 1)
        )
        shown = [n for n in around if document[n] == document[number]]
        lead = sum(len(texts[n]) + 1 for n in shown if n < number)
        return Passage(" ".join(texts[n] for n in shown), lead + start, lead + end)


def concordance(
    study: Study, word: str | Query, periods: Sequence[str] = (), progress: Progress = silent
) -> Concordance:
    """Find every use of a word, up to 50,000 in each period.

    The model is run only for a word class, or for a form that the word shares with another.

    Parameters
    ----------
    study, word
        The periods, and the word as it would be typed.
    periods
        Other periods of the same corpus, in place of the study's.
    progress
        Is called with a stage's name, the work done and the total.

    Returns
    -------
    Concordance
        Its `table` has `period`, `year`, `document`, `left`, `word`, `right`, and then the
        documents' metadata.
    """
    study, query = study.with_periods(periods), Query.of(word)
    every, seed = [period.candidates(query) for period in study.periods], study.settings.seed
    is_cut = max(len(found.uses) for found in every) > MOST_A_PERIOD
    if is_cut:
        every = [f.where(np.sort(f.uses.sampled_rows(MOST_A_PERIOD, seed))) for f in every]
    kept = [confirmed(found, study.tagger, progress) for found in every]
    if not any(kept) and any(found.uses for found in every):
        raise UserError(
            f"“{query.text}” occurs only in another word class, or as a form of another word; "
            "put it in straight quotation marks to see every use of that form."
        )
    if not any(kept):
        where, variants = " or ".join(study.names), spelling_variants(study.periods, query)
        advice = f"try {' or '.join(variants)}" if variants else "try another spelling"
        raise UserError(f"“{query.text}” does not occur in {where}; {advice}.")
    return Concordance(study.names, kept, use_table(enumerate(kept)), is_cut)


def place_of(wanted: str, names: Sequence[str], kind: str) -> int:
    if wanted in names:
        return names.index(wanted)
    # A range of years is named with a dash, and typed with a hyphen.
    key, *keys = (value_key(name).replace("–", "-") for name in (wanted, *names))
    # A label may be given without the phrase in brackets that ends it.
    beginnings = [name.partition(" (")[0] for name in keys]
    if key not in keys and beginnings.count(key) == 1:
        return beginnings.index(key)
    if key not in keys:
        raise UserError(
            f"There is no {kind} “{wanted}”; there are {listing([f'“{n}”' for n in names])}."
        )
    return keys.index(key)


def _in_order(lines: pd.DataFrame, order: str) -> pd.DataFrame:
    """Sort a context by the word next to the keyword, then by the one beyond it, and so on."""
    if order == "year":
        return lines.sort_values(["period_number", "year"], kind="stable")
    if order == "left":
        words = (words_in(t[-_CHARACTERS_SORTED_ON:])[::-1] for t in lines["left"].tolist())
    else:
        words = (words_in(t[:_CHARACTERS_SORTED_ON]) for t in lines["right"].tolist())
    keys = np.array([fold(" ".join(context)) for context in words], np.dtypes.StringDType())
    return lines.iloc[np.argsort(keys, kind="stable")]
