"""A word's sampled uses as points in a plane, each tied to its sentence."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sc_core.corpus.query import Query
from sc_core.measure.gaussian import Floats
from sc_core.measure.projection import project
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress, silent
from sc_core.senses.edits import among
from sc_core.study.study import Study
from sc_core.word.aside import marks
from sc_core.word.uses import use_table


@dataclass(frozen=True)
class Cloud:
    # The periods that are drawn: those with enough uses.
    names: Sequence[str]
    # The columns of `use_table`, with `x` and `y`, and `MARKS` if the score sets uses aside.
    uses: pd.DataFrame
    # Each period's mean vector, projected together with the uses; shape (periods, 2).
    means: Floats


def word_cloud(
    study: Study,
    word: str | Query,
    projection: str,
    progress: Progress = silent,
    without: Collection[int] = (),
) -> Cloud:
    """Project the uses as the study's method sees them, `without` those that have these keys."""
    sample = study.sample(word, progress)
    least = min(study.settings.min_uses, study.settings.max_uses)
    drawn = {
        n: uses for n, uses in zip(study.names, sample.uses, strict=True) if len(uses) >= least
    }
    if len(drawn) < 2:
        raise UserError(sample.problem)
    vectors = study.method.vectors(study.space, list(drawn.values()), progress)
    shown = [uses if len(uses) >= least else uses[:0] for uses in sample.uses]
    uses = use_table(enumerate(drawn.values())).assign(
        **marks(study, Query.of(word), shown, progress)
    )
    kept = ~among(uses["key"].to_numpy(), without)
    uses, vectors, count = uses[kept], vectors[kept], len(drawn)
    if np.bincount(uses["period_number"], minlength=count).min() < 2:
        raise UserError("Nearly all of a period's uses are excluded; undo that under Senses.")
    progress("Drawing the cloud", 0, 0)
    means = [vectors[uses["period_number"] == number].mean(axis=0) for number in range(count)]
    points = project(np.vstack([vectors, *means]), projection, study.settings.seed)
    x, y = points[:-count].T
    return Cloud(list(drawn), uses.assign(x=x, y=y), points[-count:])
