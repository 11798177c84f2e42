"""The keys of all caches.

A key is made from its stage's version and its inputs' keys. So a change in one stage reaches
everything that was computed from it.
"""

import hashlib
from collections.abc import Mapping

import numpy as np

from sc_core.runtime.storage import digest

# Raise a stage's version when the same inputs would give it another result.
VERSIONS = {
    "index": 9,
    "corpus": 1,
    "period": 1,
    "sampling": 2,
    "lens": 1,
    "head": 1,
    "word classes": 1,
    "int8 export": 2,
    "half precision": 1,
    "vectors": 1,
    "joined vectors": 1,
    "sense space": 1,
    "measures": 4,
    "substitutes": 1,
    "was and now": 1,
    "when": 4,
    "word vectors": 2,
    "training": 1,
    "projection": 1,
    "study": 1,
    "edits": 1,
    "word": 1,
}


def cache_key(stage: str, *inputs: object) -> str:
    """Name a stage's result. An input is a plain value, an array, or anything with a `key`."""
    return digest(stage, VERSIONS[stage], _plain(inputs))


def _plain(value: object) -> object:
    if isinstance(key := getattr(value, "key", None), str):
        return key
    if isinstance(value, np.ndarray):
        return value.shape, hashlib.sha256(np.ascontiguousarray(value).data).hexdigest()
    if isinstance(value, Mapping):
        return [(name, _plain(value[name])) for name in sorted(value)]
    if isinstance(value, set | frozenset):
        return sorted(value)
    if isinstance(value, list | tuple):
        return [_plain(part) for part in value]
    if value is None or isinstance(value, str | bytes | int | float):
        return value
    raise TypeError(f"A {type(value).__name__} has no key.")
