"""Which words changed most."""

from collections.abc import Iterable, Sequence
from itertools import compress

import pandas as pd

from sc_core.corpus.confounds import CONFOUNDS
from sc_core.corpus.language import fold
from sc_core.corpus.vocabulary import common_words
from sc_core.measure.significance import q_values
from sc_core.runtime.progress import Progress, silent
from sc_core.study.figures import Partial, measure_words
from sc_core.study.methods import CONTEXTUAL
from sc_core.study.sample import Sample
from sc_core.study.static_scores import static_scores
from sc_core.study.study import Study
from sc_core.study.verdict import PROVISIONAL, verdicts

COLUMNS = (
    *("word", "rank", "score", "uses_a", "uses_b", "p_value", "q_value", "low", "high"),
    *("chance", "times_typical", "shuffled", "raw", "pair", "verdict", "flags", "note"),
)


def rank(
    study: Study,
    words: Iterable[str] | None = None,
    progress: Progress = silent,
    on_partial: Partial | None = None,
) -> pd.DataFrame:
    """A row a word: most changed first, then the unscored words with the reason in `note`.

    With no `words`, ranks the corpus's own targets or else the shared vocabulary.
    `on_partial` is given the ranking so far, whenever it has grown or been refined.
    """
    return concluded(
        measured(study, words, progress, on_partial and (lambda t: on_partial(concluded(t))))
    )


def measured(
    study: Study, words: Iterable[str] | None, progress: Progress, on_partial: Partial | None = None
) -> pd.DataFrame:
    """What is known of each word by itself."""
    if study.settings.is_static:
        table = static_scores(study, study.words(words), progress)
        return table.assign(flags=_flags(study, table))
    samples = [study.sample(word) for word in study.words(words)]
    show = on_partial and (lambda figures: on_partial(_table(study, samples, figures)))
    return _table(
        study, samples, measure_words(study, study.settings.method, samples, progress, show)
    )


def concluded(table: pd.DataFrame) -> pd.DataFrame:
    """Adds what depends on the other words: ranks, q-values and verdicts."""
    table = table.assign(rank=ranks(table["score"]))
    if "p_value" in table:
        tested = table["p_value"].dropna()
        table["q_value"] = pd.Series(q_values(tested.to_numpy()), tested.index)
        table["times_typical"] = table["size"] / table["typical_size"].where(lambda size: size > 0)
        table["verdict"] = verdicts(table).mask(table["final"].eq(False), PROVISIONAL)
    return table.sort_values(["rank", "word"], ignore_index=True).filter(COLUMNS)


def ranks(scores: "pd.Series[float]") -> "pd.Series[int]":
    """1 for the highest score; equal scores share a rank."""
    return scores.rank(ascending=False, method="min").astype("Int64")


def place_among(scores: "pd.Series[float]", word: str, score: float) -> tuple[int, int]:
    """The rank that a word takes among words scored alike, and how many they are with it."""
    others = scores.drop(word, errors="ignore").dropna()
    return int((others > score).sum()) + 1, len(others) + 1


def filter_ranking(
    ranking: pd.DataFrame,
    search: str = "",
    min_count: int = 0,
    without_flags: Sequence[str] = (),
    without_common_in: str | None = None,
) -> pd.DataFrame:
    """Some rows of a ranking, with their ranks kept. `without_common_in` is a language."""
    common = common_words(without_common_in) if without_common_in else frozenset()
    words = ranking["word"].map(fold)
    keep = words.str.contains(fold(search.strip()), regex=False) & ~words.isin(common)
    keep &= ranking[["uses_a", "uses_b"]].min(axis=1) >= min_count
    for flag in without_flags:
        keep &= ~ranking["flags"].str.contains(flag, regex=False)
    return ranking[keep]


def _table(study: Study, samples: Sequence[Sample], figures: pd.DataFrame) -> pd.DataFrame:
    known = set(figures.index)
    table = pd.DataFrame(
        [(s.word, *s.counts, s.problem) for s in samples if s.problem or s.word in known],
        columns=["word", "uses_a", "uses_b", "note"],
    )
    own = figures.reindex(table["word"]).set_axis(table.index)
    for column, figure in CONTEXTUAL[study.settings.method].columns(study.settings).items():
        # Shuffling uses is no null for a model that was told their periods.
        if column == "score" or not study.adapted:
            table[column] = own[figure]
    return table.assign(flags=_flags(study, own), final=own["final"])


def _flags(study: Study, figures: pd.DataFrame) -> list[str]:
    found = figures[list(CONFOUNDS)].eq(1)
    # Where a period is one text, that is said once and not for every word.
    found["one document"] &= all(period.document_count > 2 for period in study.periods)
    return [", ".join(compress(CONFOUNDS, row)) for row in found.to_numpy()]
