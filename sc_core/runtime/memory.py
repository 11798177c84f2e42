"""Results that are kept in memory, and can all be let go at once."""

import gc
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

_caches: list[Any] = []


def remembered(count: int) -> Callable[[F], F]:
    """Keep a function's latest results, as `lru_cache` does. Use it where they hold a corpus."""

    def decorate(function: F) -> F:
        _caches.append(lru_cache(count)(function))
        return cast(F, _caches[-1])

    return decorate


def forget_everything() -> None:
    """Drop all remembered results, so that the files which they hold open can be deleted."""
    for cache in _caches:
        cache.cache_clear()
    gc.collect()
