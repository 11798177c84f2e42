"""One word's row of a ranking, in words."""

from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from sc_core.corpus.classes import WordClass
from sc_core.corpus.query import Query
from sc_core.methods.kinds import MEANING
from sc_core.ranking.ranking import rank_scores
from sc_core.runtime.progress import Progress
from sc_core.study.study import Study


@dataclass(frozen=True)
class WordScore:
    # The two periods that the score compares: of more, those in which the word differs most.
    pair: Study
    # With the fields of a ranking.
    row: "pd.Series"
    # How many words were scored with it, which its verdict allows for; 0 if it was alone.
    among: int

    @property
    def is_scored(self) -> bool:
        return bool(pd.notna(self.row["score"]))

    @property
    def flags(self) -> list[str]:
        return list(filter(None, self.row["flags"].split(", ")))

    @property
    def basis(self) -> str:
        """Say which uses the score rests on, and what else sets the periods apart."""
        row, said = self.row, []
        if row.get("pos") and not self.pair.sampler.is_given(row["word"]):
            uses = f"{row['scored_a']} and {row['scored_b']}"
            said.append(f"Scored on {uses} {WordClass[row['pos']].label} uses.")
        if row.get("detail"):
            lead = "Also" if row["kind"] == MEANING else f"The difference is one of {row['kind']}"
            said.append(f"{lead}: {row['detail']}.")
        return " ".join(said)

    def describe(self) -> tuple[str, str]:
        """Return the verdict, if the method gives one, and the rest of the result."""
        if not self.is_scored:
            return "", self.row["note"]
        verdict, numbers = self.pair.method.baseline.describe(self.row, not self.among)
        place = f"rank {self.row['rank']} of {self.among:,} · " * bool(self.among)
        periods = f" · {self.pair.title}, where it differs most" * ("pair" in self.row)
        return verdict, place + numbers + periods


def word_score(
    study: Study, word: Query, ranked: bool, words: Iterable[str] | None, progress: Progress
) -> WordScore:
    """Score a word alone or, if `ranked`, among these `words` or else the vocabulary."""
    ranking = rank_scores(study, words if ranked else [word.text], progress, also=[word.text])
    language = study.settings.language
    keys = ranking["word"].map(lambda each: Query.of(each).key_in(language))
    row = ranking[keys == word.key_in(language)].iloc[0]
    pair = study.pair_labelled(row["pair"]) if len(study.periods) > 2 else study
    return WordScore(pair, row, ranking["score"].count() if ranked else 0)
