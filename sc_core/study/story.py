"""A word's senses, and what became of each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from sc_core.corpus.search import find
from sc_core.corpus.uses import Uses
from sc_core.measure.gaussian import Floats
from sc_core.measure.projection import project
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
from sc_core.study.slices import Slice, compared
from sc_core.study.study import Study
from sc_core.study.word_uses import WordUses, read_uses, sense_vectors

_MOST_RECALLED = 1000
_WORDS_A_LABEL = 3


@dataclass(frozen=True)
class Sense:
    # Its uses here and in the linguist's edits, with the name and note that they gave it.
    own: EditedSense
    # One of `STATUSES`, from the first period to the last; empty if only one has enough uses.
    status: str
    collocates: list[str]
    substitutes: Sequence[str] = ()


@dataclass(frozen=True)
class Story:
    word: str
    # The table also has `sense` (a place in `senses`, or `EXCLUDED`) and `typicality`.
    uses: WordUses
    senses: list[Sense]
    # `sense`, `side`, `uses`, `share`, `low` and `high`, for the periods with enough uses.
    shares: pd.DataFrame
    edits: Edits

    @property
    def kind(self) -> str:
        own = self.shares.groupby("sense")["share"]
        statuses = [sense.status for sense in self.senses]
        return shares.kind_of_change(statuses, own.first().to_numpy(), own.last().to_numpy())

    @property
    def labels(self) -> list[str]:
        """Each sense's name, or else the words that mark it. No two are alike."""
        labels: list[str] = []
        for number, sense in enumerate(self.senses, 1):
            telling = [
                *sense.substitutes[: _WORDS_A_LABEL - 1],
                *sense.collocates,
                *sense.substitutes,
            ]
            words = list(dict.fromkeys(telling))[:_WORDS_A_LABEL]
            label = sense.own.name or ", ".join(words) or f"sense {number}"
            labels.append(f"{label} ({number})" if label in labels else label)
        return labels

    def typical(self, sense: int, count: int) -> pd.DataFrame:
        table = self.uses.table
        return table[table["sense"] == sense].nlargest(count, "typicality")

    def strangest(self, later: bool, count: int) -> pd.DataFrame:
        """The last period's uses least like any of the first's, or the reverse."""
        uses, sides = counted(self.uses), self.shares["side"]
        own, other = (sides.max(), sides.min()) if later else (sides.min(), sides.max())
        a, b = (uses.table["side"].eq(side).to_numpy() for side in (own, other))
        distance = strangeness(uses.vectors[a], uses.vectors[b])
        return uses.table[a].assign(distance=distance).nlargest(count * (own != other), "distance")

    def assign(self, keys: Keys, vectors: Floats) -> Labels:
        """The senses of any of the word's uses: as here or as edited, else the nearest."""
        uses = counted(self.uses)
        labels = nearest(vectors, centres(uses.vectors, uses.table["sense"].to_numpy()))
        for number, sense in enumerate(self.senses):
            labels[among(keys, sense.own.uses)] = number
        return np.where(among(keys, self.edits.excluded), EXCLUDED, labels)


def word_story(
    study: Study,
    word: str,
    periods: Sequence[str] = (),
    grain: str = "usual",
    edits: Edits | None = None,
    progress: Progress = silent,
) -> Story:
    """`periods` names all the groups, where there are more than the study's two."""
    if grain not in GRAINS:
        raise UserError(f"The grain must be one of {', '.join(GRAINS)}.")
    settings, slices, edits = study.settings, compared(study, periods), edits or Edits()
    uses = read_uses(study, word, slices, settings.max_uses, progress)
    if not uses.sides_with(min(settings.min_uses, settings.max_uses)):
        raise UserError(study.sample(word).problem)
    recalled = _recalled(word, slices, edits.seen - set(uses.table["key"].tolist()))
    found = _find(study, uses, recalled, grain, edits, progress)
    least = min(settings.min_uses, settings.max_uses)
    if np.bincount(uses.table["side"][found != EXCLUDED], minlength=1).max() < least:
        raise UserError("Too few uses are left after the exclusions; undo the last edit.")
    uses = _with_senses(uses, found)
    groups = [own for _, own in counted(uses).table.groupby("sense")]
    table = sense_shares(uses, len(groups), least)
    own = [_own(edits, found[group.index[0]], group) for group in groups]
    near = collocates([g[["left", "word", "right"]].to_numpy() for g in groups], settings.language)
    return Story(
        word, uses, list(map(Sense, own, _statuses(study, word, uses, table), near)), table, edits
    )


def story_points(study: Study, story: Story, projection: str) -> Floats:
    """A place in the plane for each use. No edit moves them."""
    return project(story.uses.vectors, projection, study.settings.seed)


def counted(uses: WordUses) -> WordUses:
    """Without the excluded ones."""
    kept = uses.table["sense"].ne(EXCLUDED).to_numpy()
    return replace(uses, table=uses.table[kept], vectors=uses.vectors[kept])


def sense_shares(uses: WordUses, senses: int, least: int) -> pd.DataFrame:
    rows = []
    for side, own in counted(uses).table.groupby("side"):
        if len(own) >= least:
            members = np.eye(senses)[own["sense"]]
            figures = (
                members.sum(axis=0).astype(int),
                *shares.shares(members, own["unit"].to_numpy()),
            )
            rows += [(sense, side, *row) for sense, row in enumerate(zip(*figures, strict=True))]
    return pd.DataFrame(rows, columns=["sense", "side", "uses", "share", "low", "high"])


def _find(
    study: Study, uses: WordUses, recalled: list[Uses], grain: str, edits: Edits, progress: Progress
) -> Labels:
    """Labels as `Edits.labels` numbers them."""
    keys, vectors = uses.table["key"].to_numpy(), uses.vectors
    if recalled:
        keys = np.concatenate([keys, *(own.keys for own in recalled)])
        vectors = np.vstack([vectors, sense_vectors(study, recalled, progress)])
    sides = np.pad(uses.table["side"], (0, len(keys) - len(uses.table)), constant_values=-1)
    clusters = find_senses(vectors, sides, study.embedder.weights, grain)
    return edits.labels(keys, vectors, clusters)[: len(uses.table)]


def _with_senses(uses: WordUses, found: Labels) -> WordUses:
    """Numbered from the commonest, and with each use's likeness to its sense's centre."""
    kept, senses, typicality = found != EXCLUDED, found.copy(), np.zeros(len(found))
    senses[kept] = own = by_size(found[kept])
    typicality[kept] = np.vecdot(uses.vectors[kept], centres(uses.vectors[kept], own)[own])
    return replace(uses, table=uses.table.assign(sense=senses, typicality=typicality))


def _statuses(study: Study, word: str, uses: WordUses, table: pd.DataFrame) -> list[str]:
    kept, senses = counted(uses), table["sense"].nunique()
    if table["side"].nunique() < 2:
        return [""] * senses
    members = replace(kept, vectors=np.eye(senses)[kept.table["sense"]])
    return shares.statuses(
        members.evidence(table["side"].min(), table["side"].max()), study.rng(word)
    )


def _own(edits: Edits, label: int, uses: pd.DataFrame) -> EditedSense:
    sense = edits.senses[label] if label < len(edits.senses) else EditedSense(frozenset())
    return replace(sense, uses=sense.uses.union(uses["key"].tolist()))


def _recalled(word: str, slices: Sequence[Slice], keys: frozenset[int]) -> list[Uses]:
    """Edited uses outside this sample. They show the new sample where the linguist's senses lie."""
    if not keys:
        return []
    wanted = sorted(keys)[:_MOST_RECALLED]
    corpora = {period.corpus: None for own in slices for period in own.periods}
    every = (Uses(corpus, find(corpus, word)) for corpus in corpora)
    return list(filter(None, (uses[among(uses.keys, wanted)] for uses in every)))
