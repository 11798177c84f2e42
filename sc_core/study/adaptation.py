"""Adapting a study's model to the study's two periods."""

import re
import shutil
import tempfile
import threading
from collections.abc import Callable
from dataclasses import astuple
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from sc_core.corpus.language import modernise
from sc_core.corpus.units import sentences_by_period
from sc_core.corpus.uses import seeded_places
from sc_core.embed import models
from sc_core.embed.adapted import (
    FEWEST_SENTENCES,
    PERIOD_FOLDERS,
    RECORD,
    VARIANTS,
    Adapted,
    Plan,
    all_adapted,
    find_adapted,
    user_models,
)
from sc_core.embed.backends.network import one_load_at_a_time
from sc_core.runtime.errors import UserError
from sc_core.runtime.keys import cache_key
from sc_core.runtime.paths import cache_folder
from sc_core.runtime.progress import Progress, silent
from sc_core.runtime.storage import prune, write_record
from sc_core.study.study import Study

if TYPE_CHECKING:
    from sc_core.embed.training.trainer import Training

# The best of Aida and Bollegala (2023), given a model adapted by time masking.
PAPERS_BEST = {"method": "sibling", "layers": "last", "covariance": "full", "metric": "chebyshev"}

_MAX_CHECKPOINT_BYTES = 8_000_000_000
# Training uses every core, and PyTorch's one random generator.
_one_at_a_time = threading.Lock()


def free_name(study: Study, plan: Plan, name: str = "") -> str:
    """Check a name for an adapted model, or else make one from the model and the periods."""
    parts = [Path(study.settings.model).name, plan.variant, *study.names]
    usual = "-".join(parts + ["shuffled"] * (study.shuffle is not None))
    name = name or re.sub(r"[\W_]+", "-", usual.lower())[-80:].strip("-")
    if not re.fullmatch(r"\w[\w.-]{0,99}", name):
        raise UserError("A model's name is up to 100 letters, digits, dots and dashes.")
    if models.canonical_name(name) in models.MODELS or (user_models() / name).exists():
        raise UserError(f"There is already a model named {name}; choose another name.")
    return name


def adapted_for(study: Study) -> list[Adapted]:
    """List the user's models that were adapted to this study's periods, the newest first."""
    return [adapted for adapted in all_adapted() if adapted.fits(study.periods)]


def estimate(study: Study, plan: Plan, progress: Progress = silent) -> float:
    """Estimate the seconds that the whole training takes on this computer."""
    with _one_at_a_time:
        return _training(study, plan, progress).seconds_left()


def adapt(
    study: Study,
    plan: Plan,
    name: str = "",
    progress: Progress = silent,
    on_losses: Callable[[list[float]], None] | None = None,
) -> Adapted:
    """Train a study's model further on its two periods, or go on with a training that was stopped.

    Parameters
    ----------
    study
        A shuffled one gives the baseline: a model that learned periods which mean nothing.
    plan
        How the model is told the period, and how much it reads.
    name
        The result then serves as `Study(..., model=name)`. By default a name is made up.
    progress
        Is called with a stage's name, the work done and the total.
    on_losses
        Is given the loss of each step so far.

    Returns
    -------
    Adapted
        The model's `folder`, its `losses` and its `period_accuracy`.
    """
    folder = user_models() / free_name(study, plan, name)
    trained_on = (study.contrast.periods, study.shuffle, study.settings.seed)
    key = cache_key("training", trained_on, models.revision(study.settings.model), astuple(plan))
    checkpoint = cache_folder("training") / f"{key}.pt"
    progress("Waiting for other training to end", 0, 0)
    with _one_at_a_time:
        training = _training(study, plan, progress)
        training.resume(checkpoint)
        prune(checkpoint.parent, _MAX_CHECKPOINT_BYTES)

        def after_step() -> None:
            if on_losses:
                on_losses(list(training.losses))
            progress("Adapting the model", len(training.losses), len(training.steps))

        training.run(checkpoint, after_step)
        _keep(training, study, plan, folder)
    checkpoint.unlink(missing_ok=True)
    adapted = find_adapted(str(folder))
    assert adapted
    return adapted


def _training(study: Study, plan: Plan, progress: Progress) -> "Training":
    if study.traits.adapted:
        raise UserError("This model is adapted already; choose the model that it came from.")
    texts, folder = _sentences(study, plan.sentences), models.fetch(study.settings.model, progress)
    progress(f"Loading {study.settings.model}", 0, 0)
    variant = VARIANTS[plan.variant]
    with one_load_at_a_time:
        from sc_core.embed.training.trainer import Training

        return Training(folder, variant, texts, plan.epochs, plan.rate, study.settings.seed)


def _sentences(study: Study, most: int) -> list[list[str]]:
    """Take as many sentences of each period, so that neither is the better guess."""
    periods, seed = study.contrast.periods, study.settings.seed
    shuffle = None if study.shuffle is None else seed
    by_period: list[list[tuple[int, str]]] = [[], []]
    for chosen, marks in zip(by_period, sentences_by_period(periods, shuffle), strict=True):
        for period, numbers in zip(periods, map(np.flatnonzero, marks), strict=True):
            places = seeded_places(period.corpus.sentence_hash[numbers], seed)
            first = np.argsort(places)[:most]
            chosen += [(places[n], period.corpus.sentences[numbers[n]]) for n in first]
    count = min(most, *map(len, by_period))
    if count < FEWEST_SENTENCES:
        raise UserError(f"Adapting needs {FEWEST_SENTENCES} sentences in each period.")
    return [[modernise(text) for _, text in sorted(chosen)[:count]] for chosen in by_period]


def _keep(training: "Training", study: Study, plan: Plan, folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(prefix=".", dir=folder.parent))
    try:
        for period, name in enumerate(PERIOD_FOLDERS):
            training.model.save_for(period, draft / name)
        write_record(
            draft / RECORD,
            base=study.settings.model,
            variant=plan.variant,
            names=study.names,
            fingerprints=[period.text_fingerprint for period in study.periods],
            shuffle=None if study.shuffle is None else study.settings.seed,
            losses=[round(loss, 4) for loss in training.losses],
            period_accuracy=training.period_accuracy(),
        )
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
