"""A word through many periods: its frequency, its senses' shares, and when it changed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
import pandas as pd

from sc_core.corpus.query import Query
from sc_core.measure.change_point import ChangePoint, change_point
from sc_core.measure.gaussian import Floats
from sc_core.measure.projection import project
from sc_core.measure.shift import Typical, measure_shift, observed_parts, score
from sc_core.measure.significance import LEVEL
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress, silent
from sc_core.senses.edits import among
from sc_core.study.study import Study
from sc_core.word.between import further_senses
from sc_core.word.spans import through_time
from sc_core.word.story import Story, sense_shares
from sc_core.word.uses import WordUses, read_uses

# Many periods share the work that two would have.
USES_A_PERIOD = 40
# A rare word is followed on so few, as otherwise nothing of it could be shown.
_FEWEST_USES = 2


@dataclass(frozen=True)
class Timeline:
    # The table also has the columns of `Labelled`, and `x` and `y` on axes that all periods share.
    uses: WordUses
    sense_labels: Sequence[str]
    # A row a period: `period`, `uses`, `per_million`, and from the first, `distance` and `chance`.
    # One with too few uses has no distance.
    periods: pd.DataFrame
    # As in a story.
    shares: pd.DataFrame
    # The distance between each two periods, or NaN.
    distances: Floats
    # None if fewer than two periods have enough uses.
    change: ChangePoint | None
    # With fewer uses than this, a period is a gap.
    least: int

    @property
    def verdict(self) -> str:
        if self.change is None:
            return f"No two periods have {self.least} uses, so no change can be dated."
        after, names = self.change.period, self.uses.names
        numbers = self.periods["distance"].dropna().index
        where = f"between {names[numbers[numbers < after].max()]} and {names[after]}"
        sureness = f"p = {self.change.p_value:.1g}"
        if self.change.p_value < LEVEL:
            return f"The likeliest point of change is {where} ({sureness})."
        return f"No point of change stands out from chance; the best cut is {where} ({sureness})."

    @property
    def share_grid(self) -> pd.DataFrame:
        """Lay the shares out with a row for each period's number and a column for each sense's."""
        grid = self.shares.pivot(index="period_number", columns="sense", values="share")
        return grid.reindex(columns=range(len(self.sense_labels)))

    @property
    def table(self) -> pd.DataFrame:
        """Return the table of `semchange word --show timeline`."""
        names = [f"share: {label}" for label in self.sense_labels]
        uses = self.uses.table
        unclear = (~uses["clear"]).groupby(uses["period_number"]).mean().rename("unclear")
        return self.periods.join(self.share_grid.set_axis(names, axis=1)).join(unclear)

    @property
    def distance_table(self) -> pd.DataFrame:
        """Return the table of `semchange word --show heat-map`."""
        grid = pd.DataFrame(self.distances, columns=[f"to {name}" for name in self.uses.names])
        return self.periods[["period"]].join(grid)


def word_timeline(
    study: Study, story: Story, periods: Sequence[str] = (), progress: Progress = silent
) -> Timeline:
    """Follow a word through round spans of years, or through a study's more than two periods.

    Parameters
    ----------
    study
        The corpus, its filter and the periods.
    story
        From `word_story`. Uses that it has not seen take the likeliest of its senses.
    periods
        Other periods of the same corpus, in place of the study's.
    progress
        Is called with a stage's name, the work done and the total.

    Returns
    -------
    Timeline
        Its `table` has a row for each period, and its `verdict` says when the word changed.
    """
    study, settings = study.with_periods(periods), story.study.settings
    spans, word = through_time(study), Query.of(story.word)
    size = settings.max_uses if len(study.periods) > 2 else min(settings.max_uses, USES_A_PERIOD)
    least = min(settings.min_uses, size)
    # The vectors must be in the story's space to take its senses.
    uses = read_uses(story.study, word, spans, size, progress)
    if uses.table.empty:
        raise UserError("None of its uses has a date.")
    table = uses.table.assign(**story.labeller.label(uses.keys, uses.vectors)._asdict())
    further = further_senses(story, uses)
    for number, rows in enumerate(further.values(), len(story.senses)):
        # What the linguist has placed or excluded stays so.
        free = rows & ~among(uses.keys, story.edits.excluded | story.labeller.placed)
        table.loc[free, ["sense", "confidence", "clear"]] = number, np.nan, True
    labels = [*story.labels, *further]
    # Distances are of meaning, and should not grow with a change of topic.
    vectors = story.study.close_reading.meaning_in(uses.vectors)
    uses = replace(uses, table=table, vectors=vectors).without_excluded()
    least = least if len(uses.periods_with(least)) > 1 else min(least, _FEWEST_USES)
    filled = uses.periods_with(least)
    tokens = np.array([sum(part.token_count for part in span.parts) or np.nan for span in spans])
    table = pd.DataFrame({"period": uses.names, "uses": uses.counts})
    table = table.assign(per_million=1e6 * table["uses"] / tokens, distance=np.nan, chance=np.nan)
    rng = study.sampler.rng(word)
    table.loc[filled[:1], "distance"] = 0
    for number in filled[1:]:
        shift = measure_shift(uses.evidence(filled[0], number), Typical(), rng)
        table.loc[number, ["distance", "chance"]] = max(shift.score, 0), max(shift.chance, 0)
    x, y = project(uses.vectors, "pca", settings.seed).T
    return Timeline(
        replace(uses, table=uses.table.assign(x=x, y=y)),
        labels,
        table,
        sense_shares(uses, len(labels), least),
        _distances(uses, filled),
        _change(uses, filled, rng) if len(filled) > 1 else None,
        least,
    )


def _distances(uses: WordUses, filled: list[int]) -> Floats:
    distances = np.full((len(uses.names), len(uses.names)), np.nan)
    distances[filled, filled] = 0
    for a, b in combinations(filled, 2):
        shift = score(observed_parts(uses.evidence(a, b)), 0).item()
        distances[a, b] = distances[b, a] = max(shift, 0)
    return distances


def _change(uses: WordUses, filled: list[int], rng: np.random.Generator) -> ChangePoint:
    periods = uses.table["period_number"].to_numpy()
    kept = np.isin(periods, filled)
    _, first, unit = np.unique(uses.table["unit"][kept], return_index=True, return_inverse=True)
    return change_point(uses.vectors[kept], unit, periods[kept][first], rng)
