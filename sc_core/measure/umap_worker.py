"""UMAP in a process of its own: it compiles for many seconds, and aborts in two threads at once."""

import atexit
import os
import threading
import warnings
from concurrent.futures import Executor
from functools import cache

import numpy as np

from sc_core.measure.gaussian import Floats
from sc_core.runtime.errors import UserError

_one_start_at_a_time = threading.Lock()


def run_umap(vectors: Floats, start: Floats, seed: int) -> Floats:
    """Lay vectors out in a plane, from the first layout `start` of shape (points, 2)."""
    import loky

    try:
        with _one_start_at_a_time:
            layout = _worker().submit(_layout, vectors, start, seed)
        return np.asarray(layout.result())
    except loky.BrokenProcessPool as error:
        _worker.cache_clear()
        raise UserError(
            "UMAP stopped before it finished; try again, or choose another projection."
        ) from error


@cache
def _worker() -> Executor:
    """Start the one worker. Loky's reusable executor would start another for each thread."""
    import loky

    worker: Executor = loky.ProcessPoolExecutor(1, initializer=_end_with, initargs=(os.getpid(),))
    atexit.register(worker.shutdown)
    return worker


def _layout(vectors: Floats, start: Floats, seed: int) -> Floats:
    warnings.simplefilter("ignore")
    from sklearn.metrics import euclidean_distances
    from umap import UMAP

    model = UMAP(min(15, len(vectors) - 1), metric="precomputed", init=start, random_state=seed)
    return np.asarray(model.fit_transform(euclidean_distances(vectors.astype(np.float32))))


def _end_with(parent: int) -> None:
    """End this worker when its parent ends.

    It waits without a time limit, so it would otherwise outlive a parent that is killed.
    """
    import psutil

    def wait() -> None:
        psutil.Process(parent).wait()
        os._exit(0)

    threading.Thread(target=wait, daemon=True).start()
