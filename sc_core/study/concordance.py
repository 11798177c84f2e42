"""Keyword in context, for all of a word's uses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from sc_core.corpus.language import fold
from sc_core.corpus.tokens import WORD
from sc_core.corpus.uses import Passage, Uses
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress, silent
from sc_core.study.slices import compared
from sc_core.study.story import Story
from sc_core.study.study import Study
from sc_core.study.word_uses import sense_vectors, use_table

MOST_A_PERIOD = 50_000
ORDERS = {"text": "Year and text", "left": "Left context", "right": "Right context"}
_SENTENCES_AROUND = 3
_CHARACTERS_SORTED_ON = 40


@dataclass(frozen=True)
class Concordance:
    names: list[str]
    uses: list[Uses]
    # The columns of `use_table`. A row's label is its place among all of `uses`.
    table: pd.DataFrame
    # Whether a period has more than `MOST_A_PERIOD`, and so only a sample is here.
    is_cut: bool

    def with_senses(self, study: Study, story: Story, progress: Progress = silent) -> "Concordance":
        """The model reads every use for this."""
        vectors = sense_vectors(study, self.uses, progress)
        senses = story.assign(self.table["key"].to_numpy(), vectors)
        return replace(self, table=self.table.assign(sense=senses))

    def wider(self, row: int) -> Passage:
        """The use among the sentences around it in its document."""
        side = int(self.table["side"].iloc[row])
        uses = self.uses[side]
        number, start, end = uses.spans[row - sum(map(len, self.uses[:side]))].tolist()
        texts, document = uses.corpus.sentences, uses.corpus.sentence_document
        around = range(
            max(0, number - _SENTENCES_AROUND), min(len(texts), number + _SENTENCES_AROUND + 1)
        )
        own = [n for n in around if document[n] == document[number]]
        lead = sum(len(texts[n]) + 1 for n in own if n < number)
        return Passage(" ".join(texts[n] for n in own), lead + start, lead + end)


def concordance(study: Study, word: str, periods: Sequence[str] = ()) -> Concordance:
    slices = compared(study, periods)
    every = [own.periods[0].uses(word) for own in slices]
    if not any(every):
        where = " or ".join(own.name for own in slices)
        raise UserError(f"“{word}” does not occur in {where}; try another spelling.")
    seed = study.settings.seed
    uses = [own.sample(MOST_A_PERIOD, seed) if len(own) > MOST_A_PERIOD else own for own in every]
    is_cut = max(map(len, every)) > MOST_A_PERIOD
    return Concordance([own.name for own in slices], uses, use_table(enumerate(uses)), is_cut)


def in_order(table: pd.DataFrame, order: str) -> pd.DataFrame:
    """A context sorts by the word next to the keyword, then by the one beyond, and so on."""
    if order == "text":
        return table.sort_values(["side", "year"], kind="stable")
    if order == "left":
        words = (WORD.findall(t[-_CHARACTERS_SORTED_ON:])[::-1] for t in table["left"].tolist())
    else:
        words = (WORD.findall(t[:_CHARACTERS_SORTED_ON]) for t in table["right"].tolist())
    keys = np.array([fold(" ".join(own)) for own in words], np.dtypes.StringDType())
    return table.iloc[np.argsort(keys, kind="stable")]
