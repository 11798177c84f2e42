"""Progress and notices, on standard error."""

import sys
import time

from sc_core.runtime.progress import Meter


class Reporter(Meter):
    """One line that updates on a terminal, a few lines in a log."""

    def __init__(self) -> None:
        super().__init__()
        self._live = sys.stderr.isatty()
        self._shown = time.monotonic()

    def __call__(self, stage: str, done: float, total: float) -> None:
        super().__call__(stage, done, total)
        if time.monotonic() - self._shown > (0.2 if self._live else 15):
            self._shown = time.monotonic()
            print(
                f"\r{self!s:<79}" if self._live else self,
                end="" if self._live else "\n",
                file=sys.stderr,
            )

    def clear(self) -> None:
        if self._live:
            print(f"\r{'':<79}\r", end="", file=sys.stderr)

    def notice(self, text: str) -> None:
        self.clear()
        print(" ".join(text.split()), file=sys.stderr)
