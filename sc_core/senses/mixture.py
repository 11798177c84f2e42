"""A word as a mixture of Gaussians that both periods share, each in its own proportions."""

from typing import Protocol

import numpy as np

from sc_core.measure import significance
from sc_core.measure.evidence import Evidence
from sc_core.measure.gaussian import Floats, Gaussian
from sc_core.measure.shift import PERMUTATIONS, RESAMPLES, TestedScore, Typical, observed_parts
from sc_core.senses.clusters import Labels, by_size, centres, nearest, refined, thinned

# Chosen on changes simulated from SemCor; see docs/accuracy.md.
_VARIANCE = 0.05
# A word counts as changed from the distance at which a wholly new sense has a quarter of its uses.
_CHANGED = np.array([[4.0, 0]]), np.array([[3.0, 1]])
# A smaller group is a few odd sentences, which join the nearest component.
_FEWEST_USES, _SMALLEST_SHARE = 3, 0.03
_MOST_COMPONENTS = 10


class Geometry(Protocol):
    component_distance: float


def components(vectors: Floats, space: Geometry) -> Labels:
    """Group uses by average linkage, more finely than into senses."""
    from scipy.cluster.hierarchy import fcluster, linkage

    some = thinned(vectors)
    if len(some) < 2 * _FEWEST_USES:
        return np.zeros(len(vectors), np.intp)
    gaps = (1 - some @ some.T)[np.triu_indices(len(some), 1)].clip(0)
    groups = by_size(fcluster(linkage(gaps, "average"), space.component_distance, "distance"))
    large = np.bincount(groups) >= max(_FEWEST_USES, _SMALLEST_SHARE * len(some))
    seeds = groups < np.clip(large.sum(), 1, _MOST_COMPONENTS)
    return refined(vectors, nearest(vectors, centres(some[seeds], groups[seeds])))


def memberships(vectors: Floats, space: Geometry) -> Floats:
    """Tell how likely each use is to come from each round Gaussian, shape (uses, components)."""
    likeness = vectors @ centres(vectors, components(vectors, space)).T
    densities = np.exp((likeness - likeness.max(axis=1, keepdims=True)) / _VARIANCE)
    return np.asarray(densities / densities.sum(axis=1, keepdims=True))


def jensen_shannon(a: Floats, b: Floats) -> Floats:
    """Return the Jensen-Shannon distance, from 0 to 1, between rows of counts."""
    from scipy.special import entr

    p, q = (counts / counts.sum(axis=1, keepdims=True) for counts in (a, b))
    divergence = (entr((p + q) / 2) - (entr(p) + entr(q)) / 2).sum(axis=1) / np.log(2)
    return np.asarray(np.sqrt(divergence.clip(0)))


def measure_mixture(
    evidence: Evidence, space: Geometry, usual: Typical, rng: np.random.Generator
) -> TestedScore:
    """Score a word by the distance between the periods' proportions, less its mean by chance."""
    counts, later = evidence.unit_sums(memberships(evidence.vectors, space)), evidence.later

    def distance(a: Floats, b: Floats) -> Floats:
        return jensen_shannon(a @ counts, b @ counts)

    observed = distance(1.0 - later[None], 1.0 * later[None]).item()
    shuffles = significance.permutations(later, PERMUTATIONS, rng)
    null, least = distance(1 - shuffles, shuffles), significance.least_p(later)
    resampled = distance(*(significance.resamples(s, RESAMPLES, rng) for s in (~later, later)))
    low, high = np.quantile(resampled, (0.025, 0.975))
    return TestedScore(
        score=observed - null.mean(),
        low=min(low, observed) - null.mean(),
        high=max(high, observed) - null.mean(),
        p_value=significance.p_value(observed, null, least),
        chance=np.quantile(null, 1 - significance.LEVEL) - null.mean(),
        detectable=significance.detectable(null) - null.mean(),
        least_p=least,
        # The panel has too few uses of a word for mixtures, so sizes are the shift's.
        size=observed_parts(evidence).size.item(),
        typical_size=usual.size,
        threshold=jensen_shannon(*_CHANGED).item(),
    )


def draw_mixtures(
    by_period: tuple[Floats, Floats],
    for_senses: Floats,
    space: Geometry,
    count: int,
    rng: np.random.Generator,
) -> list[Floats]:
    """Draw for each period in the space of `by_period`, with components found in `for_senses`."""
    vectors, labels = np.concatenate(by_period), components(for_senses, space)
    fits = [Gaussian(vectors[labels == label]) for label in range(labels.max() + 1)]

    def draw(period_labels: Labels) -> Floats:
        picked = (fits[label] for label in rng.choice(period_labels, count))
        return np.array([f.mean + rng.standard_normal(len(f.root), "f4") @ f.root for f in picked])

    return [draw(period_labels) for period_labels in np.split(labels, [len(by_period[0])])]
