import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.metrics import silhouette_score

from sc_core.measure.projection import PROJECTIONS, project

LABELS = np.repeat([0, 1], 30)
VECTORS = (np.random.default_rng(0).normal(size=(60, 20)) + 3 * LABELS[:, None]).astype("f4")


@pytest.mark.parametrize("projection", PROJECTIONS)
def test_clusters_stay_apart_and_threads_agree(projection):
    with ThreadPoolExecutor(3) as threads:
        first, *others = threads.map(lambda _: PROJECTIONS[projection].run(VECTORS, 0), range(3))
    assert sum("LokyProcess" in each.name for each in multiprocessing.active_children()) <= 1
    assert silhouette_score(first, LABELS) > 0.6
    np.testing.assert_allclose(others, [first, first], atol=1e-4)


def test_pca_equals_scikit_learn():
    expected = PCA(2).fit_transform(VECTORS)
    np.testing.assert_allclose(abs(project(VECTORS, "pca", 0)), abs(expected), atol=1e-3)


@pytest.mark.parametrize("projection", PROJECTIONS)
@pytest.mark.parametrize("vectors", [np.ones((12, 5), "f4"), VECTORS[:4], VECTORS[:8]])
def test_few_or_identical_points(projection, vectors):
    points = project(vectors, projection, 0)
    assert points.shape == (len(vectors), 2)
    assert np.isfinite(points).all()
