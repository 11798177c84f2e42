"""Long work in threads of its own, so that a page can rerun while it goes on."""

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from typing import Any, Generic, TypeVar

from sc_core.runtime.progress import Meter, current_meter

T = TypeVar("T")

_RESULTS_KEPT = 48
_SECONDS_STILL_WATCHING = 5


class _Unwanted(BaseException):
    """Not an Exception, so that nothing on its way up takes it for a failure to explain."""


class Job(Generic[T]):
    def __init__(self, work: Callable[["Job[T]"], T]) -> None:
        self.meter = Meter()
        self.partial: T | None = None
        # When each of those who want it last looked.
        self.owners: dict[Hashable, float] = {}
        self.stopped = False
        self.started = time.monotonic()
        self._future: Future[T] = Future()
        threading.Thread(target=self._run, args=[work], daemon=True).start()

    def report(self, stage: str, done: float, total: float) -> None:
        """Serve as the work's `Progress`, and end the work here if it is no longer wanted."""
        if self.stopped:
            raise _Unwanted
        self.meter(stage, done, total)

    def seen_by(self, owner: Hashable) -> None:
        self.owners[owner] = time.monotonic()

    def show(self, partial: T) -> None:
        """Offer a partial result to those who wait."""
        self.partial = partial

    def done(self, within: float = 0) -> bool:
        return bool(wait([self._future], within).done)

    @property
    def failed(self) -> bool:
        return self.done() and self._future.exception() is not None

    def result(self) -> T:
        return self._future.result()

    def _run(self, work: Callable[["Job[T]"], T]) -> None:
        current_meter.set(self.meter)
        try:
            self._future.set_result(work(self))
        except (Exception, _Unwanted) as error:
            self._future.set_exception(error)


class Jobs:
    """All who ask for one key share one job. An owner wants one job at a time."""

    def __init__(self) -> None:
        self._jobs: OrderedDict[Hashable, Job[Any]] = OrderedDict()
        self._lock = threading.Lock()

    def want(self, owner: Hashable, key: Hashable, work: Callable[[Job[T]], T]) -> Job[T]:
        """Return the job for `key`, started if need be. It goes on even if the owner vanishes."""
        with self._lock:
            known = self._jobs.get(key)
            # A failure is told only to those who waited for it. Others get a new try.
            if known is None or (known.failed and owner not in known.owners):
                self._jobs[key] = Job(work)
            self._jobs.move_to_end(key)
            wanted = self._jobs[key]
            self._leave(owner, staying_with=wanted)
            wanted.seen_by(owner)
            finished = [other for other, job in self._jobs.items() if job.done()]
            for other in finished[:-_RESULTS_KEPT]:
                del self._jobs[other]
            return wanted

    def leave(self, owner: Hashable) -> None:
        """Stop the owner's job, unless another is watching it."""
        with self._lock:
            self._leave(owner, staying_with=None)

    def _leave(self, owner: Hashable, staying_with: Job[Any] | None) -> None:
        for key, job in list(self._jobs.items()):
            if job is not staying_with and job.owners.pop(owner, 0) and not job.done():
                last_seen = max(list(job.owners.values()), default=-math.inf)
                if time.monotonic() - last_seen > _SECONDS_STILL_WATCHING:
                    job.stopped = True
                    del self._jobs[key]

    def finished(self, key: Hashable) -> Any:
        """Return the result of the job for `key`, or None if there is none yet."""
        job = self._jobs.get(key)
        return job.result() if job and job.done() and not job.failed else None

    def forget_finished(self) -> None:
        """Let go of all results, and so of the files that they hold open."""
        with self._lock:
            self._jobs = OrderedDict(item for item in self._jobs.items() if not item[1].done())

    def forget(self, job: Job[Any]) -> None:
        """Let a failed job be tried again."""
        with self._lock:
            self._jobs = OrderedDict(item for item in self._jobs.items() if item[1] is not job)
