"""Two periods' word vectors: trained, or read from the user's files, and then cached."""

from collections.abc import Callable, Sequence

from sc_core.corpus.units import sentences_by_period
from sc_core.corpus.vocabulary import lemma_counts
from sc_core.methods.contrast import Contrast
from sc_core.runtime.errors import UserError
from sc_core.runtime.keys import cache_key
from sc_core.runtime.progress import Progress
from sc_core.runtime.storage import file_stamps
from sc_core.static.shared import check_shared
from sc_core.static.text import Part, Text
from sc_core.static.training import train_each
from sc_core.static.word2vec import train_word2vec
from sc_core.static.word_vectors import WordVectors, cached, read_word_vectors, vector_file

# With less text a period, most planted changes are missed; see docs/accuracy.md.
FEWEST_TOKENS = 200_000
_USUAL_MIN_COUNT = 20


def word2vec(contrast: Contrast, progress: Progress) -> list[WordVectors]:
    """Return the user's own word vectors if there are any, and else train word2vec."""
    names = contrast.parameters.vector_files
    if not names or contrast.shuffle is not None:
        return trained(
            "word2vec",
            lambda texts: train_each(train_word2vec, texts, progress),
            contrast,
            progress,
        )
    if len(names) != 2:
        raise UserError("Give a file of word vectors for each of the two periods.")
    files = [vector_file(name) for name in names]

    def read() -> list[WordVectors]:
        progress("Reading word vectors", 0, 0)
        counts = (lemma_counts(period).counts for period in contrast.periods)
        return list(map(read_word_vectors, files, counts))

    return cached(cache_key("word vectors", contrast.periods, file_stamps(files)), read, progress)


def trained(
    name: str,
    train: Callable[[list[Text]], Sequence[WordVectors]],
    contrast: Contrast,
    progress: Progress,
) -> list[WordVectors]:
    """Train on the two periods' texts, unless the training of this name has been done."""
    if contrast.parameters.vector_files:
        raise UserError("Your own word vectors serve geomm, procrustes and neighbours, unshuffled.")
    inputs = (contrast.periods, trained_min_count(contrast), contrast.sampler.seed)
    key = cache_key("word vectors", name, inputs, contrast.shuffle)
    return cached(key, lambda: train(_texts(contrast)), progress)


def trained_min_count(contrast: Contrast) -> int:
    return min(_USUAL_MIN_COUNT, contrast.parameters.min_count)


def _texts(contrast: Contrast) -> list[Text]:
    periods, seed = contrast.periods, contrast.sampler.seed
    for period in periods:
        if period.distinct_token_count < FEWEST_TOKENS:
            raise UserError(
                f"{period.name} has {period.distinct_token_count:,} words, and word vectors are "
                f"noise below {FEWEST_TOKENS:,} a period; choose the method shift, which suits "
                "small corpora."
            )
    texts, shuffle = [], None if contrast.shuffle is None else seed + contrast.shuffle
    for marks in sentences_by_period(periods, shuffle):
        parts = [Part(p.corpus, kept) for p, kept in zip(periods, marks, strict=True) if kept.any()]
        texts.append(Text(parts, trained_min_count(contrast), seed))
    check_shared(len(texts[0].counts.keys() & texts[1].counts.keys()))
    return texts
