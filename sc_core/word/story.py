"""A word's senses, and what became of each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
import pandas as pd

from sc_core.corpus.classes import WordClass
from sc_core.corpus.dictionary import Entry, marked
from sc_core.corpus.query import Query
from sc_core.corpus.search import find
from sc_core.measure.gaussian import Floats
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress, silent
from sc_core.senses import claims, shares
from sc_core.senses.clusters import GRAINS, centres, find_senses, strangeness
from sc_core.senses.edits import EXCLUDED, EditedSense, Edits, Keys, among
from sc_core.senses.grammar import grammar_of
from sc_core.senses.labelling import Described, Labeller, from_clusters, from_teaching
from sc_core.senses.naming import collocates, typical_phrases
from sc_core.study.study import Study
from sc_core.word.own_senses import described_senses
from sc_core.word.spans import as_compared
from sc_core.word.uses import LEFT_OUT, UNCLEAR, WordUses, read_uses, use_table

_MOST_RECALLED = 1000
_WORDS_A_LABEL = 2
_EXAMPLES = 3
_FEWEST_CLEAR = 3
_TEXT = ["left", "word", "right"]


@dataclass(frozen=True)
class Sense:
    # With the name, note and definition that the linguist gave it.
    edited: EditedSense
    # One of `STATUSES`, from the first period to the last; empty if only one has enough uses.
    status: str
    collocates: list[str]
    phrase: str
    # The commonest among its uses, if that is known.
    word_class: int | None
    # Whether it is no sense at all, but the word's uses in names.
    is_name: bool
    # The other words that the corpus uses for its meaning.
    substitutes: Sequence[str] = ()


class Material(NamedTuple):
    """All that the senses rest on: the sample and then edited uses outside it, and own senses."""

    keys: Keys
    vectors: Floats
    described: Described


@dataclass(frozen=True)
class Story:
    """A word's senses in the periods of a study."""

    study: Study
    word: str
    # The table also has the columns of `Labelled`, and `typicality`.
    uses: WordUses
    senses: list[Sense]
    # `sense`, `period_number`, `uses`, `share`, `low` and `high`, of a period's clear uses.
    shares: pd.DataFrame
    edits: Edits
    labeller: Labeller
    material: Material

    @property
    def kind(self) -> str:
        """Name the kind of change, which only a word that has been checked has."""
        found = [sense.status for sense in self.senses if not sense.is_name]
        return claims.kind_of_change(found) if self.edits.is_checked else ""

    @property
    def ends(self) -> tuple[int, ...]:
        """Number the first and the last period with shares, if two have. Statuses compare these."""
        return _ends(self.shares)

    @property
    def oldest_sense(self) -> int:
        """Number the commonest sense of the earliest period that has uses."""
        table = self.uses.without_excluded().table
        return int(table["sense"][table["period_number"] == table["period_number"].min()].mode()[0])

    @property
    def end_marks(self) -> claims.Ends:
        return [self.uses.table["period_number"].eq(number).to_numpy() for number in self.ends]

    @cached_property
    def unclear(self) -> "pd.Series[float]":
        """Give the share of each period's uses that is unclear, by the period's number."""
        table = self.uses.without_excluded().table
        return (~table["clear"]).groupby(table["period_number"]).mean()

    @cached_property
    def labels(self) -> list[str]:
        """List each sense's name, or else its near words and its phrase. No two are alike."""
        labels: list[str] = []
        for number, sense in enumerate(self.senses, 1):
            words = "in names" if sense.is_name else ", ".join(sense.substitutes[:_WORDS_A_LABEL])
            ours = f"{words} ({sense.phrase})" if words and sense.phrase else words or sense.phrase
            label = sense.edited.name or ours or f"sense {number}"
            labels.append(f"{label} ({number})" if label in (*labels, UNCLEAR, LEFT_OUT) else label)
        return labels

    @property
    def origin(self) -> str:
        """Say how the senses came about, to follow "The senses of the word"."""
        edits, models = self.edits, " and ".join(map(_bare_name, self.study.close_reading.models))
        source = (
            f"were given by definitions or examples, and uses were assigned to them with {models}"
            if self.material.described
            else f"were found by clustering vectors of its uses from {models}, without their dates"
        )
        answers = edits.answer_count
        if edits.is_taught:
            return source + f"; {answers} uses were then checked by hand" * bool(answers)
        return source + "; they were then edited by hand" * bool(edits.senses or edits.excluded)

    def typical(self, sense: int, count: int) -> pd.DataFrame:
        return _by_typicality(self.uses, sense)[:count]

    def of_main_class(self, sense: int) -> pd.DataFrame:
        """Return the uses that name and define a sense: the clear ones of its commonest class."""
        return _of_main_class(_by_typicality(self.uses, sense))

    def entry(self, sense: int) -> Entry:
        """Write a sense as a dictionary would. One that we found gets typical uses as examples."""
        edited, examples = self.senses[sense].edited, self.senses[sense].edited.examples
        if not examples and (edited.uses or not edited.definition):
            uses = self.typical(sense, _EXAMPLES)[_TEXT].to_numpy()
            examples = tuple(marked(*use) for use in uses)
        return Entry(self.labels[sense], edited.definition, examples)

    def strangest(self, count: int) -> dict[str, pd.DataFrame]:
        """Find the last period's uses least like any of the first's, and the reverse, by title."""
        uses, found = self.uses.without_excluded(), {}
        for here, there in [self.ends[::-1], self.ends] if self.ends else []:
            a, b = (uses.table["period_number"].eq(number).to_numpy() for number in (here, there))
            table = uses.table[a].assign(distance=strangeness(uses.vectors[a], uses.vectors[b]))
            title = f"Uses in {uses.names[here]} least like any in {uses.names[there]}"
            found[title] = table.nlargest(count, "distance")
        return found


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
    kept = uses.table["period_number"][~among(uses.keys, edits.excluded)]
    if np.bincount(kept, minlength=1).max() < least:
        raise UserError("Too few uses are left after the exclusions; undo the last edit.")
    labeller, material = _labeller(study, query, uses, grain, edits, progress)
    uses = _labelled(uses, labeller)
    table = sense_shares(uses, len(labeller.senses), least)
    statuses = _statuses(uses, labeller, _ends(table), study.sampler.rng(query))
    senses = _described(uses, labeller.senses, statuses, settings.language)
    return Story(study, query.text, uses, senses, table, edits, labeller, material)


def sense_shares(uses: WordUses, senses: int, least: int) -> pd.DataFrame:
    """Work out each sense's share of the clear uses, in each period that has so many of those."""
    rows = []
    for number, period in uses.clear().table.groupby("period_number"):
        if len(period) >= min(least, _FEWEST_CLEAR) and number in uses.periods_with(least):
            members = np.eye(senses)[period["sense"]]
            counts = members.sum(axis=0).astype(int)
            by_sense = zip(counts, *shares.shares(members, period["unit"].to_numpy()), strict=True)
            rows += [(sense, number, *row) for sense, row in enumerate(by_sense)]
    return pd.DataFrame(rows, columns=["sense", "period_number", "uses", "share", "low", "high"])


def _labeller(
    study: Study, word: Query, uses: WordUses, grain: str, edits: Edits, progress: Progress
) -> tuple[Labeller, Material]:
    reading, table, vectors = study.close_reading, uses.table, uses.vectors
    # Edited uses outside this sample show it where the linguist's senses lie.
    shown = set(uses.keys.tolist())
    wanted = [*sorted(edits.answered - shown), *sorted(edits.seen - shown)][:_MOST_RECALLED]
    corpora = dict.fromkeys(period.corpus for period in study.periods if wanted)
    every = (find(corpus, word).uses for corpus in corpora)
    if recalled := list(filter(None, (found[among(found.keys, wanted)] for found in every))):
        table = pd.concat([table, use_table(enumerate(recalled))])
        vectors = np.vstack([vectors, reading.of_word(word, recalled, progress)])
    keys = table["key"].to_numpy()
    material = Material(keys, vectors, described_senses(reading, word, edits, progress))
    if edits.is_taught:
        return from_teaching(keys, vectors, edits, material.described), material
    grammar = grammar_of(table[_TEXT].to_numpy(), study.settings.language)
    clusters = find_senses(vectors, grammar, reading.one_sense_likeness(GRAINS[grain]))
    return from_clusters(keys, vectors, clusters, len(uses.table), edits, reading), material


def _labelled(uses: WordUses, labeller: Labeller) -> WordUses:
    """Add each use's sense, and its likeness to the centre of that sense."""
    labelled = labeller.label(uses.keys, uses.vectors)
    kept, typicality = labelled.sense != EXCLUDED, np.zeros(len(uses.table))
    vectors, senses = uses.vectors[kept], labelled.sense[kept]
    typicality[kept] = np.vecdot(vectors, centres(vectors, senses)[senses])
    return replace(uses, table=uses.table.assign(**labelled._asdict(), typicality=typicality))


def _statuses(
    uses: WordUses, labeller: Labeller, ends: tuple[int, ...], rng: np.random.Generator
) -> list[str]:
    if not ends:
        return [""] * len(labeller.senses)
    clear = uses.clear()
    members = replace(clear, vectors=np.eye(len(labeller.senses))[clear.table["sense"]])
    has_moved = shares.has_moved(members.evidence(*ends), rng)
    marks = [uses.table["period_number"].eq(number).to_numpy() for number in ends]
    return claims.statuses(
        uses.keys, uses.vectors, uses.table["word"].to_numpy(), marks, labeller, has_moved
    )


def _described(
    uses: WordUses, edited: Sequence[EditedSense], statuses: list[str], language: str
) -> list[Sense]:
    groups = [_of_main_class(_by_typicality(uses, number)) for number in range(len(edited))]
    texts = [group[_TEXT].to_numpy() for group in groups]
    found = (max(group["word_class"], default=-1) for group in groups)
    classes = [None if each < 0 else int(each) for each in found]
    # A word that is nothing but a name has senses like any other.
    is_name = [each == WordClass.PROPN and len(set(classes) - {None}) > 1 for each in classes]
    near, phrases = collocates(texts, language), typical_phrases(texts, language)
    return list(map(Sense, edited, statuses, near, phrases, classes, is_name))


def _by_typicality(uses: WordUses, sense: int) -> pd.DataFrame:
    """Sort a sense's clear uses or, if it has none, all those for which it is the likeliest."""
    table = uses.table[uses.table["sense"] == sense]
    table = table[table["clear"]] if table["clear"].any() else table
    return table.sort_values("typicality", ascending=False, kind="stable")


def _of_main_class(uses: pd.DataFrame) -> pd.DataFrame:
    return uses[uses["word_class"] == max(uses["word_class"].mode(), default=-1)]


def _ends(table: pd.DataFrame) -> tuple[int, ...]:
    numbers = sorted(set(table["period_number"]))
    return (numbers[0], numbers[-1]) if len(numbers) > 1 else ()


def _bare_name(model: str) -> str:
    """Leave a model's folders out, since the text may be published."""
    return PurePath(model).name
