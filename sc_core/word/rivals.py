"""Which words carried a meaning, and each one's share of it through time."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from sc_core.corpus.document import Passage
from sc_core.corpus.drawing import doubts
from sc_core.corpus.language import fold
from sc_core.corpus.query import Query
from sc_core.corpus.uses import Uses
from sc_core.corpus.word_list import split_words
from sc_core.embed.near_words import Meaning, NearWords
from sc_core.measure.distances import unit_length
from sc_core.measure.gaussian import Floats
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress
from sc_core.study.study import Study
from sc_core.word.spans import Span, as_compared, through_time
from sc_core.word.uses import sampled

_CANDIDATES_A_PERIOD, _MOST_FOUND, _MOST_ADDED = 20, 7, 12
_USES_TO_TRY, _USES_A_SPAN = 20, 20
# A use of another word carries the meaning from this cosine to its centre.
_LEAST_LIKENESS = 0.5
# Fewer of a candidate's uses than this may be alike by chance.
_FEWEST_ALIKE = 3
# A span in which the meaning has fewer uses is a gap.
_FEWEST_FOR_SHARES = 10


class RivalChoice(NamedTuple):
    """These are options of `semchange word --show rivals`."""

    # In place of a sense: a sentence with the word between asterisks.
    sentence: str = ""
    # Words to follow besides those that are found, and words to leave out, with commas.
    add: str = ""
    strike: str = ""


class Sought(NamedTuple):
    """A meaning, as vectors in the study's space."""

    label: str
    vectors: Floats
    word_class: int | None
    contexts: Sequence[Passage] = ()
    # The centres of the word's other senses, which its own uses may be nearer to.
    others: Sequence[Floats] = ()


@dataclass(frozen=True)
class Rivals:
    meaning: str
    names: list[str]
    # A row for each word and span: `word`, `period_number`, `uses`, `sampled` and `alike`.
    counts: pd.DataFrame
    # The sampled uses that carry the meaning, by word: the likest first, with their spans' numbers.
    alike: dict[str, list[tuple[int, Uses]]]

    @cached_property
    def table(self) -> pd.DataFrame:
        """Scale each word's sample to its real count, and share the meaning out among the words."""
        table = self.counts.assign(period=[self.names[n] for n in self.counts["period_number"]])
        table["estimate"] = table["uses"] * table["alike"] / table["sampled"].clip(lower=1)
        totals = table.groupby("period_number")["estimate"].transform("sum")
        table["share"] = table["estimate"] / totals.where(totals >= _FEWEST_FOR_SHARES)
        return table[["period", "word", "share", "estimate", "uses", "sampled", "alike"]]

    @property
    def leading(self) -> str:
        """Name the word, other than the first, that carried most of the meaning."""
        totals = self.table.groupby("word", sort=False)["estimate"].sum()
        return str(totals.iloc[int(len(totals) > 1) :].idxmax())


def rivals(
    study: Study, word: Query, sought: Sought, choice: RivalChoice, progress: Progress
) -> Rivals:
    added, struck = (list(map(Query.of, split_words(each))) for each in (choice.add, choice.strike))
    if len(added) > _MOST_ADDED:
        raise UserError(f"Add at most {_MOST_ADDED} words.")
    found = map(Query.of, _found(study, word, sought, progress))
    wanted = {each.key: each for each in (word, *found, *added)}
    words = [each for key, each in wanted.items() if key not in {s.key for s in struck}]
    if not words:
        raise UserError("Every word is struck; bring one back, or add another.")
    spans = as_compared(study)
    with suppress(UserError):
        spans = through_time(study)
    counts, alike = _measured(study, word, words, spans, _USES_A_SPAN, sought, progress)
    if absent := [
        each.text
        for each in added
        if each in words and not counts["uses"][counts["word"] == each.text].any()
    ]:
        raise UserError(f"“{absent[0]}” does not occur; strike it, or try another spelling.")
    return Rivals(sought.label, [span.name for span in spans], counts, alike)


def _found(study: Study, word: Query, sought: Sought, progress: Progress) -> list[str]:
    """Try each period's nearest words on a few of their uses, and keep the most used so."""
    near = study.memo.get(
        "near words for rivals",
        lambda: NearWords(study.periods, study.space, study.tagger, progress),
    )
    forms = [fold(spelling.lemma) for spelling in word.spellings]
    meanings = (
        Meaning(sought.vectors, sought.word_class, [n], sought.contexts)
        for n in range(len(study.periods))
    )
    listed = {
        each: None for meaning in meanings for each in near.of(meaning, forms, _CANDIDATES_A_PERIOD)
    }
    words = list(map(Query.of, listed))
    if not words:
        return []
    counts, _ = _measured(study, word, words, as_compared(study), _USES_TO_TRY, sought, progress)
    counts = counts[counts["alike"] >= _FEWEST_ALIKE]
    estimate = counts["uses"] * counts["alike"] / counts["sampled"]
    shares = estimate / estimate.groupby(counts["period_number"]).transform("sum")
    return list(shares.groupby(counts["word"]).max().nlargest(_MOST_FOUND).index)


def _measured(
    study: Study,
    own: Query,
    words: list[Query],
    spans: list[Span],
    size: int,
    sought: Sought,
    progress: Progress,
) -> tuple[pd.DataFrame, dict[str, list[tuple[int, Uses]]]]:
    size, space = min(size, study.settings.max_uses), study.space
    parts = [part for span in spans for part in span.parts]
    study.tagger.prepare(
        [doubts(p, w, size, study.settings.seed) for w in words for p in parts], progress
    )
    samples = [sampled(study, spans, each, size, progress) for each in words]
    space.source.prepare([u for by_span in samples for span in by_span for _, u in span], progress)
    centre = unit_length(sought.vectors.mean(axis=0))
    rows, alike = [], {each.text: list[tuple[int, Uses]]() for each in words}
    for each, by_span in zip(words, samples, strict=True):
        for number, span in enumerate(by_span):
            found = 0
            for uses in (uses for _, uses in span if len(uses)):
                vectors = space.vectors([uses], progress)
                likeness = space.evened(vectors) @ space.evened(centre)
                is_alike = likeness >= _LEAST_LIKENESS
                if each == own and len(sought.others):
                    is_alike = vectors @ centre >= (vectors @ np.array(sought.others).T).max(axis=1)
                alike[each.text].append(
                    (number, uses[np.argsort(-np.where(is_alike, likeness, -9))[: is_alike.sum()]])
                )
                found += int(is_alike.sum())
            rows.append(
                (each.text, number, sum(n for n, _ in span), sum(len(u) for _, u in span), found)
            )
    return pd.DataFrame(rows, columns=["word", "period_number", "uses", "sampled", "alike"]), alike
