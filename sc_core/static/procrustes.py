"""Orthogonal Procrustes (Hamilton et al. 2016): one rotation, and nothing else."""

from sc_core.measure.gaussian import Floats


def procrustes(x: Floats, z: Floats) -> tuple[Floats, Floats]:
    """Return x and z, whose rows are the same words, both in the space of z."""
    from scipy.linalg import orthogonal_procrustes

    return x @ orthogonal_procrustes(x, z)[0], z
