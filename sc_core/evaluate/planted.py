"""A benchmark for any corpus: plant changes in one half of it, and see which a method finds."""

import json
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from sc_core.corpus.filters import Filter, Where
from sc_core.corpus.period import Period, whole
from sc_core.corpus.source import Source
from sc_core.corpus.store import forget_indexes, open_corpus
from sc_core.corpus.vocabulary import shared_vocabulary
from sc_core.ranking.ranking import rank_scores
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress, silent
from sc_core.study.study import Study

RATES = (0.2, 0.4, 0.6, 0.8, 1.0)
TOP = 50
_WORDS_A_RATE = 10
# Donors and targets are drawn from this many of the most frequent content words.
_FREQUENT = 500
_FEWEST_USES = 40

Replacements = dict[int, list[tuple[int, int, str]]]


@dataclass(frozen=True)
class Planted:
    """A corpus in two groups. In the second, each target also stands where its donor stood."""

    source: Source
    # `word` (the target), `donor`, and `rate`: the share of the donor's uses that it took.
    changes: pd.DataFrame
    # The targets, and then the other frequent words that were left alone.
    candidates: list[str]


@contextmanager
def plant(
    source: Source | str,
    seed: int = 0,
    rates: Sequence[float] = RATES,
    progress: Progress = silent,
    where: Where | Filter = None,
) -> Iterator[Planted]:
    """Split a corpus into random halves, and make some words change in one of them.

    Parameters
    ----------
    source
        A path or a `Source`.
    seed
        Decides the halves and the words.
    rates
        For each of these shares, ten words take over so much of another word's uses.
    progress
        Is called with a stage's name, the work done and the total.
    where
        A filter for the documents, as in `Study`.

    Yields
    ------
    Planted
        For `recovery`. Its text is deleted at the end of the `with` block.
    """
    corpus, where = open_corpus(source, "", progress), Filter.of(where)
    where.check([corpus])
    text, rng = whole(corpus, "the corpus", where), np.random.default_rng(seed)
    frequent = shared_vocabulary((text, text), _FEWEST_USES)[:_FREQUENT]
    count = len(rates) * _WORDS_A_RATE
    if len(frequent) < 4 * count:
        raise UserError(
            f"Planting changes needs {4 * count} content words with {_FEWEST_USES} uses, and this "
            f"corpus has {len(frequent)}; choose a larger one."
        )
    progress("Planting changes", 0, 0)
    # Neighbours in frequency are paired, so a rate means about the same for every target.
    pairs = rng.permuted(rng.permutation(np.arange(len(frequent) // 2 * 2).reshape(-1, 2)), axis=1)
    changes = pd.DataFrame(np.array(frequent)[pairs[:count]], columns=["word", "donor"])
    changes["rate"] = np.repeat(rates, _WORDS_A_RATE)
    half = rng.permutation(np.arange(text.stretches[-1] + 1) % 2)[text.stretches]
    others = [frequent[place] for place in pairs[count:].T.ravel()]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "planted.jsonl"
        with path.open("w") as file:
            for record in _records(text, half, _replacements(text, half, changes, rng)):
                print(json.dumps(record), file=file)
        try:
            copy = Source(str(path), "text", language=text.corpus.language)
            yield Planted(copy, changes, [*changes["word"], *others])
        finally:
            forget_indexes(str(path))


def recovery(
    planted: Planted,
    methods: Sequence[str],
    candidates: int | None = None,
    progress: Progress = silent,
    **settings: Any,
) -> pd.DataFrame:
    """Count how many planted changes each method finds.

    Parameters
    ----------
    planted
        From `plant`.
    methods
        Their names.
    candidates
        Rank only so many frequent words, and not the whole vocabulary.
    progress, **settings
        As for `Study`.

    Returns
    -------
    pandas.DataFrame
        The table of `semchange planted`: a row for each method, and one for frequency alone.
    """
    if candidates is not None and candidates < 2 * TOP:
        raise UserError(f"Rank at least {2 * TOP} candidates.")
    study = Study(planted.source, progress=progress, **{**settings, "method": methods[0]})
    if study.settings.vector_files:
        raise UserError("Your own word vectors have never seen the planted text; leave them out.")
    donors = set(planted.changes["donor"])
    words = planted.candidates[:candidates] if candidates else study.words()
    words = [word for word in words if word not in donors]
    rows = {}
    for method in methods:
        table = rank_scores(study.with_method(method), words, progress).set_index("word")
        rows[method] = _found(table["score"], planted.changes)
    growth = np.abs(np.log((table["uses_b"] + 1) / (table["uses_a"] + 1)))
    rows["frequency"] = _found(growth, planted.changes)
    return pd.DataFrame(rows).T.astype({"words": int}).reset_index(names="method")


def _found(scores: "pd.Series[float]", changes: pd.DataFrame) -> dict[str, float]:
    """An unscored target counts as missed, and a tie counts against the target."""
    order = scores.dropna().to_frame("score").assign(hit=lambda t: t.index.isin(changes["word"]))
    hits = order.sort_values(["score", "hit"], ascending=[False, True])["hit"]
    precision = hits.cumsum() / np.arange(1, len(hits) + 1)
    in_top = changes["word"].isin(hits.index[:TOP]).groupby(changes["rate"]).mean()
    return {
        "words": len(hits),
        f"precision_at_{TOP}": hits[:TOP].mean(),
        "average_precision": precision[hits].sum() / len(changes),
        **{f"found_at_{round(100 * rate)}": share for rate, share in in_top.items()},
    }


def _replacements(
    text: Period, half: Any, changes: pd.DataFrame, rng: np.random.Generator
) -> Replacements:
    replacements: Replacements = defaultdict(list)
    for target, donor, rate in changes.itertuples(index=False):
        spans = text.distinct(text.uses(donor)).spans
        later = rng.permutation(spans[half[spans[:, 0]] == 1])
        for sentence, start, end in later[: round(rate * len(later))].tolist():
            replacements[sentence].append((start, end, target))
    return replacements


def _records(text: Period, half: Any, replacements: Replacements) -> Iterator[dict[str, str]]:
    def edited(number: int) -> str:
        sentence = text.corpus.sentences[number]
        # One form can be a use of two donors.
        places = {(start, end): word for start, end, word in replacements.get(number, ())}
        for (start, end), word in sorted(places.items(), reverse=True):
            initial = word[0].upper() if sentence[start].isupper() else word[0]
            sentence = sentence[:start] + initial + word[1:] + sentence[end:]
        return sentence

    numbers = np.flatnonzero(text.distinct_sentences).tolist()
    for stretch, members in groupby(numbers, key=text.stretches.__getitem__):
        sentences = list(members)
        yield {
            "id": f"stretch {stretch}",
            "group": ("original", "planted")[half[sentences[0]]],
            "text": "\n\n".join(map(edited, sentences)),
        }
