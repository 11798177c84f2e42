"""A word's senses, and what became of each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from sc_core.corpus.query import Query
from sc_core.corpus.search import find
from sc_core.corpus.uses import Uses
from sc_core.measure.gaussian import Floats
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress, silent
from sc_core.senses import shares
from sc_core.senses.clusters import (
    GRAINS,
    Labels,
    by_size,
    centres,
    find_senses,
    nearest,
    strangeness,
)
from sc_core.senses.edits import EXCLUDED, EditedSense, Edits, Keys, among
from sc_core.senses.naming import collocates
from sc_core.study.study import Study
from sc_core.word.spans import as_compared
from sc_core.word.uses import WordUses, read_uses

_MOST_RECALLED = 1000
_WORDS_A_LABEL = 3


@dataclass(frozen=True)
class Sense:
    # Its uses here and in the linguist's edits, with the name and note that they gave it.
    edited: EditedSense
    # One of `STATUSES`, from the first period to the last; empty if only one has enough uses.
    status: str
    collocates: list[str]
    substitutes: Sequence[str] = ()


@dataclass(frozen=True)
class Story:
    """A word's senses in the periods of a study."""

    study: Study
    word: str
    # The table also has `sense` (a place in `senses`, or `EXCLUDED`) and `typicality`.
    uses: WordUses
    senses: list[Sense]
    # `sense`, `period_number`, `uses`, `share`, `low` and `high`, where there are enough uses.
    shares: pd.DataFrame
    edits: Edits

    @property
    def kind(self) -> str:
        by_sense = self.shares.groupby("sense")["share"]
        first, last = by_sense.first().to_numpy(), by_sense.last().to_numpy()
        return shares.kind_of_change([sense.status for sense in self.senses], first, last)

    @property
    def ends(self) -> tuple[int, int]:
        """Number the first and the last period with enough uses. Statuses compare these."""
        return self.shares["period_number"].min(), self.shares["period_number"].max()

    @property
    def labels(self) -> list[str]:
        """List each sense's name, or else the words that mark it. No two are alike."""
        labels: list[str] = []
        for number, sense in enumerate(self.senses, 1):
            telling = [
                *sense.substitutes[: _WORDS_A_LABEL - 1],
                *sense.collocates,
                *sense.substitutes,
            ]
            words = list(dict.fromkeys(telling))[:_WORDS_A_LABEL]
            label = sense.edited.name or ", ".join(words) or f"sense {number}"
            labels.append(f"{label} ({number})" if label in labels else label)
        return labels

    def typical(self, sense: int, count: int) -> pd.DataFrame:
        table = self.uses.table
        return table[table["sense"] == sense].nlargest(count, "typicality")

    def strangest(self, count: int) -> dict[str, pd.DataFrame]:
        """Find the last period's uses least like any of the first's, and the reverse, by title."""
        uses, (first, last), found = self.uses.without_excluded(), self.ends, {}
        for here, there in [(last, first), (first, last)] * int(first != last):
            a, b = (uses.table["period_number"].eq(number).to_numpy() for number in (here, there))
            table = uses.table[a].assign(distance=strangeness(uses.vectors[a], uses.vectors[b]))
            title = f"Uses in {uses.names[here]} least like any in {uses.names[there]}"
            found[title] = table.nlargest(count, "distance")
        return found

    def assign(self, keys: Keys, vectors: Floats) -> Labels:
        """Give any of the word's uses its sense: as here or as edited, or else the nearest."""
        uses = self.uses.without_excluded()
        labels = nearest(vectors, centres(uses.vectors, uses.table["sense"].to_numpy()))
        for number, sense in enumerate(self.senses):
            labels[among(keys, sense.edited.uses)] = number
        return np.where(among(keys, self.edits.excluded), EXCLUDED, labels)


def word_story(
    study: Study,
    word: str | Query,
    periods: Sequence[str] = (),
    grain: str = "usual",
    edits: Edits | None = None,
    progress: Progress = silent,
) -> Story:
    """Find a word's senses in all of a study's periods together.

    Parameters
    ----------
    study, word
        The periods, and the word as it would be typed.
    periods
        Other periods of the same corpus, in place of the study's.
    grain
        How fine the senses are: "coarsest", "coarser", "usual", "finer" or "finest".
    edits
        The linguist's corrections. `analyse` applies those that were made in the dashboard.
    progress
        Is called with a stage's name, the work done and the total.

    Returns
    -------
    Story
        For `with_substitutes`, `headline`, `sense_table` and `word_timeline`.
    """
    if grain not in GRAINS:
        raise UserError(f"The grain must be one of {', '.join(GRAINS)}.")
    study, query, edits = study.with_periods(periods), Query.of(word), edits or Edits()
    settings = study.settings
    uses = read_uses(study, query, as_compared(study), settings.max_uses, progress)
    least = min(settings.min_uses, settings.max_uses)
    if not uses.periods_with(least):
        raise UserError(study.sample(query).problem)
    found = _labels(study, query, uses, grain, edits, progress)
    if np.bincount(uses.table["period_number"][found != EXCLUDED], minlength=1).max() < least:
        raise UserError("Too few uses are left after the exclusions; undo the last edit.")
    uses = _with_senses(uses, found)
    groups = [group for _, group in uses.without_excluded().table.groupby("sense")]
    table = sense_shares(uses, len(groups), least)
    edited = [_edited(edits, found[group.index[0]], group) for group in groups]
    near = collocates([g[["left", "word", "right"]].to_numpy() for g in groups], settings.language)
    senses = list(map(Sense, edited, _statuses(uses, table, study.sampler.rng(query)), near))
    return Story(study, query.text, uses, senses, table, edits)


def sense_shares(uses: WordUses, senses: int, least: int) -> pd.DataFrame:
    """Work out each sense's share of each period that has at least so many uses."""
    rows = []
    for number, period in uses.without_excluded().table.groupby("period_number"):
        if len(period) >= least:
            members = np.eye(senses)[period["sense"]]
            counts = members.sum(axis=0).astype(int)
            by_sense = zip(counts, *shares.shares(members, period["unit"].to_numpy()), strict=True)
            rows += [(sense, number, *row) for sense, row in enumerate(by_sense)]
    return pd.DataFrame(rows, columns=["sense", "period_number", "uses", "share", "low", "high"])


def _labels(
    study: Study, word: Query, uses: WordUses, grain: str, edits: Edits, progress: Progress
) -> Labels:
    """Cluster the uses and apply the edits. The labels are numbered as `Edits.labels` does."""
    keys, vectors = uses.table["key"].to_numpy(), uses.vectors
    if recalled := _recalled(study, word, edits.seen - set(keys.tolist())):
        keys = np.concatenate([keys, *(each.keys for each in recalled)])
        vectors = np.vstack([vectors, study.space.vectors(recalled, progress)])
    padding = (0, len(keys) - len(uses.table))
    periods = np.pad(uses.table["period_number"], padding, constant_values=-1)
    clusters = find_senses(vectors, periods, study.space, grain)
    return edits.labels(keys, vectors, clusters)[: len(uses.table)]


def _with_senses(uses: WordUses, found: Labels) -> WordUses:
    """Number the senses from the commonest, and add each use's likeness to its sense's centre."""
    kept, senses, typicality = found != EXCLUDED, found.copy(), np.zeros(len(found))
    senses[kept] = numbers = by_size(found[kept])
    typicality[kept] = np.vecdot(uses.vectors[kept], centres(uses.vectors[kept], numbers)[numbers])
    return replace(uses, table=uses.table.assign(sense=senses, typicality=typicality))


def _statuses(uses: WordUses, table: pd.DataFrame, rng: np.random.Generator) -> list[str]:
    kept, senses, periods = (
        uses.without_excluded(),
        table["sense"].nunique(),
        table["period_number"],
    )
    if periods.nunique() < 2:
        return [""] * senses
    members = replace(kept, vectors=np.eye(senses)[kept.table["sense"]])
    return shares.statuses(members.evidence(periods.min(), periods.max()), rng)


def _edited(edits: Edits, label: int, uses: pd.DataFrame) -> EditedSense:
    sense = edits.senses[label] if label < len(edits.senses) else EditedSense(frozenset())
    return replace(sense, uses=sense.uses.union(uses["key"].tolist()))


def _recalled(study: Study, word: Query, keys: frozenset[int]) -> list[Uses]:
    """Find edited uses outside this sample. They show it where the linguist's senses lie."""
    if not keys:
        return []
    wanted = sorted(keys)[:_MOST_RECALLED]
    corpora = {period.corpus: None for period in study.periods}
    every = (find(corpus, word).uses for corpus in corpora)
    return list(filter(None, (uses[among(uses.keys, wanted)] for uses in every)))
