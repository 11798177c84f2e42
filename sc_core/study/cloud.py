"""A word's sampled uses as points in a plane, each tied to its sentence."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sc_core.measure.gaussian import Floats
from sc_core.measure.projection import project
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress, silent
from sc_core.senses.edits import among
from sc_core.study.figures import method_vectors
from sc_core.study.study import Study
from sc_core.study.word_uses import use_table


@dataclass(frozen=True)
class Cloud:
    names: tuple[str, str]
    # The columns of `use_table`, with `x` and `y`.
    uses: pd.DataFrame
    # Each period's mean vector, projected together with the uses; shape (2, 2).
    means: Floats


def word_cloud(
    study: Study,
    word: str,
    projection: str,
    progress: Progress = silent,
    without: Collection[int] = (),
) -> Cloud:
    """`without` holds the keys of uses to leave out."""
    sample = study.sample(word)
    if sample.problem:
        raise UserError(sample.problem)
    vectors = np.concatenate(method_vectors(study, study.settings.method, word, progress))
    uses = use_table(enumerate(sample.uses))
    kept = ~among(uses["key"].to_numpy(), without)
    uses, vectors = uses[kept], vectors[kept]
    if np.bincount(uses["side"], minlength=2).min() < 2:
        raise UserError("Nearly all of a period's uses are excluded; undo that under Senses.")
    progress("Drawing the cloud", 0, 0)
    means = [vectors[uses["side"] == side].mean(axis=0) for side in (0, 1)]
    points = project(np.vstack([vectors, *means]), projection, study.settings.seed)
    return Cloud(study.names, uses.assign(x=points[:-2, 0], y=points[:-2, 1]), points[-2:])
