"""The company that a word keeps in each period, by logDice."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sc_core.corpus.classes import CONTENT, WordClass
from sc_core.corpus.lemma_table import UNKNOWN_CLASS, lemma_table
from sc_core.corpus.period import Period
from sc_core.corpus.uses import Uses, places_around
from sc_core.corpus.vocabulary import is_content_word
from sc_core.runtime.errors import UserError
from sc_core.word.views import CLASSES, WIDEST_WINDOW

GAINED, LOST = "gained", "lost"
_LISTED, _FEWEST_TOGETHER = 30, 2
# A collocate is gained if it is so many times as common beside the word, and surely so.
_LEAST_RATIO, _LEVEL = 4, 0.01


class CompanyChoice(NamedTuple):
    """These are options of `semchange word --show collocates`."""

    # How many words on each side count, within the sentence.
    window: int = 5
    # One of `CLASSES`. With none, the collocates are all content words.
    word_class: str = ""


@dataclass(frozen=True)
class Company:
    periods: tuple[Period, ...]
    # The word's uses in each period.
    uses: list[Uses]
    choice: CompanyChoice

    def __post_init__(self) -> None:
        if not 1 <= self.choice.window <= WIDEST_WINDOW:
            raise UserError(f"The window must be from 1 to {WIDEST_WINDOW} words.")
        if self.choice.word_class not in ("", *CLASSES):
            raise UserError(f"The word class must be one of {', '.join(CLASSES)}.")

    @cached_property
    def table(self) -> pd.DataFrame:
        """List each period's strongest collocates. Gained and lost compare the first and last."""
        counted = [self._counted(number) for number in range(len(self.periods))]
        leading = [
            found[found["together"] >= _FEWEST_TOGETHER]
            .sort_values(["log_dice", "collocate"], ascending=[False, True])
            .head(_LISTED)
            for found in counted
        ]
        table = pd.concat(leading).reset_index()
        ends = [counted[n]["together"].reindex(table["collocate"], fill_value=0) for n in (0, -1)]
        table["status"] = _statuses(
            *(each.to_numpy() for each in ends), *map(len, self.uses[:1] + self.uses[-1:])
        )
        return table[["period", "collocate", "together", "uses", "log_dice", "status"]]

    def uses_beside(self, collocate: str, period_number: int) -> Uses:
        table, (rows, types) = (
            lemma_table(self.periods[period_number].corpus),
            self._around(period_number),
        )
        is_it = np.array([lemma == collocate for lemma in table.lemmas])[table.of_type[types]]
        return self.uses[period_number][np.unique(rows[is_it])]

    def _counted(self, number: int) -> pd.DataFrame:
        period, table = self.periods[number], lemma_table(self.periods[number].corpus)
        together = np.bincount(table.of_type[self._around(number)[1]], minlength=len(table.lemmas))
        found = np.flatnonzero(together)
        totals = table.summed(period.all_type_counts * self._is_wanted(period))[found]
        counted = pd.DataFrame(
            {
                "period": period.name,
                "together": together[found],
                "uses": totals,
                "log_dice": 14 + np.log2(2 * together[found] / (len(self.uses[number]) + totals)),
            },
            pd.Index([table.lemmas[each] for each in found], str, name="collocate"),
        )
        if self.choice.word_class == "any":
            return counted
        language = period.corpus.language
        return counted.loc[[word for word in counted.index if is_content_word(word, language)]]

    def _around(self, number: int) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
        """List the tokens in the uses' windows: whose window each is in, and its type."""
        uses, corpus = self.uses[number], self.periods[number].corpus
        sentences, window = uses.spans[:, 0], self.choice.window
        places = places_around(uses, window).reshape(len(uses), 2 * window)
        low, high = (corpus.token_edges[sentences + n][:, None] for n in (0, 1))
        rows, columns = np.nonzero((places >= low) & (places < high))
        types = corpus.token_type[places[rows, columns]]
        kept = self._is_wanted(self.periods[number])[types]
        return rows[kept], types[kept]

    def _is_wanted(self, period: Period) -> NDArray[np.bool_]:
        """Mark the types of the chosen class."""
        if self.choice.word_class in ("", "any"):
            return np.ones(len(period.corpus.forms), bool)
        classes = lemma_table(period.corpus).usual_classes
        if not np.isin(classes, CONTENT).any() and UNKNOWN_CLASS in classes:
            raise UserError(
                "In this language, collocates have a word class only in a tagged corpus."
            )
        return np.asarray(
            classes == next(c for c in WordClass if c.label == self.choice.word_class)
        )


def _statuses(a: NDArray[np.int64], b: NDArray[np.int64], uses_a: int, uses_b: int) -> list[str]:
    """Test each collocate's share of the two periods against the word's own, by the binomial."""
    from scipy.special import bdtr

    share = uses_a / max(uses_a + uses_b, 1)
    is_gained = (bdtr(a, a + b, share) < _LEVEL) & (b * uses_a >= _LEAST_RATIO * a * uses_b)
    is_lost = (bdtr(b, a + b, 1 - share) < _LEVEL) & (a * uses_b >= _LEAST_RATIO * b * uses_a)
    return list(np.select([is_gained, is_lost], [GAINED, LOST], "").tolist())
