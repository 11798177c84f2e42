"""GeoMM: two rotations P, Q and a shared metric M that minimise |X P'MQ Z' - I|² + lambda |M|²."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from sc_core.measure.gaussian import Floats

CONJUGATE_GRADIENT_STEPS = 150
# In units of a typical product of the two periods' eigenvalues, which is (words / dimensions)².
_PENALTY = 20


class Problem(NamedTuple):
    """All that the loss needs of the vectors, so that no words x words matrix is built."""

    xx: Floats
    zz: Floats
    xz: Floats
    words: int
    penalty: float

    @classmethod
    def of(cls, x: Floats, z: Floats) -> "Problem":
        words, dimensions = x.shape
        xx, zz, xz = (product.astype(float) for product in (x.T @ x, z.T @ z, x.T @ z))
        return cls(xx, zz, xz, words, _PENALTY * (words / dimensions) ** 2)

    def loss(self, w: Floats) -> float:
        """Return the loss at W = P'MQ, whose norm is M's."""
        return float(np.vdot(w, self.gradient(w) / 2 - self.xz)) + self.words

    def gradient(self, w: Floats) -> Floats:
        return 2 * (self.xx @ w @ self.zz - self.xz + self.penalty * w)


def closed_form(problem: Problem) -> Floats:
    """Solve it as a ridge regression: every W factors into rotations and a metric by its SVD."""
    (a, e), (b, f) = np.linalg.eigh(problem.xx), np.linalg.eigh(problem.zz)
    return np.asarray(e @ ((e.T @ problem.xz @ f) / (np.outer(a, b) + problem.penalty)) @ f.T)


def conjugate_gradient(problem: Problem, steps: int = CONJUGATE_GRADIENT_STEPS) -> Floats:
    """Descend, as in the paper, on the product of two Stiefel manifolds and the positive cone."""
    import pymanopt
    from pymanopt.manifolds import Product, Stiefel, SymmetricPositiveDefinite

    size = len(problem.xx)
    manifold = Product([Stiefel(size, size), SymmetricPositiveDefinite(size), Stiefel(size, size)])

    @pymanopt.function.numpy(manifold)
    def loss(p: Floats, m: Floats, q: Floats) -> float:
        return problem.loss(p.T @ m @ q)

    @pymanopt.function.numpy(manifold)
    def gradient(p: Floats, m: Floats, q: Floats) -> list[Floats]:
        g = problem.gradient(p.T @ m @ q)
        return [m @ q @ g.T, p @ g @ q.T, m @ p @ g]

    # Descent cannot turn a rotation into a reflection, so it starts from Procrustes's answer.
    u, _, vt = np.linalg.svd(problem.xz)
    w = u @ vt
    scale = np.vdot(w, problem.xz) / np.vdot(w, problem.gradient(w) / 2 + problem.xz)
    optimiser = pymanopt.optimizers.ConjugateGradient(max_iterations=steps, verbosity=0)
    p, m, q = optimiser.run(
        pymanopt.Problem(manifold, loss, euclidean_gradient=gradient),
        initial_point=[u.T, scale * np.eye(size), vt],
    ).point
    return np.asarray(p.T @ m @ q)


class Solver(NamedTuple):
    label: str
    help: str
    solve: Callable[[Problem], Floats]


SOLVERS = {
    "closed-form": Solver("Closed form", "the best alignment, at once", closed_form),
    "conjugate-gradient": Solver(
        "Conjugate gradient",
        f"{CONJUGATE_GRADIENT_STEPS} steps towards it on the paper's manifolds",
        conjugate_gradient,
    ),
}


def geomm(x: Floats, z: Floats, solver: str = "closed-form") -> tuple[Floats, Floats]:
    """Return x and z, whose rows are the same words, both in the shared space."""
    u, s, vt = np.linalg.svd(SOLVERS[solver].solve(Problem.of(x, z)))
    return x @ (u * np.sqrt(s)).astype(x.dtype), z @ (vt.T * np.sqrt(s)).astype(z.dtype)
