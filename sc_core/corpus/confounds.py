"""Signs in the scored uses that a score may come from something other than meaning."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from sc_core.corpus.language import fold
from sc_core.corpus.period import Period
from sc_core.corpus.uses import Uses

_FORMS_MOVED = 0.35


def _changes_form(periods: Sequence[Period], samples: Sequence[Uses]) -> bool:
    """Tell whether many of one period's forms must change to match the other's, beyond noise."""
    a, b = (Counter(fold(each.parts()[1]) for each in uses.passages()) for uses in samples)
    moved = sum(abs(a[form] / a.total() - b[form] / b.total()) for form in a | b) / 2
    noise = 0.4 * ((len(a | b) - 1) * (1 / a.total() + 1 / b.total())) ** 0.5
    return bool(moved - noise >= _FORMS_MOVED)


def _has_one_source(periods: Sequence[Period], samples: Sequence[Uses]) -> bool:
    # Where a period is one or two texts, that is said once and not for every word.
    return all(period.document_count > 2 for period in periods) and any(
        np.unique(uses.document_units, return_counts=True)[1].max() > len(uses) / 2
        for uses in samples
    )


class Confound(NamedTuple):
    help: str
    found: Callable[[Sequence[Period], Sequence[Uses]], bool]


CONFOUNDS = {
    "form": Confound("the periods favour different inflected forms of it", _changes_form),
    "one document": Confound("one document has most of a period's uses", _has_one_source),
}


def find_confounds(periods: Sequence[Period], samples: Sequence[Uses]) -> str:
    """Name those of `CONFOUNDS` that two periods' uses show, with commas between them."""
    found = (
        name for name, each in CONFOUNDS.items() if all(samples) and each.found(periods, samples)
    )
    return ", ".join(found)
