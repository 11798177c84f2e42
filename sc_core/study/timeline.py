"""A word through many periods: its frequency, its senses' shares, and when it changed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
import pandas as pd

from sc_core.measure.change_point import ChangePoint, change_point
from sc_core.measure.gaussian import Floats
from sc_core.measure.projection import project
from sc_core.measure.shift import Typical, measure_shift, observed_parts, score
from sc_core.measure.significance import LEVEL
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress, silent
from sc_core.study.slices import through_time
from sc_core.study.story import Story, counted, sense_shares
from sc_core.study.study import Study
from sc_core.study.word_uses import WordUses, read_uses

# Many periods share the work that two would have.
USES_A_PERIOD = 40


@dataclass(frozen=True)
class Timeline:
    # The table also has `sense`, and `x` and `y` on axes that all periods share.
    uses: WordUses
    # A row a period: `period`, `uses`, `per_million`, and from the first, `distance` and `chance`.
    # One with too few uses has no distance.
    periods: pd.DataFrame
    # As in a story.
    shares: pd.DataFrame
    # The distance between each two periods, or NaN.
    distances: Floats
    change: ChangePoint

    @property
    def verdict(self) -> str:
        after, names = self.change.period, self.uses.names
        before = self.shares["side"][self.shares["side"] < after].max()
        where, p = f"between {names[before]} and {names[after]}", f"p = {self.change.p_value:.1g}"
        if self.change.p_value < LEVEL:
            return f"The likeliest point of change is {where} ({p})."
        return f"No point of change stands out from chance; the best cut is {where} ({p})."


def word_timeline(
    study: Study, story: Story, periods: Sequence[str] = (), progress: Progress = silent
) -> Timeline:
    """Uses that the story has not seen take the nearest of its senses."""
    if study.adapted:
        raise UserError(
            "An adapted model knows two periods only; choose a plain one for a timeline."
        )
    slices, settings = through_time(study, periods), study.settings
    size = settings.max_uses if len(periods) > 2 else min(settings.max_uses, USES_A_PERIOD)
    least, too_few = (
        min(settings.min_uses, size),
        f"Fewer than two periods have {settings.min_uses} uses of it.",
    )
    uses = read_uses(study, story.word, slices, size, progress)
    if len(uses.sides_with(least)) < 2:
        raise UserError(too_few)
    senses = story.assign(uses.table["key"].to_numpy(), uses.vectors)
    uses = counted(replace(uses, table=uses.table.assign(sense=senses)))
    if len(filled := uses.sides_with(least)) < 2:
        raise UserError(too_few)
    tokens = np.array(
        [sum(period.token_count for period in own.periods) or np.nan for own in slices]
    )
    table = pd.DataFrame({"period": uses.names, "uses": uses.counts})
    table = table.assign(per_million=1e6 * table["uses"] / tokens, distance=np.nan, chance=np.nan)
    rng = study.rng(story.word)
    table.loc[filled[0], "distance"] = 0
    for side in filled[1:]:
        shift = measure_shift(uses.evidence(filled[0], side), Typical(), rng)
        table.loc[side, ["distance", "chance"]] = max(shift.score, 0), max(shift.chance, 0)
    distances = np.full((len(slices), len(slices)), np.nan)
    distances[filled, filled] = 0
    for a, b in combinations(filled, 2):
        distances[a, b] = distances[b, a] = max(
            score(observed_parts(uses.evidence(a, b)), 0).item(), 0
        )
    x, y = project(uses.vectors, "pca", settings.seed).T
    return Timeline(
        replace(uses, table=uses.table.assign(x=x, y=y)),
        table,
        sense_shares(uses, len(story.senses), least),
        distances,
        _change(uses, filled, rng),
    )


def _change(uses: WordUses, filled: list[int], rng: np.random.Generator) -> ChangePoint:
    own = uses.table["side"].isin(filled).to_numpy()
    _, first, unit = np.unique(uses.table["unit"][own], return_index=True, return_inverse=True)
    return change_point(uses.vectors[own], unit, uses.table["side"].to_numpy()[own][first], rng)
