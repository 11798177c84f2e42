"""Two-dimensional views of vectors. A projection is one entry in `PROJECTIONS`."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import numpy as np

from sc_core.measure.gaussian import Floats
from sc_core.measure.umap_worker import run_umap
from sc_core.runtime.errors import UserError
from sc_core.runtime.keys import cache_key
from sc_core.runtime.memory import Recent

# Below this many distinct points, neighbourhoods mean nothing and PCA shows them better.
_FEWEST_FOR_NEIGHBOURS = 8
_recent = Recent[Floats](32)


def principal_axes(vectors: Floats) -> Callable[[Floats], Floats]:
    """Return the map onto the two directions in which these vectors vary most."""
    centre = vectors.mean(axis=0)
    axes = np.linalg.svd(vectors - centre, full_matrices=False)[2][:2]
    axes = np.pad(axes, ((0, 2 - len(axes)), (0, 0)))
    return lambda points: (points - centre) @ axes.T


def _pca(vectors: Floats, seed: int) -> Floats:
    return principal_axes(vectors)(vectors)


def _tsne(vectors: Floats, seed: int) -> Floats:
    from sklearn.manifold import TSNE

    count = len(vectors)
    # The automatic learning rate has a floor that flings stray points out of small clouds.
    model = TSNE(
        perplexity=min(30, (count - 1) / 3),
        learning_rate=count / 12,
        max_iter=500,
        random_state=seed,
    )
    return np.asarray(model.fit_transform(vectors))


def _umap(vectors: Floats, seed: int) -> Floats:
    return run_umap(vectors, _pca(vectors, seed), seed)


@cache
def warm_up(after_seconds: float) -> None:
    """Start the projections once in the background, so that the first real one is quick."""

    def run_each() -> None:
        sample = np.random.default_rng(0).standard_normal((30, 5), np.float32)
        # A library that is imported while the program ends raises a RuntimeError.
        with suppress(UserError, RuntimeError):
            for projection in PROJECTIONS.values():
                projection.run(sample, 0)

    timer = threading.Timer(after_seconds, run_each)
    timer.daemon = True
    timer.start()


class Projection(NamedTuple):
    label: str
    help: str
    run: Callable[[Floats, int], Floats]


PROJECTIONS = {
    "tsne": Projection("t-SNE", "keeps similar uses together; long gaps mean little", _tsne),
    "umap": Projection("UMAP", "is like t-SNE, with tighter groups", _umap),
    "pca": Projection("PCA", "keeps the true scale, along two directions only", _pca),
}


def project(vectors: Floats, projection: str, seed: int) -> Floats:
    """Lay vectors out in a plane, shape (points, 2)."""
    enough = len({vector.tobytes() for vector in vectors}) >= _FEWEST_FOR_NEIGHBOURS
    run, key = (
        PROJECTIONS[projection if enough else "pca"].run,
        cache_key("projection", vectors, projection, seed),
    )
    return _recent.get(key, lambda: run(vectors, seed))
