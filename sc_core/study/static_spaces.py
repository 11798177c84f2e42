"""A study's two spaces of word vectors, trained or the user's own."""

from collections.abc import Sequence
from functools import partial

from sc_core.corpus.store import stamp
from sc_core.corpus.units import dealt
from sc_core.corpus.vocabulary import lemma_counts
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress
from sc_core.runtime.storage import digest
from sc_core.static.shared import SharedVectors, check_shared
from sc_core.static.text import Part, Text
from sc_core.static.training import train_each
from sc_core.static.word2vec import train_word2vec
from sc_core.static.word_vectors import WordVectors, cached, read_word_vectors, vector_file
from sc_core.study.static_methods import STATIC
from sc_core.study.study import Study

# With less text a period, most planted changes are missed; see docs/accuracy.md.
FEWEST_TOKENS = 200_000
# Raise this when the same text would give other vectors.
_SPACES_VERSION = 2
_USUAL_MIN_COUNT = 20


def aligned_pair(study: Study, method: str, progress: Progress) -> SharedVectors:
    spaces = _spaces(study, STATIC[method].training, progress)
    progress("Aligning the periods", 0, 0)
    return STATIC[method].align(SharedVectors.of(*spaces), study.settings.solver)


def trained_min_count(study: Study) -> int:
    return min(_USUAL_MIN_COUNT, study.settings.min_count)


def spaces_key(study: Study) -> str:
    """Equal for two studies that have the same word vectors."""
    sides = [period.fingerprint for period in study.periods]
    files = [stamp(str(vector_file(name))) for name in study.settings.vector_files]
    training = (trained_min_count(study), study.settings.seed, study.shuffle)
    return digest(_SPACES_VERSION, sides, files or training)


def _spaces(study: Study, training: str, progress: Progress) -> Sequence[WordVectors]:
    def make() -> Sequence[WordVectors]:
        if study.settings.vector_files:
            return _own(study, progress)
        texts = _texts(study)
        if training == "continued":
            first = _spaces(study, "word2vec", progress)[0]
            return [first, *train_each(partial(train_word2vec, start=first), texts[1:], progress)]
        if training == "word2gauss":
            from sc_core.static.word2gauss import train_word2gauss

            return train_each(train_word2gauss, texts, progress)
        return train_each(train_word2vec, texts, progress)

    if study.settings.vector_files and (training != "word2vec" or study.shuffle is not None):
        raise UserError("Your own word vectors serve geomm, procrustes and neighbours, unshuffled.")
    return cached(digest(spaces_key(study), training), make, progress)


def _own(study: Study, progress: Progress) -> list[WordVectors]:
    if len(study.settings.vector_files) != 2:
        raise UserError("Give a file of word vectors for each of the two periods.")
    progress("Reading word vectors", 0, 0)
    return [
        read_word_vectors(vector_file(name), lemma_counts(period).counts)
        for name, period in zip(study.settings.vector_files, study.periods, strict=True)
    ]


def _texts(study: Study) -> list[Text]:
    for period in study.periods:
        if period.distinct_token_count < FEWEST_TOKENS:
            raise UserError(
                f"{period.name} has {period.distinct_token_count:,} words, and word vectors are "
                f"noise below {FEWEST_TOKENS:,} a period; choose the method shift, which suits "
                "small corpora."
            )
    sides = [[Part(period.corpus, period.distinct_sentences)] for period in study.periods]
    if study.shuffle is not None:
        deal = list(
            zip(
                study.periods,
                dealt(study.periods, study.settings.seed + study.shuffle),
                strict=True,
            )
        )
        sides = [
            [Part(p.corpus, p.distinct_sentences & (to == side)) for p, to in deal]
            for side in (0, 1)
        ]
    texts = [Text(parts, trained_min_count(study), study.settings.seed) for parts in sides]
    check_shared(len(texts[0].counts.keys() & texts[1].counts.keys()))
    return texts
