"""Hiding some of a ranking's rows."""

from typing import NamedTuple

import pandas as pd

from sc_core.corpus.confounds import CONFOUNDS
from sc_core.corpus.language import fold
from sc_core.corpus.query import Query
from sc_core.corpus.vocabulary import common_words
from sc_core.methods.kinds import MEANING
from sc_core.runtime.errors import UserError


class RowFilter(NamedTuple):
    """The fields are the options of `semchange rank`, and the dashboard's URL parameters."""

    search: str = ""
    # Uses in each period.
    at_least: int = 0
    # With commas between them.
    hide_flags: str = ""
    hide_stop_words: bool = False
    kind: str = ""

    def apply(self, ranking: pd.DataFrame, language: str) -> pd.DataFrame:
        """Return the rows that stay, with their ranks and verdicts as they were."""
        words = ranking["word"].map(fold)
        keep = words.str.contains(Query.of(self.search).key, regex=False)
        keep &= ~words.isin(common_words(language) if self.hide_stop_words else ())
        keep &= ranking[["uses_a", "uses_b"]].min(axis=1) >= self.at_least
        for flag in filter(None, map(str.strip, self.hide_flags.lower().split(","))):
            if flag not in CONFOUNDS:
                raise UserError(f"There is no flag {flag}; there are {', '.join(CONFOUNDS)}.")
            keep &= ~ranking["flags"].str.contains(flag, regex=False)
        return of_kind(ranking[keep], self.kind) if self.kind else ranking[keep]


def of_kind(ranking: pd.DataFrame, kind: str) -> pd.DataFrame:
    """List the words of one of `KINDS`. Except for meaning, those that moved most come first."""
    if "kind" not in ranking:
        raise UserError("Only shift and mixture give kinds, and only for plain uses.")
    rows = ranking[ranking["kind"].eq(kind)]
    return rows if kind == MEANING else rows.sort_values("moved", ascending=False, kind="stable")
