"""How long work reports where it is."""

import time
from collections.abc import Callable
from contextvars import ContextVar

# Called with the stage's name, the work done, and the total (0 where that is unknown).
Progress = Callable[[str, float, float], None]


def silent(stage: str, done: float, total: float) -> None:
    """Report to nobody."""


class Meter:
    """A `Progress` that keeps the latest report and estimates the time left in its stage."""

    def __init__(self) -> None:
        self.stage = "Starting"
        self.fraction = 0.0
        # How many uses' vectors the work has stored, and so would not read again.
        self.uses_kept = 0
        self._since = (time.monotonic(), 0.0)
        self._seconds_left: float | None = None

    def __call__(self, stage: str, done: float, total: float) -> None:
        now, fraction = time.monotonic(), min(done / total, 1.0) if total else 0.0
        if stage != self.stage or fraction < self.fraction:
            self._since, self._seconds_left = (now, fraction), None
        started, from_fraction = self._since
        if fraction > from_fraction and now - started > 1:
            self._seconds_left = (now - started) * (1 - fraction) / (fraction - from_fraction)
        self.stage, self.fraction = stage, fraction

    def __str__(self) -> str:
        left = self._seconds_left
        if left is None:
            return f"{self.stage}…"
        return f"{self.stage}: {self.fraction:.0%}, {about_so_long(left)} left"


# The meter of the job that runs in this thread.
current_meter: ContextVar[Meter | None] = ContextVar("meter", default=None)


def count_kept(uses: int) -> None:
    """Tell this thread's meter that the vectors of so many more uses are stored."""
    if meter := current_meter.get():
        meter.uses_kept += uses


def about_so_long(seconds: float) -> str:
    return f"about {seconds / 60:.0f} min" if seconds > 90 else f"about {max(seconds, 1):.0f} s"
