"""UMAP in a process of its own: it compiles for many seconds, and aborts in two threads at once.

Requests and answers are lines of JSON, so the worker ends when its parent's pipe closes.
"""

import json
import subprocess
import sys
import threading
import warnings
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np

from sc_core.measure.gaussian import Floats
from sc_core.runtime.errors import UserError

_one_request_at_a_time = threading.Lock()


def run_umap(vectors: Floats, start: Floats, seed: int) -> Floats:
    """`start` is the first layout, shape (points, 2)."""
    with _one_request_at_a_time:
        worker = _worker()
        assert worker.stdin and worker.stdout
        with suppress(OSError, ValueError):
            print(
                json.dumps([vectors.tolist(), start.tolist(), seed]), file=worker.stdin, flush=True
            )
            return np.array(json.loads(worker.stdout.readline()))
        _worker.cache_clear()
    raise UserError("UMAP stopped before it finished; try again, or choose another projection.")


@cache
def _worker() -> "subprocess.Popen[str]":
    # Started beside the package, so that a checkout works without being installed.
    command, folder, pipe = (
        [sys.executable, "-m", __name__],
        Path(__file__).parents[2],
        subprocess.PIPE,
    )
    return subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True)


def _serve() -> None:
    warnings.simplefilter("ignore")
    from sklearn.metrics import euclidean_distances
    from umap import UMAP

    for request in sys.stdin:
        vectors, start, seed = json.loads(request)
        neighbours = min(15, len(vectors) - 1)
        model = UMAP(neighbours, metric="precomputed", init=np.array(start), random_state=seed)
        points = model.fit_transform(euclidean_distances(np.array(vectors, np.float32)))
        print(json.dumps(points.tolist()), flush=True)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, BrokenPipeError):
        _serve()
