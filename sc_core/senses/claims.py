"""What may be said to have become of each sense, between the first period and the last."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sc_core.measure.gaussian import Floats
from sc_core.senses.edits import Keys, among
from sc_core.senses.labelling import Labeller

# Marks the uses of the first period, and those of the last.
Ends = Sequence[NDArray[np.bool_]]

NO_CLEAR_CHANGE = "no clear change"
STATUSES = {
    "gained": "absent at first and common later, on strong evidence or on your answers",
    "lost": "common at first and absent later, on strong evidence or on your answers",
    "possibly gained": "nearly absent at first and common later, but not checked",
    "possibly lost": "common at first and nearly absent later, but not checked",
    "growing": "commoner than it was, by more than chance",
    "shrinking": "rarer than it was, by more than chance",
    NO_CLEAR_CHANGE: "chance could explain the difference",
}

# A sense is nearly absent below this share, since a few uses always land in the wrong sense.
_ABSENT_BELOW, _PRESENT_FROM, _TIMES_COMMONER = 0.05, 0.1, 5
# Up to this share, all of a period's uses of a sense might be mistakes.
_SUSPECT_BELOW, _SUSPECT_TIMES = 0.2, 3
# How many of the other period's uses, those most like a sense, decide whether it was there.
_DECIDERS = 3
# Unchecked, a sense must have this share, and its deciders be no more like it than this share of
# its own uses are.
_STRONG_SHARE, _STRONG_QUANTILE = 0.25, 0.1
# With more unclear uses than this, a period could be hiding the sense among them.
_MOST_UNCLEAR = 0.2


def is_whole_change(before: float, after: float) -> bool:
    """Tell whether a sense with these shares came or went."""
    fewer, more = sorted((before, after))
    return fewer < _ABSENT_BELOW and more >= max(_PRESENT_FROM, _TIMES_COMMONER * fewer)


def statuses(
    keys: Keys,
    vectors: Floats,
    forms: NDArray[np.str_],
    ends: Ends,
    labeller: Labeller,
    has_moved: Sequence[bool],
) -> list[str]:
    """Give each sense one of `STATUSES`.

    `forms` has each use's word as written, and `has_moved` says which pass the test of chance.
    """
    labels, _, clear = labeller.label(keys, vectors)
    deciders, found = deciding_uses(keys, vectors, ends, labeller), []
    is_placed = among(keys, labeller.edits.answered)
    for number, moved in enumerate(has_moved):
        before, after = (np.mean(labels[end & clear] == number) for end in ends)
        scarce, common = ends if after > before else ends[::-1]
        is_sense, verb = labels == number, "gained" if after > before else "lost"
        if not moved:
            found.append(NO_CLEAR_CHANGE)
        elif not is_whole_change(before, after) or (is_sense & scarce & is_placed).any():
            found.append("growing" if after > before else "shrinking")
        else:
            rows = deciders[number]
            is_checked = is_placed[rows].all() and (is_sense & common & is_placed).any()
            is_strong = (
                min(before, after) == 0
                and max(before, after) >= _STRONG_SHARE
                and np.mean(~clear[scarce]) <= _MOST_UNCLEAR
                # The model takes an old spelling, or a name's capital, for another meaning.
                and np.isin(forms[is_sense & common], forms[scarce]).mean() >= 0.5
                and _stands_apart(vectors[is_sense & common], vectors[scarce])
            )
            found.append(verb if is_checked or is_strong else f"possibly {verb}")
    return found


def deciding_uses(
    keys: Keys, vectors: Floats, ends: Ends, labeller: Labeller
) -> dict[int, NDArray[np.intp]]:
    """For each sense that a period may lack, list the rows of its uses most like that sense.

    The scarcest sense is first. One that the linguist has found in the period needs no more.
    """
    labels, _, clear = labeller.label(keys, vectors)
    if not (ends and all((end & clear).any() for end in ends)):
        return {}
    is_placed, found = among(keys, labeller.edits.answered), []
    for number in range(len(labeller.senses)):
        is_sense = labels == number
        shares = [is_sense[end & clear].mean() for end in ends]
        scarce, fewer, more = ends[int(np.argmin(shares))], min(shares), max(shares)
        is_suspect = fewer < _SUSPECT_BELOW and more >= max(_PRESENT_FROM, _SUSPECT_TIMES * fewer)
        if is_suspect and not (is_sense & scarce & is_placed).any():
            rows = np.flatnonzero(scarce)
            likeness = vectors[rows] @ vectors[is_sense & ~scarce].mean(axis=0)
            found.append((fewer, number, rows[np.argsort(-likeness)[:_DECIDERS]]))
    return {number: rows for _, number, rows in sorted(found, key=lambda each: each[:2])}


def _stands_apart(of_sense: Floats, others: Floats) -> bool:
    centre = of_sense.mean(axis=0)
    closest = np.sort(others @ centre)[-_DECIDERS:].mean()
    return bool(closest < np.quantile(of_sense @ centre, _STRONG_QUANTILE))


def kind_of_change(found: Sequence[str]) -> str:
    """Name the change in a word whose senses have been checked, or return nothing."""
    if any(status.startswith("possibly") for status in found):
        return ""
    kinds = {(True, True): "replacement", (True, False): "broadening", (False, True): "narrowing"}
    return kinds.get(("gained" in found, "lost" in found), "")
