"""Methods that compare word vectors, which they train on each period or read from files."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from sc_core.corpus.confounds import find_confounds
from sc_core.corpus.query import Query
from sc_core.corpus.search import lemma_of
from sc_core.corpus.vocabulary import is_content_word
from sc_core.measure.gaussian import Floats
from sc_core.methods.baselines import LikeFrequency
from sc_core.methods.contrast import Contrast
from sc_core.methods.method import Method, OnPartial
from sc_core.methods.word_vectors import trained_min_count, word2vec
from sc_core.runtime.progress import Progress
from sc_core.static.neighbours import FEWEST_WORDS_SEARCHED, nearest_rows, pool_size
from sc_core.static.scores import against_like_frequency, cosine_distance
from sc_core.static.shared import SharedVectors
from sc_core.static.word_vectors import WordVectors

if TYPE_CHECKING:
    import pandas as pd

# Flags need sentences, and reading them for every word would take longer than the scoring.
_WORDS_FLAGGED = 200
_USES_FOR_FLAGS = 50


class StaticMethod(Method):
    """A subclass needs a label, a help text and `align`."""

    baseline = LikeFrequency()
    settings: tuple[str, ...] = ("vectors_a", "vectors_b")
    peers = ("geomm", "procrustes")
    reads_uses = False
    first_view = "neighbours"
    shuffles_quickly = False

    def word_vectors(self, contrast: Contrast, progress: Progress) -> Sequence[WordVectors]:
        """Return each period's word vectors."""
        return word2vec(contrast, progress)

    @abstractmethod
    def align(self, shared: SharedVectors, contrast: Contrast) -> SharedVectors:
        """Put both periods' vectors into one space."""

    def distance(self, aligned: SharedVectors) -> Floats:
        """Measure how far each word has moved."""
        return cosine_distance(aligned)

    def aligned(self, contrast: Contrast, progress: Progress) -> SharedVectors:
        def make() -> SharedVectors:
            shared = SharedVectors.of(*self.word_vectors(contrast, progress))
            progress("Aligning the periods", 0, 0)
            return self.align(shared, contrast)

        return contrast.memo.get(self.label, make)

    def nearest_words(
        self, contrast: Contrast, words: Sequence[str], count: int, progress: Progress
    ) -> list[tuple[list[str], ...]]:
        """List for each scored word its nearest content words in each period."""
        aligned, language = self.aligned(contrast, progress), contrast.periods[0].corpus.language
        places = {word: row for row, word in enumerate(aligned.words)}
        rows = [places[vector_name(contrast, word, places)] for word in words]
        frequent = aligned.words[: max(pool_size(aligned), FEWEST_WORDS_SEARCHED)]
        pool = [places[word] for word in frequent if is_content_word(word, language)]
        by_period = (nearest_rows(each, rows, pool, count) for each in (aligned.a, aligned.b))
        named = ([[aligned.words[n] for n in near] for near in each] for each in by_period)
        return list(zip(*named, strict=True))

    def score(
        self,
        contrast: Contrast,
        words: Sequence[str],
        progress: Progress,
        on_partial: OnPartial | None = None,
    ) -> "pd.DataFrame":
        import pandas as pd

        aligned = self.aligned(contrast, progress)
        raw, shared = self.distance(aligned), set(aligned.words)
        known = pd.DataFrame({"score": against_like_frequency(raw), "raw": raw}, aligned.words)
        table = known.reindex([vector_name(contrast, w, shared) for w in words]).set_axis(
            list(words)
        )
        flagged = {
            word: find_confounds(
                contrast.periods, contrast.sampler.sure_sample(word, _USES_FOR_FLAGS).uses
            )
            for word in table["score"].dropna().nlargest(_WORDS_FLAGGED).index
        }
        a, b = ([period.count(word) for word in words] for period in contrast.periods)
        unscored = table["score"].isna().items()
        notes = [why_no_vector(contrast, word) if lacks else "" for word, lacks in unscored]
        flags = [flagged.get(word, "") for word in words]
        return table.assign(uses_a=a, uses_b=b, flags=flags, note=notes, final=True)


def vector_name(contrast: Contrast, word: str | Query, shared: Collection[str]) -> str:
    """Find the word under which a vector is kept. That is a lemma, so cells gives cell."""
    name = Query.of(word).key
    lemmas = (lemma_of(period.corpus, name) for period in contrast.periods)
    return name if name in shared else next((each for each in lemmas if each in shared), name)


def why_no_vector(contrast: Contrast, word: str | Query) -> str:
    if contrast.parameters.vector_files:
        return "It is missing from a file of word vectors, or its vector there is all zeros."
    least = trained_min_count(contrast)
    found = (period.distinct(period.uses(word)) for period in contrast.periods)
    if min(map(len, found)) >= least:
        return "Only single lemmas have word vectors; choose the method shift for this one."
    problem = contrast.sampler.sure_sample(Query.of(word).text, 1).problem
    return problem or f"Too few uses: a word vector needs {least} in each period."
