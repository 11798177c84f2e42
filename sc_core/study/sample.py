"""The uses that stand for a word in a study."""

from dataclasses import dataclass, replace

from sc_core.corpus.uses import Uses


@dataclass(frozen=True)
class Sample:
    word: str
    # All the word's uses in each period, sampled or not.
    counts: tuple[int, int]
    uses: tuple[Uses, Uses]
    # Why the word cannot be scored; empty if it can.
    problem: str

    def first(self, size: int) -> "Sample":
        """A smaller sample, as uniform as this one."""
        return replace(self, uses=(self.uses[0][:size], self.uses[1][:size]))
