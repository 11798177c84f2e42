"""Time-adapted models on disk: a record, and an ordinary model folder for each period."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from sc_core.corpus.period import Period
from sc_core.runtime.errors import UserError
from sc_core.runtime.paths import home, typed_path
from sc_core.runtime.storage import read_record

RECORD = "adaptation.json"
FEWEST_SENTENCES = 20
PERIOD_FOLDERS = ("first", "second")


class Variant(NamedTuple):
    label: str
    help: str
    has_token: bool
    has_attention: bool


VARIANTS = {
    "masking": Variant("Time masking", "a token names the period (Rosin et al. 2022)", True, False),
    "attention": Variant(
        "Temporal attention", "the period steers attention (Rosin and Radinsky 2022)", False, True
    ),
    "both": Variant("Both", "the two together", True, True),
}


@dataclass(frozen=True)
class Plan:
    """How a model is trained further on two periods.

    Parameters
    ----------
    variant
        How the model is told the period: "masking" (by a token), "attention" or "both".
    epochs
        How many passes are made over the sentences, from 1 to 100.
    sentences
        The most that are taken from each period; at least 20.
    rate
        The learning rate at its peak, between 0 and 1.
    """

    variant: str = "masking"
    epochs: int = 1
    sentences: int = 5000
    rate: float = 5e-5

    def __post_init__(self) -> None:
        if self.variant not in VARIANTS:
            raise UserError(f"The variant must be one of {', '.join(VARIANTS)}.")
        if not (
            1 <= self.epochs <= 100 and self.sentences >= FEWEST_SENTENCES and 0 < self.rate < 1
        ):
            raise UserError(
                f"Adapting needs 1 to 100 epochs, at least {FEWEST_SENTENCES} sentences, "
                "and a learning rate between 0 and 1."
            )


@dataclass(frozen=True)
class Adapted:
    folder: Path
    base: str
    variant: str
    # The periods that it was trained on. Either their names or their texts must be the study's.
    names: list[str]
    fingerprints: list[str]
    # The seed with which documents were shuffled between the periods, if it is a baseline.
    shuffle: int | None
    # After each step of training.
    losses: list[float]
    # The share of held-out sentences whose period it tells.
    period_accuracy: float

    @property
    def period_folders(self) -> list[str]:
        return [str(self.folder / name) for name in PERIOD_FOLDERS]

    @property
    def loss_range(self) -> tuple[float, float]:
        """Return the mean loss over the first tenth of the steps, and over the last."""
        tenth = max(1, len(self.losses) // 10)
        return fmean(self.losses[:tenth]), fmean(self.losses[-tenth:])

    def fits(self, periods: Sequence[Period]) -> bool:
        """Tell whether these periods have the names or the texts of those that it learned."""
        same_names = self.names == [period.name for period in periods]
        return same_names or self.fingerprints == [period.text_fingerprint for period in periods]


def user_models() -> Path:
    return home() / "models"


def find_adapted(model: str) -> Adapted | None:
    """Find an adapted model by its name among the user's models, or by its folder."""
    names = [field.name for field in fields(Adapted)][1:]
    for folder in (user_models() / model, typed_path(model)) if model else ():
        if record := read_record(folder / RECORD, *names):
            return Adapted(folder.absolute(), *(record[name] for name in names))
    return None


def all_adapted() -> list[Adapted]:
    """List the user's adapted models, the newest first."""
    records = sorted(user_models().glob(f"[!.]*/{RECORD}"), key=lambda path: -path.stat().st_mtime)
    return list(filter(None, (find_adapted(str(record.parent)) for record in records)))
