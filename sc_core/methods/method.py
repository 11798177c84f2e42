"""What every method has: a way to score, its columns, its citations and its abilities."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from sc_core.corpus.sampling import Sampler
from sc_core.corpus.uses import Uses
from sc_core.corpus.vocabulary import shared_vocabulary
from sc_core.embed.space import SenseSpace
from sc_core.measure.gaussian import Floats
from sc_core.methods.baselines import NO_BASELINE, Baseline
from sc_core.methods.contrast import ALL_USES, Contrast, Parameters
from sc_core.runtime.progress import Progress

if TYPE_CHECKING:
    import pandas as pd

# Is given a table that is not finished, whenever it has grown or been refined.
OnPartial = Callable[["pd.DataFrame"], object]


class Method(ABC):
    """Subclass `ContextualMethod` or `StaticMethod`, which bring caching, flags and progress."""

    label: str
    # Completes the sentence "This method is ..." or "This method ...".
    help: str
    citations: tuple[str, ...] = ()
    # What its scores are set against, which decides a ranking's other columns and its summary.
    baseline: Baseline = NO_BASELINE
    # Raise this when the same vectors would give a word another score.
    version = 1

    # The settings that its scores depend on, besides those that choose the words.
    settings: tuple[str, ...]
    # How it has the model read a use, where that is not the usual way.
    preferred_recipe: Mapping[str, Any] = {}
    # The methods to set beside it unless the user picks others.
    peers: tuple[str, ...]

    # Whether a language model reads single uses for it, which can then be compared too.
    reads_uses: bool
    # The view of a word that shows what it saw.
    first_view: str
    # Whether it can be run on shuffled periods without training anything again.
    shuffles_quickly: bool
    # Why it cannot be run on shuffled periods at all, if so.
    why_no_shuffle = ""
    # What a reader of its scores must know.
    caveats: tuple[str, ...] = ()

    @abstractmethod
    def score(
        self,
        contrast: Contrast,
        words: Sequence[str],
        progress: Progress,
        on_partial: OnPartial | None = None,
    ) -> "pd.DataFrame":
        """Score words in two periods, each without regard to the others.

        The result is indexed by word. It has `score`, what the baseline needs, `uses_a`, `uses_b`,
        `flags`, `note` (why there is no score) and `final` (false for a first look).
        """

    def vocabulary(self, sampler: Sampler, min_count: int) -> list[str]:
        """List the words to score when the user names none. No model is run for this."""
        return shared_vocabulary(sampler.periods, min_count)

    def in_vocabulary(
        self, contrast: Contrast, scores: "pd.DataFrame", progress: Progress
    ) -> "pd.DataFrame":
        """Drop those of `vocabulary` that turned out not to be frequent content words."""
        return scores

    def sets_aside(self, parameters: Parameters) -> bool:
        """Tell whether it scores the plain uses of one word class, and not all uses."""
        return "uses" in self.settings and parameters.uses != ALL_USES

    def vectors(self, space: SenseSpace, samples: Sequence[Uses], progress: Progress) -> Floats:
        """Return single uses' vectors as this method sees them, or else as senses are found."""
        return space.vectors(samples, progress)
