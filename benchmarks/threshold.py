"""What changes of a known size score, from which the verdict's threshold is taken."""

from collections import defaultdict
from pathlib import Path

import numpy as np
from common import run_parts

from sc_core.corpus.semcor import TaggedUse, read_semcor
from sc_core.embed.encoder import Encoder
from sc_core.embed.lens import SHIPPED
from sc_core.embed.lens_fit import fit_lens
from sc_core.embed.recipe import ModelTraits, Recipe
from sc_core.measure.distances import unit_length
from sc_core.measure.evidence import Evidence
from sc_core.measure.shift import observed_parts, score

FOLDS = 5
USES = 15
SHARES = (0, 0.2, 1 / 3, 0.4, 0.6, 2 / 3, 0.8, 1)


def read(uses: list[TaggedUse]) -> np.ndarray:
    recipe = Recipe.usual("bert-base-uncased", ModelTraits("int8"), {})
    return Encoder(recipe).encode([use.passage for use in uses])


def simulated(data: Path) -> None:
    """A word's second sense, of another coarse class, takes a share of its later uses."""
    left_out = set((SHIPPED / "left-out.txt").read_text("utf-8").split())
    uses = [use for use in read_semcor(data / "semcor.zip") if use.lemma not in left_out]
    states, rng = read(uses), np.random.default_rng(0)
    words = np.array([f"{use.lemma} {use.part_of_speech}" for use in uses])
    senses = np.array([use.sense for use in uses])
    folds = np.unique([use.lemma for use in uses], return_inverse=True)[1] % FOLDS
    scores = defaultdict(list)
    for fold in range(FOLDS):
        lens = fit_lens(states[folds != fold], words[folds != fold], senses[folds != fold], "")
        vectors = unit_length(lens.project(states) * lens.weights)
        names, counts = np.unique(words[folds == fold], return_counts=True)
        for word in names[counts >= 3 * USES]:
            if pair := two_senses(np.flatnonzero(words == word), senses):
                for share in SHARES:
                    scores[share].append(change(*(vectors[rows] for rows in pair), share, rng))
    print(f"{len(scores[0])} words; the share of the new sense, and the score's quantiles")
    for share, found in scores.items():
        print(f"{share:.0%}", np.quantile(found, (0.1, 0.25, 0.5, 0.75, 0.95)).round(3))


def two_senses(rows: np.ndarray, senses: np.ndarray) -> tuple[np.ndarray, np.ndarray] | None:
    by_sense = sorted((rows[senses[rows] == s] for s in sorted(set(senses[rows]))), key=len)[::-1]
    first, *others = by_sense
    # The second field of a sense's key is its coarse class, such as artefact or act.
    coarse = [senses[each[0]].split(":")[1] for each in by_sense]
    unlike = [each for each, name in zip(others, coarse[1:], strict=True) if name != coarse[0]]
    is_enough = len(first) >= 2 * USES and unlike and len(unlike[0]) >= USES
    return (first, unlike[0]) if is_enough else None


def change(old: np.ndarray, new: np.ndarray, share: float, rng: np.random.Generator) -> float:
    """Return the mean score over many draws, as it would be with 100 uses a period."""
    found, count, units = [], round(share * USES), np.arange(USES)
    for _ in range(30):
        kept, added = rng.permutation(old), rng.permutation(new)[:count]
        later = np.vstack([kept[USES : 2 * USES - count], added])
        found.append(observed_parts(Evidence.of(kept[:USES], later, units, units)))
    mean = type(found[0])(*np.mean(found, axis=0))
    return score(mean._replace(uses=np.array([100])), 0).item()


if __name__ == "__main__":
    run_parts(__doc__, [simulated])
