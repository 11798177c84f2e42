"""Rebuilds the shipped vectors and measures in assets/demo. Run it with `make demo`."""

import os
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np

from sc_core.corpus.dictionary import dictionary_file, read_dictionary
from sc_core.corpus.document import Passage
from sc_core.corpus.passages import LoosePassages, Readable
from sc_core.corpus.query import Query
from sc_core.corpus.respelling import respelled
from sc_core.corpus.usual_phrases import usual_phrases
from sc_core.embed import shipped
from sc_core.embed.cache import VectorCache
from sc_core.methods import METHODS
from sc_core.methods.contextual import ContextualMethod
from sc_core.methods.contrast import ALL_USES
from sc_core.methods.kinds import KINDS, MEANING
from sc_core.methods.records import RecordCache
from sc_core.ranking.meanings import meanings_cache, record_names
from sc_core.ranking.ranking import rank, rank_scores
from sc_core.ranking.row_filter import of_kind
from sc_core.ranking.when.dates import date_changes, dates_cache, vocabulary
from sc_core.runtime.progress import silent
from sc_core.study.study import Study
from sc_core.word.own_senses import passages_of
from sc_core.word.sense_names import near_words, sense_meanings
from sc_core.word.spans import through_time
from sc_core.word.story import word_story
from sc_core.word.timeline import USES_A_PERIOD
from sc_core.word.uses import sampled

# Clouds come for this many of the most changed words and, for contrast, of the least changed.
_TOP, _BOTTOM = 120, 20
_OF_A_KIND = 10
_WITH_TIMELINES = 25


def demo_studies() -> list[Study]:
    study = partial(Study, large_model="off")
    return [study("sotu"), study("tutorial"), study("tutorial", method="sibling")]


def words_with_vectors(study: Study) -> list[str]:
    table = rank_scores(study)
    ranked = table.dropna(subset="score")["word"].tolist()
    kinds = [kind for kind in KINDS if kind != MEANING and study.sets_aside]
    others = [w for k in kinds for w in of_kind(table, k)["word"][:_OF_A_KIND]]
    return list(dict.fromkeys(ranked[:_TOP] + others + ranked[-_BOTTOM:]))


def _to_ship(study: Study) -> Iterator[tuple[str, list[Readable]]]:
    """Have the model read what is shipped, and yield it with the name of each cache that has it."""
    words, spans = list(map(Query.of, words_with_vectors(study))), through_time(study)
    found = [period.candidates(word) for word in words for period in study.periods]
    found += [p.candidates(w) for w in words[:_WITH_TIMELINES] for s in spans for p in s.parts]
    doubtful = [each.uses[each.is_doubtful] for each in found]
    study.tagger.prepare(doubtful)
    shown = [uses for word in words for uses in study.sample(word).uses]
    in_clouds = [*shown, *study.sampler.background()]
    study.contrast.read(in_clouds, silent)
    yield study.space.source.key, [*in_clouds]
    yield study.tagger.cache.name, [*in_clouds, *doubtful]

    by_word = {word: list(study.sample(word).uses) for word in words}
    for word in words[:_WITH_TIMELINES]:
        by_word[word] += [
            u for parts in sampled(study, spans, word, USES_A_PERIOD) for _, u in parts
        ]
    reading, phrases = study.close_reading, usual_phrases(study.periods).phrases
    closely: list[Readable] = [*reading.ordinary.background()]
    for word, samples in by_word.items():
        closely += [*samples, respelled(samples, word)[0][-1]]
    if study.sources[0].path == "tutorial":
        closely.append(LoosePassages(_tutorial_dictionary()))
    reading.prepare(closely)
    reading.meaning.source.prepare([phrases])
    yield from ((part.space.source.key, closely) for part in reading.parts)
    yield reading.meaning.source.key, [phrases]
    yield reading.tagger.cache.name, [*closely, phrases]


def _tutorial_dictionary() -> list[Passage]:
    listed = read_dictionary(dictionary_file("tutorial"), "en").items()
    texts = (passages_of(word, entry) for word, entries in listed for entry in entries)
    return [passage for pair in texts for group in pair for passage in group]


def rebuild() -> None:
    shutil.rmtree(shipped.FOLDER, ignore_errors=True)
    # Written only at the end, so that nothing is computed from rounded vectors.
    arrays: dict[str, list[Readable]] = defaultdict(list)
    records: dict[str, list[str]] = {}
    for study in demo_studies():
        for name, samples in _to_ship(study):
            arrays[name] += samples
        contrasts = (study.contrast, study.contrast.on_all_uses)
        for method, contrast in product(METHODS.values(), contrasts):
            if isinstance(method, ContextualMethod):
                method.measure_all(contrast, study.words())
                records[method.cache(contrast).key] = study.words()
        for other in _with_other_methods(study):
            scored = rank(other).dropna(subset="score")
            records.setdefault(meanings_cache(other).key, []).extend(record_names(other, scored))
        whole = study.whole
        date_changes(whole, None)
        records[dates_cache(whole).key] = vocabulary(whole)
    _ship_vectors(arrays)
    for key, names in records.items():
        RecordCache(key).ship(names)
    # From the rounded vectors, which decide whose contexts the dashboard asks for.
    masked: dict[str, list[Readable]] = defaultdict(list)
    for study in demo_studies():
        stories = (word_story(study, word) for word in words_with_vectors(study))
        meanings = [meaning for story in stories for meaning in sense_meanings(story) if meaning]
        (near := near_words(study)).prepare(meanings, silent)
        assert near.masked
        masked[near.masked.key] += [LoosePassages(meaning.contexts) for meaning in meanings]
    _ship_vectors(masked)


def _ship_vectors(by_cache: dict[str, list[Readable]]) -> None:
    for name, samples in by_cache.items():
        keys = np.concatenate([sample.keys for sample in samples])
        found = VectorCache(name).find(keys)
        shipped.write_shipped(name, keys, np.array([found[n] for n in range(len(keys))]))


def _with_other_methods(study: Study) -> list[Study]:
    """List the studies that the sidebar reaches from this one without another reading."""
    methods = ("mixture", "sibling")
    return [study, *map(study.with_method, methods), study.with_settings(uses=ALL_USES)]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty_home:
        os.environ["SEMCHANGE_HOME"] = empty_home
        rebuild()
