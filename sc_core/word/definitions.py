"""The dictionary definitions that best fit each of a word's senses."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from sc_core.corpus import wordnets
from sc_core.corpus.dictionary import Entry
from sc_core.corpus.query import Query
from sc_core.embed.close_reading import CloseReading
from sc_core.measure.distances import unit_length
from sc_core.measure.gaussian import Floats
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress, silent
from sc_core.word.own_senses import entry_vectors
from sc_core.word.story import Story

OFFERED = 3
# Taken from a cosine for each natural logarithm of a sense's place in its entry.
_RARITY = 0.05
# Under one in ten senses that a wordnet does list has no closer definition than this.
_LEAST_FIT = 0.68


class Offer(NamedTuple):
    """A sense's likeliest definitions, best first. It has none if the word is not listed."""

    entries: list[Entry]
    # The cosine to the closest of all the word's definitions.
    fit: float

    @property
    def fits_none(self) -> bool:
        return self.fit < _LEAST_FIT


def listed_senses(story: Story, word_class: int | None) -> list[Entry]:
    lemma = Query.of(story.word).spellings[0].lemma
    return wordnets.look_up(lemma, word_class, story.study.settings.language)


def offers(story: Story, progress: Progress = silent) -> list[Offer | None]:
    """Look each sense up in the wordnets of its language. One with no use gets None."""
    study = story.study
    if not wordnets.installed(study.settings.language):
        raise UserError(
            "There is no wordnet for this language yet; add one with semchange wordnet."
        )
    found: list[Offer | None] = []
    for number, sense in enumerate(story.senses):
        vectors = story.uses.vectors[story.of_main_class(number).index]
        entries = listed_senses(story, sense.word_class)
        is_open = len(vectors) and not sense.is_name
        word, reading = Query.of(story.word), study.close_reading
        of_class = story.uses.table["word_class"].eq(
            -1 if sense.word_class is None else sense.word_class
        )
        alike = story.uses.vectors[of_class.to_numpy()]
        found.append(
            best_entries(reading, word, entries, vectors, alike, progress) if is_open else None
        )
    return found


def best_entries(
    reading: CloseReading,
    word: Query,
    entries: Sequence[Entry],
    uses: Floats,
    all_uses: Floats,
    progress: Progress,
) -> Offer:
    """Rank a word's entries, which come in the dictionary's order, for some of all its uses."""
    if not entries:
        return Offer([], 0)
    each = entry_vectors(reading, word, entries, progress)
    defined = np.array([vectors[0] for vectors in each])
    examples = unit_length(np.array([vectors[1:].sum(axis=0) for vectors in each]))
    centre = unit_length(reading.without_topic(uses).mean(axis=0))
    # Definitions all read like definitions. Moved to where the uses are, only their senses differ.
    moved = unit_length(
        defined - defined.mean(axis=0) + reading.without_topic(all_uses).mean(axis=0)
    )
    rarity = _RARITY * np.log(np.arange(1, len(entries) + 1))
    order = np.argsort(rarity - unit_length(moved + examples) @ centre)
    fit = (unit_length(defined + examples) @ centre).max()
    return Offer([entries[number] for number in order[:OFFERED]], float(fit))


def definition_table(story: Story, found: Sequence[Offer | None]) -> pd.DataFrame:
    """Make the table of `semchange word --show definitions`."""
    rows = [
        (label, place, entry.definition, ", ".join(entry.synonyms), offer.fits_none)
        for label, offer in zip(story.labels, found, strict=True)
        if offer
        for place, entry in enumerate(offer.entries or [Entry("")], 1)
    ]
    return pd.DataFrame(rows, columns=["sense", "rank", "definition", "synonyms", "fits_none"])
