"""A word as a mixture of Gaussians that both periods share, each in its own proportions."""

import numpy as np

from sc_core.measure import significance
from sc_core.measure.evidence import Evidence
from sc_core.measure.gaussian import Floats, Gaussian
from sc_core.measure.shift import PERMUTATIONS, RESAMPLES, TestedScore, Typical, observed_parts
from sc_core.senses.clusters import Geometry, Labels, centres, cluster

# Chosen on changes simulated from SemCor; see docs/accuracy.md.
_GRAIN = "finest"
_VARIANCE = 0.05


def memberships(vectors: Floats, space: Geometry) -> Floats:
    """How likely each use is to come from each round Gaussian, shape (uses, components)."""
    likeness = vectors @ centres(vectors, cluster(vectors, space, _GRAIN)).T
    densities = np.exp((likeness - likeness.max(axis=1, keepdims=True)) / _VARIANCE)
    return np.asarray(densities / densities.sum(axis=1, keepdims=True))


def jensen_shannon(a: Floats, b: Floats) -> Floats:
    """The distance, from 0 to 1, between rows of counts."""
    from scipy.special import entr

    p, q = (counts / counts.sum(axis=1, keepdims=True) for counts in (a, b))
    divergence = (entr((p + q) / 2) - (entr(p) + entr(q)) / 2).sum(axis=1) / np.log(2)
    return np.asarray(np.sqrt(divergence.clip(0)))


def measure_mixture(
    evidence: Evidence, space: Geometry, usual: Typical, rng: np.random.Generator
) -> TestedScore:
    """The distance between the periods' proportions, less its mean under chance."""
    counts, later = evidence.unit_sums(memberships(evidence.vectors, space)), evidence.later

    def distance(a: Floats, b: Floats) -> Floats:
        return jensen_shannon(a @ counts, b @ counts)

    seen = distance(1.0 - later[None], 1.0 * later[None]).item()
    dealt = significance.permutations(later, PERMUTATIONS, rng)
    null, least = distance(1 - dealt, dealt), significance.least_p(later)
    resampled = distance(*(significance.resamples(s, RESAMPLES, rng) for s in (~later, later)))
    low, high = np.quantile(resampled, (0.025, 0.975))
    return TestedScore(
        score=seen - null.mean(),
        low=min(low, seen) - null.mean(),
        high=max(high, seen) - null.mean(),
        p_value=significance.p_value(seen, null, least),
        chance=np.quantile(null, 1 - significance.LEVEL) - null.mean(),
        least_p=least,
        # The panel has too few uses of a word for mixtures, so verdicts go by the shift's size.
        size=observed_parts(evidence).size.item(),
        typical_size=usual.size,
    )


def draw_mixtures(
    sides: tuple[Floats, Floats],
    for_senses: Floats,
    space: Geometry,
    count: int,
    rng: np.random.Generator,
) -> list[Floats]:
    """Draws for each period in the space of `sides`, with components found in `for_senses`."""
    vectors, labels = np.concatenate(sides), cluster(for_senses, space, _GRAIN)
    fits = [Gaussian(vectors[labels == label]) for label in range(labels.max() + 1)]

    def draw(own: Labels) -> Floats:
        picked = (fits[label] for label in rng.choice(own, count))
        return np.array([f.mean + rng.standard_normal(len(f.root), "f4") @ f.root for f in picked])

    return [draw(own) for own in np.split(labels, [len(sides[0])])]
