"""Several methods' rankings side by side."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from sc_core.ranking.ranking import ranks
from sc_core.runtime.errors import UserError

_LISTED = 10


@dataclass(frozen=True)
class Agreement:
    methods: list[str]
    # For the words that all methods scored: `word`, a rank under each method, `consensus`
    # (the rank of their mean), and `spread` (the worst less the best). Best consensus first.
    table: pd.DataFrame

    @property
    def correlations(self) -> pd.DataFrame:
        return self.table[self.methods].astype(float).corr("spearman")

    @property
    def agreed(self) -> pd.DataFrame:
        """Pick the words whose worst rank is best."""
        worst = self.table[self.methods].max(axis=1).sort_values(kind="stable")
        return self.table.loc[worst.index[: self._listed]]

    @property
    def disputed(self) -> pd.DataFrame:
        return self.table.sort_values("spread", ascending=False, kind="stable")[: self._listed]

    @property
    def _listed(self) -> int:
        return min(_LISTED, max(1, len(self.table) // 3))


def agreement(rankings: Mapping[str, pd.DataFrame]) -> Agreement:
    """Set several methods' rankings side by side.

    Parameters
    ----------
    rankings
        Tables from `rank`, by their methods' names.

    Returns
    -------
    Agreement
        Its `table` is that of `semchange compare`. It also has `correlations`, the words on which
        all methods are `agreed`, and those that are `disputed`.
    """
    scores = pd.DataFrame({name: t.set_index("word")["score"] for name, t in rankings.items()})
    if len(scores.dropna()) < 2:
        raise UserError("These methods have scored fewer than two words in common.")
    places = scores.dropna().apply(ranks)
    spread = places.max(axis=1) - places.min(axis=1)
    table = places.assign(consensus=ranks(-places.mean(axis=1)), spread=spread)
    table = table.reset_index(names="word").sort_values(["consensus", "word"], ignore_index=True)
    return Agreement(list(rankings), table)
