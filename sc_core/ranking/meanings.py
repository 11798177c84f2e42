"""What each ranked word meant in the first period and in the second, in other words."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from sc_core.corpus.classes import WordClass
from sc_core.corpus.query import Query
from sc_core.embed.near_words import Meaning, NearWords
from sc_core.methods.records import RecordCache
from sc_core.methods.static import StaticMethod
from sc_core.runtime.keys import cache_key
from sc_core.runtime.progress import Progress
from sc_core.study.study import Study

MEANING_COLUMNS = ("was", "now")
_WORDS = 2


def with_meanings(study: Study, ranking: pd.DataFrame, progress: Progress) -> pd.DataFrame:
    """Add `was` and `now` before a ranking's flags. They are empty for an unscored word."""
    found = pd.DataFrame("", ranking.index, list(MEANING_COLUMNS), dtype=str)
    # Shuffled periods have no meanings of their own.
    scored = ranking.dropna(subset="score")[: None if study.shuffle is None else 0]
    for label, rows in scored.groupby(scored.get("pair", np.zeros(len(scored)))):
        pair = study.pair_labelled(label) if "pair" in scored else study
        if isinstance(pair.method, StaticMethod):
            near = pair.method.nearest_words(pair.contrast, rows["word"].tolist(), _WORDS, progress)
            found.loc[rows.index] = [list(map(", ".join, both)) for both in near]
        else:
            found.loc[rows.index] = _of_uses(pair, rows, progress)
    return pd.concat([ranking.iloc[:, :-2], found, ranking.iloc[:, -2:]], axis=1)


def meanings_cache(pair: Study) -> RecordCache:
    return RecordCache(cache_key("was and now", pair.space))


def record_names(pair: Study, rows: pd.DataFrame) -> list[str]:
    """Name each scored word together with what picks out its uses."""
    return [f"{pair.contrast.with_choices(word)}\n{pos}" for word, pos in _with_classes(rows)]


def _with_classes(rows: pd.DataFrame) -> Iterator[tuple[str, str]]:
    return zip(rows["word"], rows.get("pos", [""] * len(rows)), strict=True)


def _of_uses(pair: Study, rows: pd.DataFrame, progress: Progress) -> list[list[str]]:
    from threadpoolctl import threadpool_limits

    cache, names = meanings_cache(pair), record_names(pair, rows)
    records, asked = cache.find(names), dict(zip(names, _with_classes(rows), strict=True))
    if missing := [name for name in names if name not in records]:
        near = NearWords(pair.periods, pair.space, pair.tagger, progress)
        with threadpool_limits(1, "blas"):
            for number, name in enumerate(missing):
                progress("Naming the changes", number, len(missing))
                lemmas = [spelling.lemma for spelling in Query.of(asked[name][0]).spellings]
                meanings = _meanings(pair, *asked[name], progress)
                named = (", ".join(near.of(meaning, lemmas, _WORDS)) for meaning in meanings)
                records[name] = dict(zip(MEANING_COLUMNS, named, strict=True))
        cache.put({name: records[name] for name in missing})
    return [[records[name][column] for column in MEANING_COLUMNS] for name in names]


def _meanings(pair: Study, word: str, pos: str, progress: Progress) -> Iterator[Meaning]:
    """Take the half of each period's scored uses that is least like the other period."""
    sample, word_class = pair.sample(word, progress), WordClass[pos] if pos else None
    by_period = list(sample.uses)
    if word_class is not None and not pair.sampler.is_given(word):
        found = pair.contrast.sorter(sample, progress).sorted
        by_period = [each.uses[each.plain(word_class)] or each.uses for each in found]
    vectors = np.split(pair.space.vectors(by_period, progress), [len(by_period[0])])
    for number, these in enumerate(vectors):
        lead = these @ (these.mean(axis=0) - vectors[1 - number].mean(axis=0))
        yield Meaning(these[lead >= np.median(lead)], word_class, [number])
