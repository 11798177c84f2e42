"""Results that are kept in memory, and can all be let go at once."""

import gc
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, Generic, TypeVar, cast

T = TypeVar("T")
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


class Memo:
    """Results that are kept for as long as their owner lives."""

    def __init__(self) -> None:
        self._results: dict[Hashable, Any] = {}

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        """Return the result that has this key, and make it if it is not here."""
        if key not in self._results:
            self._results[key] = make()
        return cast(T, self._results[key])


class Recent(Generic[T]):
    """The latest few results, by key, for work whose arguments cannot serve as one."""

    def __init__(self, count: int) -> None:
        self._slot: Callable[[str], list[T]] = remembered(count)(lambda key: [])

    def get(self, key: str, make: Callable[[], T]) -> T:
        """Return the result that has this key, and make it if it is not here."""
        slot = self._slot(key)
        if not slot:
            slot.append(make())
        return slot[0]
