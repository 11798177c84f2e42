"""Closed-form comparisons of two fitted Gaussians, under a covariance mode."""

import numpy as np

from sc_core.measure.gaussian import Floats, Gaussian

# Keeps a dimension in which all the uses agree from dividing by zero.
_LEAST_VARIANCE = 1e-8


def kl(p: Gaussian, q: Gaussian, covariance: str) -> float:
    """Return KL(p || q). The full covariance is for lens vectors only."""
    gap = (q.mean - p.mean).astype(float)
    if covariance == "identity":
        return float(gap @ gap / 2)
    if covariance == "diagonal":
        var_p, var_q = (np.maximum(fit.variance.astype(float), _LEAST_VARIANCE) for fit in (p, q))
        return float(np.sum(var_p / var_q - 1 - np.log(var_p / var_q) + gap**2 / var_q) / 2)
    cov_p, cov_q = _invertible(p), _invertible(q)
    ratio = np.linalg.solve(cov_q, cov_p)
    spread = np.trace(ratio) - len(gap) - np.linalg.slogdet(ratio).logabsdet
    return float(spread + gap @ np.linalg.solve(cov_q, gap)) / 2


def kl_reverse(p: Gaussian, q: Gaussian, covariance: str) -> float:
    return kl(q, p, covariance)


def jeffreys(p: Gaussian, q: Gaussian, covariance: str) -> float:
    """Return the mean of KL's two directions, as in Aida and Bollegala (2023), equation 5."""
    return (kl(p, q, covariance) + kl(q, p, covariance)) / 2


def wasserstein(p: Gaussian, q: Gaussian, covariance: str) -> float:
    """Return the 2-Wasserstein distance, which needs no inverse."""
    gap = (q.mean - p.mean).astype(float)
    shapes = 0.0
    if covariance == "diagonal":
        shapes = np.sum((np.sqrt(p.variance) - np.sqrt(q.variance)) ** 2)
    elif covariance == "full":
        root_p, root_q = (_smallest_root(fit) for fit in (p, q))
        overlap = np.linalg.svdvals(root_p @ root_q.T).sum()
        shapes = np.sum(root_p**2) + np.sum(root_q**2) - 2 * overlap
    return float(np.sqrt(gap @ gap + max(shapes, 0)))


def _invertible(fit: Gaussian) -> Floats:
    """Return the covariance, plus one more use's worth of the spread within a sense.

    That spread is 1 under a lens.
    """
    root = fit.root.astype(float)
    return root.T @ root + np.eye(root.shape[1]) / len(root)


def _smallest_root(fit: Gaussian) -> Floats:
    root = fit.root.astype(float)
    return np.asarray(np.linalg.qr(root, mode="r")) if len(root) > root.shape[1] else root
