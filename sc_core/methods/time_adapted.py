"""What becomes of a method when its model has been told each use's period."""

import copy
from typing import TypeVar

from sc_core.embed.adapted import Adapted
from sc_core.methods.baselines import NO_BASELINE
from sc_core.methods.method import Method

M = TypeVar("M", bound=Method)

_CITATIONS = (
    "Guy D. Rosin, Ido Guy and Kira Radinsky. 2022. Time Masking for Temporal Language Models.",
    "Guy D. Rosin and Kira Radinsky. 2022. Temporal Attention for Language Models.",
)


def with_model(method: M, adapted: Adapted | None) -> M:
    """Return the method as it works with an adapted model, or unchanged if it has none."""
    if adapted is None or not method.reads_uses:
        return method
    told = copy.copy(method)
    # Such a model parts the periods for every word, so shuffling its vectors shows nothing.
    told.baseline, told.shuffles_quickly = NO_BASELINE, False
    told.citations = (*method.citations, *_CITATIONS)
    if adapted.shuffle is not None:
        told.caveats = (
            "This model was trained with the periods shuffled: its scores show chance alone.",
        )
        return told
    told.caveats = (
        "This model is told each use's period, so every word differs somewhat. Only the "
        "order means something, and only a model adapted to shuffled periods shows chance.",
    )
    told.why_no_shuffle = (
        "A model that was told the periods cannot forget them; for its baseline, "
        "adapt another with the periods shuffled."
    )
    return told
