"""Senses that a word had only outside the compared periods, and that its story therefore lacks."""

import numpy as np
from numpy.typing import NDArray

from sc_core.measure.distances import unit_length
from sc_core.senses.clusters import find_senses
from sc_core.senses.grammar import grammar_of
from sc_core.senses.naming import typical_phrases
from sc_core.word.story import Story
from sc_core.word.uses import WordUses

_FEWEST_USES, _LEAST_SHARE_OUTSIDE = 8, 0.75
_TEXT = ["left", "word", "right"]


def further_senses(story: Story, uses: WordUses) -> dict[str, NDArray[np.bool_]]:
    """Mark the uses of each such sense, by its label. The linguist's own senses get no others."""
    study, known = story.study, story.uses.without_excluded()
    if story.edits.is_taught or not all(period.is_years for period in study.periods):
        return {}
    years = uses.table["year"].to_numpy(float, na_value=np.nan)
    ranges = filter(None, (period.years for period in study.periods))
    is_outside = ~np.any([(years >= first) & (years <= last) for first, last in ranges], axis=0)
    if is_outside.sum() < _FEWEST_USES:
        return {}
    texts, language = uses.table[_TEXT].to_numpy(), study.settings.language
    likeness = study.close_reading.one_sense_likeness(1)
    clusters = find_senses(uses.vectors, grammar_of(texts, language), likeness)
    senses = (known.table["sense"].eq(n).to_numpy() for n in set(known.table["sense"]))
    centres = unit_length(np.array([known.vectors[rows].mean(axis=0) for rows in senses]))
    found = [
        rows
        for rows in (clusters == number for number in np.unique(clusters))
        if rows.sum() >= _FEWEST_USES
        and is_outside[rows].mean() >= _LEAST_SHARE_OUTSIDE
        and (centres @ unit_length(uses.vectors[rows].mean(axis=0))).max() < likeness
    ]
    phrases = typical_phrases([texts[rows] for rows in found], language) if found else []
    named = zip(phrases, found, strict=True)
    return {
        f"outside the periods {n} ({phrase})": rows for n, (phrase, rows) in enumerate(named, 1)
    }
