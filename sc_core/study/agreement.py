"""Several methods' rankings side by side."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from sc_core.runtime.errors import UserError
from sc_core.study.ranking import ranks
from sc_core.study.study import Study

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
        """The words whose worst rank is best."""
        worst = self.table[self.methods].max(axis=1).sort_values(kind="stable")
        return self.table.loc[worst.index[: self._listed]]

    @property
    def disputed(self) -> pd.DataFrame:
        return self.table.sort_values("spread", ascending=False, kind="stable")[: self._listed]

    @property
    def _listed(self) -> int:
        return min(_LISTED, max(1, len(self.table) // 3))


def under_method(study: Study, method: str) -> Study:
    """The study under another method, with that method's defaults.

    Sibling keeps the study's vectors, since the paper's own take the model much longer.
    """
    if method == study.settings.method:
        return study
    kept = ("layers", "context", "lens") if method == "sibling" else ()
    vectors = {name: getattr(study.settings, name) for name in kept}
    return study.with_settings(**vectors, method=method, metric=None, covariance=None)


def agreement(rankings: Mapping[str, pd.DataFrame]) -> Agreement:
    """From each method's ranking, by the method's name."""
    scores = pd.DataFrame({name: t.set_index("word")["score"] for name, t in rankings.items()})
    if len(scores.dropna()) < 2:
        raise UserError("These methods have scored fewer than two words in common.")
    own = scores.dropna().apply(ranks)
    table = own.assign(consensus=ranks(-own.mean(axis=1)), spread=own.max(axis=1) - own.min(axis=1))
    table = table.reset_index(names="word").sort_values(["consensus", "word"], ignore_index=True)
    return Agreement(list(rankings), table)
