"""Results in plain words."""

import numpy as np
import pandas as pd

from sc_core.embed.lens import shipped_poolings
from sc_core.measure.significance import LEVEL
from sc_core.study.study import Study

# Between two genres nearly every word differs a little, so a change must also stand out.
_TIMES_TYPICAL = 2
_STANDS_OUT = 3

CHANGED = "Changed"
PROVISIONAL = "Still reading"
VERDICTS = {
    CHANGED: f"more than chance, and at least {_TIMES_TYPICAL} times a typical word's change",
    "Typical difference": "more than chance, but not far beyond what most words show here",
    "No clear change": "chance could explain it",
    "Too few documents": "it occurs in too few documents for any change to be told from chance",
}


def verdicts(table: pd.DataFrame) -> pd.Series:
    """From a ranking's `q_value`, `least_p`, `size` and `typical_size`."""
    sure = table["q_value"] < LEVEL
    large = table["size"] >= _TIMES_TYPICAL * table["typical_size"]
    cases = [sure & large, sure, table["least_p"] < LEVEL, table["score"].notna()]
    return pd.Series(np.select(cases, list(VERDICTS), ""), table.index)


def summary(ranking: pd.DataFrame) -> str:
    """A finished ranking in a sentence."""
    scored = ranking.dropna(subset="score")
    if scored.empty:
        return "No word has enough uses in both periods."
    if "verdict" in scored:
        changed, sure = scored["verdict"].eq(CHANGED).sum(), scored["q_value"].lt(LEVEL).sum()
        return (
            f"Of {len(scored):,} words, {sure:,} differ by more than chance, "
            f"and {changed:,} of those by at least {_TIMES_TYPICAL} times a typical word's change."
        )
    if "raw" in scored:
        return (
            f"Of {len(scored):,} words, {scored['score'].gt(_STANDS_OUT).sum():,} score above "
            f"{_STANDS_OUT}: far more moved than words of like frequency. That is no test against "
            "chance, which alone puts a few in 100 there."
        )
    if "shuffled" not in scored:
        return f"These {len(scored):,} words are in order of score, with no test against chance."
    if len(scored) < 5 or min(scored[column].nunique() for column in ("score", "shuffled")) < 2:
        return "A score shows change only as far as it exceeds the word's shuffled score."
    alike = scored["score"].rank().corr(scored["shuffled"].rank())
    return (
        f"With the periods shuffled, the order of these {len(scored):,} words correlates "
        f"{alike:.2f} with this one; the nearer to 1, the less it says about change."
    )


def caveats(study: Study) -> list[str]:
    """What a reader of this study's scores must know."""
    settings, notes = study.settings, []
    if settings.is_static:
        return []
    if study.adapted:
        notes.append(
            "This model was trained with the periods shuffled: its scores show chance alone."
            if study.adapted.shuffle is not None
            else "This model is told each use's period, so every word differs somewhat. Only the "
            "order means something, and only a model adapted to shuffled periods shows chance."
        )
    elif settings.method != "sibling" and not study.has_documents:
        notes.append(
            "A period has too few documents to test against, so stretches of text stand in for "
            "them. A verdict then says that these particular texts differ; it cannot say that "
            "their periods do, since author or topic would show the same way."
        )
    if study.lacks_lens:
        fitted = ", ".join(shipped_poolings(settings.model))
        notes.append(
            f"There is no sense lens for {settings.model} with layers {settings.layers}, so topic, "
            "grammar and style count as much as meaning, and scores agree less with people. "
            + (f"Layers {fitted} have one." if fitted else "The command semchange lens fits one.")
        )
    return notes
