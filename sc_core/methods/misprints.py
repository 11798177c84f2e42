"""Uses that are really another word, as when a scanner reads founded as rounded."""

from collections import Counter
from dataclasses import replace

import numpy as np

from sc_core.corpus.aside import MISPRINT, NAME, SortedUses
from sc_core.corpus.language import fold
from sc_core.corpus.lookalikes import better_fits
from sc_core.corpus.period import Period
from sc_core.corpus.surroundings import surroundings
from sc_core.corpus.uses import Uses
from sc_core.embed.substitutes import substitutes
from sc_core.runtime.progress import Progress

_USES_ASKED = 8
_FEWEST_USES = 5
# A form is looked at if it has this share of the word's uses in the period.
_LEAST_SHARE = 0.2
# The right word must be among this many guesses, and this many times as likely as the printed one.
_BEST_GUESSES, _TIMES_AS_LIKELY = 10, 10


def without_misprints(
    word: str, period: Period, found: SortedUses, model: str, progress: Progress
) -> SortedUses:
    """Set aside each form for which the model mostly guesses a word that is one letter away."""
    forms = np.array([fold(passage.parts()[1]) for passage in found.uses.passages()], object)
    for form, count in Counter(forms[found.reasons != NAME]).items():
        rows = (forms == form) & (found.reasons != NAME)
        if count >= max(_FEWEST_USES, _LEAST_SHARE * len(forms)) and (
            meant := _meant(word, form, period, found.uses[rows][:_USES_ASKED], model, progress)
        ):
            label = f"“{form}” for “{meant}”"
            reasons, labels = (
                np.where(rows, MISPRINT, found.reasons),
                np.where(rows, label, found.labels),
            )
            found = replace(found, reasons=reasons, labels=labels)
    return found


def _meant(word: str, form: str, period: Period, uses: Uses, model: str, progress: Progress) -> str:
    """Find the word that a form stands for. The corpus alone rules most out, with no model."""
    fits = Counter(rival for use in surroundings(uses) for rival in better_fits(period, use))
    if not (rivals := sorted(rival for rival in fits if 4 * fits[rival] >= len(uses))):
        return ""
    keys = uses.keys.tolist()
    guesses = substitutes(model, word, dict(zip(keys, uses.passages(), strict=True)), progress)
    votes: Counter[str] = Counter()
    for key in keys:
        chances = {fold(guess): chance for guess, chance in reversed(guesses.get(key, {}).items())}
        best = sorted(chances, key=chances.__getitem__, reverse=True)[:_BEST_GUESSES]
        least = _TIMES_AS_LIKELY * chances.get(form, 0)
        votes.update(rival for rival in rivals if rival in best and chances[rival] > least)
    return next((rival for rival, count in votes.most_common(1) if 2 * count >= len(uses)), "")
