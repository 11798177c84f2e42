"""Rebuilds the shipped vectors and measures in assets/demo. Run it with `make demo`."""

import os
import shutil
import tempfile

import numpy as np

from sc_core.corpus.index import hash_texts
from sc_core.corpus.query import Query
from sc_core.corpus.uses import Uses
from sc_core.embed import shipped
from sc_core.embed.cache import VectorCache
from sc_core.methods import METHODS
from sc_core.methods.contextual import ContextualMethod
from sc_core.ranking.ranking import rank
from sc_core.runtime.paths import cache_folder
from sc_core.study.study import Study
from sc_core.word.sense_names import with_substitutes
from sc_core.word.spans import through_time
from sc_core.word.story import word_story
from sc_core.word.timeline import USES_A_PERIOD
from sc_core.word.uses import sampled

# Clouds come for this many of the most changed words and, for contrast, of the least changed.
_TOP, _BOTTOM = 120, 20
_WITH_TIMELINES = 25


def demo_studies() -> list[Study]:
    return [Study("sotu"), Study("tutorial"), Study("tutorial", method="sibling")]


def words_with_vectors(study: Study) -> list[str]:
    ranked = rank(study)["word"].tolist()
    return list(dict.fromkeys(ranked[:_TOP] + ranked[-_BOTTOM:]))


def _timeline_uses(study: Study) -> list[Uses]:
    spans, seed = through_time(study), study.settings.seed
    words = map(Query.of, words_with_vectors(study)[:_WITH_TIMELINES])
    samples = (parts for word in words for parts in sampled(spans, word, USES_A_PERIOD, seed))
    return [uses for parts in samples for _, uses in parts]


def rebuild() -> None:
    shutil.rmtree(shipped.FOLDER, ignore_errors=True)
    # Written only at the end, so that nothing is computed from rounded vectors.
    wanted: dict[str, list[np.ndarray]] = {}
    of_vectors = set()
    for study in demo_studies():
        samples = [uses for word in words_with_vectors(study) for uses in study.sample(word).uses]
        samples += [*study.sampler.background(), *_timeline_uses(study)]
        study.space.source.prepare(samples)
        wanted.setdefault(study.space.source.key, []).extend(uses.keys for uses in samples)
        of_vectors.add(study.space.source.key)
        for method in METHODS.values():
            if isinstance(method, ContextualMethod):
                scored = method.measure_all(study.contrast, list(map(study.sample, study.words())))
                wanted[method.cache(study.contrast).name] = [hash_texts(list(scored.index))]
    for name, parts in wanted.items():
        keys = np.concatenate(parts)
        found = VectorCache(name).find(keys)
        dtype = np.float16 if name in of_vectors else np.float32
        shipped.write_shipped(name, keys, np.array([found[n] for n in range(len(keys))], dtype))
    # From the rounded vectors, which decide whose substitutes the dashboard asks for.
    for study in demo_studies():
        for word in words_with_vectors(study):
            with_substitutes(study, word_story(study, word))
    shutil.copytree(cache_folder("substitutes"), shipped.SUBSTITUTES)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty_home:
        os.environ["SEMCHANGE_HOME"] = empty_home
        rebuild()
