"""Handing work to a Dask cluster. Workers only compute; this process alone writes the store."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any, TypeVar

from sc_core.runtime.errors import UserError

T = TypeVar("T")

_SECONDS_TO_CONNECT = 10
_TASKS_A_THREAD = 3
_clients: list[Any] = []


@contextmanager
def using(address: str | None) -> Iterator[None]:
    """Run indexing and embedding on a scheduler's workers within this block, if one is named."""
    if not address:
        yield
        return
    with _connect(address) as connected:
        from distributed import KilledWorker

        _clients.append(connected)
        try:
            yield
        except (KilledWorker, CancelledError) as error:
            raise OSError(
                "The cluster gave up; what was finished is kept for the next run."
            ) from error
        finally:
            _clients.remove(connected)


def client() -> Any:
    """Return the Dask client in use, or None if work runs in this process."""
    return _clients[-1] if _clients else None


def threads() -> int:
    """Count the threads of all the cluster's workers."""
    return max(1, sum(client().nthreads().values()))


def in_order(work: Callable[[Any], T], items: Iterable[Any]) -> Iterator[T]:
    """Apply `work` as `map` does. On a cluster, read only enough ahead to keep workers busy."""
    if not client():
        yield from map(work, items)
        return
    running: deque[Any] = deque()
    for item in items:
        running.append(client().submit(work, item, pure=False))
        while len(running) > _TASKS_A_THREAD * threads():
            yield running.popleft().result()
    while running:
        yield running.popleft().result()


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise UserError("A scheduler needs Dask: pip install 'semchange[cluster]'.") from error
    try:
        return Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UserError(f"No Dask scheduler answers at {address}.") from error
