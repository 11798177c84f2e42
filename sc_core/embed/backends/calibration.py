"""The text on which a model is tried before it runs in fewer bits, and the keys that follow."""

from functools import cache

from sc_core.runtime.keys import cache_key

_STAGES = {"int8": "int8 export", "fp16": "half precision"}


@cache
def calibration_texts() -> list[str]:
    """Return varied sentences. A model's large dimensions are the same for any text."""
    from sc_core.corpus.builtin import BUILTIN

    return [document.text for document in BUILTIN["tutorial"].read()][::16]


def network_key(revision: str, precision: str) -> str:
    """Name a model as it runs at a precision."""
    if precision not in _STAGES:
        return revision
    return cache_key(_STAGES[precision], revision, calibration_texts())
