"""What a use's spelling adds to its tag: whether it is a name, or a participle."""

from collections.abc import Sequence

import numpy as np
import regex

from sc_core.corpus.classes import Classes, WordClass
from sc_core.corpus.language import capitalises_nouns
from sc_core.corpus.period import Period
from sc_core.corpus.surroundings import NO_WORD, Surroundings

# With more capitals than this, a text gives one to every noun; with fewer, it has lost them.
_MOST_CAPITALS, _FEWEST_CAPITALS = 0.2, 0.002
_NAME_BEFORE = regex.compile(r"(?r)(?<=[\p{Ll},;] )(?:\p{Lu}\p{L}+[ -]){1,3}$")
_NAME_AFTER = regex.compile(r"(?:[ -]\p{Lu}\p{L}+){1,3}")


def corrected(period: Period, uses: Sequence[Surroundings], tagged: Classes) -> Classes:
    """Let a capital inside a sentence make a name, and the lack of any capital unmake one."""
    # No plural or singular ends so: the disadvantaged are named by an adjective.
    is_past = [use.form.endswith("ed") and is_participle(period, use) for use in uses]
    tagged = np.where(np.array(is_past, bool) & (tagged == WordClass.NOUN), WordClass.ADJ, tagged)
    is_tagged_name, share = tagged == WordClass.PROPN, period.capital_share
    if share < _FEWEST_CAPITALS:
        return tagged
    is_name = is_tagged_name & np.array([not use.form.islower() for use in uses], bool)
    if share < _MOST_CAPITALS and not capitalises_nouns(period.corpus.language):
        is_name |= np.array(list(map(_has_telling_capital, uses)), bool)
    return np.where(is_name, WordClass.PROPN, np.where(is_tagged_name, WordClass.NOUN, tagged))


def _has_telling_capital(use: Surroundings) -> bool:
    is_inside = use.left.type != NO_WORD and use.left.gap in (" ", ", ", "; ", "-")
    return is_inside and use.form[0].isupper() and not use.with_sides(True, False).isupper()


def whole_name(use: Surroundings, period: Period) -> str:
    left, word, right = use.passage.parts()
    if capitalises_nouns(period.corpus.language):
        return word
    before, after = _NAME_BEFORE.search(left), _NAME_AFTER.match(right)
    return (before[0] if before else "") + word + (after[0] if after else "")


def is_participle(period: Period, use: Surroundings) -> bool:
    form = use.form.lower()
    is_inflected = form.isalpha() and period.corpus.lemmas[use.type].lower() != form
    return period.corpus.language == "en" and form.endswith(("ed", "ing")) and is_inflected
