"""What a method's scores are set against, and how that is put in plain words."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from sc_core.corpus.period import Period
from sc_core.corpus.units import has_documents
from sc_core.measure.significance import LEVEL, q_values

if TYPE_CHECKING:
    import pandas as pd

_STANDS_OUT = 3

CHANGED, TYPICAL, NO_CLEAR_CHANGE = "Changed", "Typical difference", "No clear change"
PROVISIONAL = "Still reading"
VERDICTS = {
    CHANGED: "more than chance, and as large as when a new sense takes over much of a word's use",
    TYPICAL: "more than chance, but too small to tell from a change of topic or style",
    NO_CLEAR_CHANGE: "chance could explain it",
    "Too few documents": "it occurs in too few documents for any change to be told from chance",
}
_INTERVAL = "The score's 95% interval, from resampling the documents."
_Q = "The share of false alarms to expect among the words at least this sure."


class Column(NamedTuple):
    """How a column is shown to people."""

    label: str
    help: str
    # For printf. With none, the column is text.
    format: str = ""


class Baseline:
    """Sets scores against nothing, so that only their order says something."""

    # What a ranking gets besides the columns that all have, in the order of a saved table.
    columns: tuple[str, ...] = ()
    # Those that people are shown: beside the score, and at the end of the row.
    leading: Mapping[str, Column] = {}
    trailing: Mapping[str, Column] = {}
    # The column with what chance gives each word, and what its median is called in a plot.
    chance: tuple[str, str] | None = None

    def conclude(self, scores: "pd.DataFrame", pairs: int) -> "pd.DataFrame":
        """Add what depends on the other words. Each score is the best of so many pairs'."""
        return scores

    def stands_out(self, scored: "pd.DataFrame") -> "pd.Series[bool] | None":
        """Mark the words that are called changed, if any can be."""
        return None

    def summary(self, scored: "pd.DataFrame") -> str:
        """Sum up a ranking's scored words in a sentence."""
        return f"These {len(scored):,} words are in order of score, with no test against chance."

    def describe(self, row: "pd.Series", is_alone: bool) -> tuple[str, str]:
        """Put one word's result into a verdict, if there is one, and its numbers."""
        return "", f"score {row['score']:.4g}"

    def explain(self, row: "pd.Series") -> str:
        """Say how to read what `describe` gives."""
        return " ".join(column.help for column in self.leading.values())

    def caveats(self, periods: Sequence[Period]) -> list[str]:
        return []


class PermutationTest(Baseline):
    """Tests each score against the same documents, shuffled between the periods many times."""

    columns = (
        "p_value",
        "q_value",
        "low",
        "high",
        "chance",
        "times_typical",
        "verdict",
        "threshold",
        "detectable",
    )
    leading: Mapping[str, Column] = {
        "verdict": Column("Verdict", "\n".join(f"- **{v}**: {why}" for v, why in VERDICTS.items()))
    }
    trailing: Mapping[str, Column] = {
        "low": Column("From", _INTERVAL, "%.2f"),
        "high": Column("To", _INTERVAL, "%.2f"),
        "q_value": Column("q", _Q, "%.1g"),
    }
    chance = "chance", "Chance level of the median word"

    def conclude(self, scores: "pd.DataFrame", pairs: int) -> "pd.DataFrame":
        table = scores.assign(p_value=(scores["p_value"] * pairs).clip(upper=1), q_value=np.nan)
        if (tested := table["p_value"].notna()).any():
            table.loc[tested, "q_value"] = q_values(table["p_value"][tested].to_numpy())
        # One threshold for the whole table, though each pair of periods has its own.
        table["threshold"] = table["threshold"].max()
        typical = table["typical_size"]
        sure, large = table["q_value"] < LEVEL, table["score"] >= table["threshold"]
        testable = table["least_p"] * pairs < LEVEL
        cases = [
            ~table["final"] & table["score"].notna(),
            sure & large,
            sure,
            testable,
            table["score"].notna(),
        ]
        return table.assign(
            times_typical=table["size"] / typical.where(typical > 0),
            verdict=np.select(cases, [PROVISIONAL, *VERDICTS], ""),
        )

    def stands_out(self, scored: "pd.DataFrame") -> "pd.Series[bool]":
        return scored["verdict"].eq(CHANGED)

    def summary(self, scored: "pd.DataFrame") -> str:
        changed, sure = self.stands_out(scored).sum(), scored["q_value"].lt(LEVEL).sum()
        threshold = scored["threshold"].max()
        if changed:
            return (
                f"Of {len(scored):,} words, {sure:,} differ by more than chance, and {changed:,} "
                f"of those score {threshold:.2f} or more, which counts as changed."
            )
        none = f"None of {len(scored):,} words clearly changed."
        if scored["verdict"].eq("Too few documents").mean() > 0.5:
            return f"{none} Most are in too few documents to show a change of any size."
        if (needed := scored["detectable"].median()) <= threshold:
            return (
                f"{none} For most words, these texts could have shown any change that counts: "
                f"a score of {threshold:.2f}, as when a new sense takes over much of a word's use."
            )
        return (
            f"{none} A score of {threshold:.2f} counts as changed, but for most words these texts "
            f"could have shown only one of {needed:.2f} or more; that needs more uses or documents."
        )

    def describe(self, row: "pd.Series", is_alone: bool) -> tuple[str, str]:
        sureness = f"p = {row.p_value:.1g}" if is_alone else f"q = {row.q_value:.1g}"
        return row.verdict, f"score {row.score:.2f} ({row.low:.2f} to {row.high:.2f}) · {sureness}"

    def explain(self, row: "pd.Series") -> str:
        return f"{VERDICTS[row.verdict].capitalize()}.\n\n{_INTERVAL}\n\nq: {_Q}"

    def caveats(self, periods: Sequence[Period]) -> list[str]:
        caveat = (
            "A period has too few documents to test against, so stretches of text stand in for "
            "them. A verdict then says that these particular texts differ; it cannot say that "
            "their periods do, since author or topic would show the same way."
        )
        return [] if has_documents(periods) else [caveat]


class ShuffledScore(Baseline):
    """Shows beside each score what one shuffle of the word's uses gives."""

    columns = ("shuffled",)
    leading: Mapping[str, Column] = {
        "shuffled": Column(
            "Shuffled", "The score when the word's uses are shuffled between the periods.", "%.4g"
        )
    }
    chance = "shuffled", "Median with periods shuffled"

    def summary(self, scored: "pd.DataFrame") -> str:
        if len(scored) < 5 or scored[["score", "shuffled"]].nunique().min() < 2:
            return "A score shows change only as far as it exceeds the word's shuffled score."
        alike = scored["score"].rank().corr(scored["shuffled"].rank())
        return (
            f"With the periods shuffled, the order of these {len(scored):,} words correlates "
            f"{alike:.2f} with this one; the nearer to 1, the less it says about change."
        )

    def describe(self, row: "pd.Series", is_alone: bool) -> tuple[str, str]:
        return "", f"score {row.score:.4g} · shuffled {row.shuffled:.4g}"


class LikeFrequency(Baseline):
    """Sets each raw distance against those of words that are about as frequent."""

    columns = ("raw",)
    leading: Mapping[str, Column] = {
        "raw": Column(
            "Raw distance",
            "The raw distance is larger for rarer words, whatever they mean. The score says by "
            "how many standard deviations it exceeds that of words of like frequency.",
            "%.3f",
        )
    }

    def summary(self, scored: "pd.DataFrame") -> str:
        return (
            f"Of {len(scored):,} words, {scored['score'].gt(_STANDS_OUT).sum():,} score above "
            f"{_STANDS_OUT}: far more moved than words of like frequency. That is no test against "
            "chance, which alone puts a few in 100 there."
        )

    def describe(self, row: "pd.Series", is_alone: bool) -> tuple[str, str]:
        return "", f"score {row.score:.2f} · raw distance {row.raw:.3g}"


NO_BASELINE = Baseline()
