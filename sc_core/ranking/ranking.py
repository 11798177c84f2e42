"""Which words changed most."""

from collections.abc import Iterable, Sequence

import pandas as pd

from sc_core.corpus.query import Query
from sc_core.methods.kinds import MEANING
from sc_core.methods.method import OnPartial
from sc_core.ranking.meanings import with_meanings
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress, silent
from sc_core.study.study import Study

FIRST_COLUMNS = ("word", "rank", "score", "uses_a", "uses_b")
KIND_COLUMNS = ("pos", "kind", "detail", "moved", "scored_a", "scored_b")


def rank(
    study: Study,
    words: Iterable[str] | None = None,
    progress: Progress = silent,
    on_partial: OnPartial | None = None,
) -> pd.DataFrame:
    """Rank words by how much they changed.

    With more than two periods, a word is ranked by the pair in which it differs most, and its
    p-value is multiplied by the number of pairs.

    Parameters
    ----------
    study
        The periods and the method.
    words
        By default, the corpus's own targets or else the vocabulary that the periods share.
    progress
        Is called with a stage's name, the work done and the total.
    on_partial
        Is given a two-period ranking so far, whenever it has grown or been refined.

    Returns
    -------
    pandas.DataFrame
        A row for each word, with the fields of `semchange rank --format json`. The most changed
        word is first. Words that could not be scored are last, with the reason in `note`.
    """
    return with_meanings(study, rank_scores(study, words, progress, on_partial), progress)


def rank_scores(
    study: Study,
    words: Iterable[str] | None = None,
    progress: Progress = silent,
    on_partial: OnPartial | None = None,
    also: Sequence[str] = (),
) -> pd.DataFrame:
    """Rank without `was` and `now`. The words in `also` stay, whatever their class or count."""
    listed, language = tuple(study.words([*study.words(words), *also])), study.settings.language
    keys = {Query.of(word).key_in(language) for word in also}
    is_vocabulary = words is None and not study.sampler.targets
    named = frozenset(
        w for w in listed if not is_vocabulary or Query.of(w).key_in(language) in keys
    )
    return study.memo.get(
        ("ranking", listed, named), lambda: _rank(study, listed, named, progress, on_partial)
    ).copy()


def _rank(
    study: Study,
    listed: Sequence[str],
    named: frozenset[str],
    progress: Progress,
    on_partial: OnPartial | None,
) -> pd.DataFrame:
    """Rank the listed words. Those not `named` stay only if they prove to be of the vocabulary."""

    def kept(pair: Study, scores: pd.DataFrame) -> pd.DataFrame:
        is_named = scores.index.isin(named)
        others = pair.method.in_vocabulary(pair.contrast, scores[~is_named], progress)
        return scores[is_named | scores.index.isin(others.index)]

    pairs = study.pairs
    if len(pairs) == 1:
        show = on_partial and (lambda scores: on_partial(_ranking(study, kept(study, scores))))
        scores = study.method.score(study.contrast, listed, progress, show)
        return _ranking(study, kept(study, scores))
    if study.settings.vector_files and "vectors_a" in study.method.settings:
        raise UserError("Your own word vectors cover two periods; compare only those.")
    tables = []
    for number, pair in enumerate(pairs, 1):

        def report(stage: str, done: float, total: float, number: int = number) -> None:
            progress(f"Pair {number} of {len(pairs)}. {stage}", done, total)

        tables.append(pair.method.score(pair.contrast, listed, report).assign(pair=pair.label))
    wanted = {word for pair, t in zip(pairs, tables, strict=True) for word in kept(pair, t).index}
    by_score = pd.concat(tables).sort_values("score", ascending=False, kind="stable")
    return _ranking(study, by_score[~by_score.index.duplicated() & by_score.index.isin(wanted)])


def rank_groups(
    study: Study,
    periods: Sequence[str],
    words: Iterable[str] | None = None,
    progress: Progress = silent,
) -> pd.DataFrame:
    """Rank words in these `periods` of a study's corpus, in place of its own. See `rank`."""
    return rank(study.with_settings(periods=periods), words, progress)


def summary(study: Study, ranking: pd.DataFrame) -> str:
    """Sum up a finished ranking in a sentence."""
    if (scored := ranking.dropna(subset="score")).empty:
        return "No word has enough uses in both periods."
    return study.method.baseline.summary(scored)


def ranks(scores: "pd.Series[float]") -> "pd.Series[int]":
    """Give the highest score rank 1, and equal scores one rank."""
    return scores.rank(ascending=False, method="min").astype("Int64")


def place_among(scores: "pd.Series[float]", word: str, score: float) -> tuple[int, int]:
    """Return the rank that a word takes among words scored alike, and how many they are with it."""
    others = scores.drop(word, errors="ignore").dropna()
    return int((others > score).sum()) + 1, len(others) + 1


def _ranking(study: Study, scores: pd.DataFrame) -> pd.DataFrame:
    baseline = study.method.baseline
    table = baseline.conclude(scores.reset_index(names="word"), len(study.pairs))
    table = table.assign(rank=ranks(table["score"])).sort_values(
        ["rank", "word"], ignore_index=True
    )
    pair, kinds = ["pair"] * (len(study.periods) > 2), []
    if study.sets_aside:
        # What else moved does not take a change of meaning out of its list.
        is_changed = baseline.stands_out(table)
        table["kind"] = table["elsewhere"].mask(is_changed, MEANING)
        kinds = list(KIND_COLUMNS)
    return table[[*FIRST_COLUMNS, *baseline.columns, *pair, *kinds, "flags", "note"]]
