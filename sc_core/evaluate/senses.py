"""How well the senses found agree with the clusters that people's judgments gave."""

from pathlib import Path

import numpy as np

from sc_core.corpus.files import open_files
from sc_core.corpus.readers.wug import rows
from sc_core.corpus.units import period_numbers
from sc_core.evaluate.pairs import marked_uses
from sc_core.runtime.progress import Progress
from sc_core.senses.clusters import find_senses
from sc_core.study.study import Study

_NOISE = "-1"

# For each word, its uses' clusters by their identifiers.
Clusters = list[dict[str, str]]


def read_clusters(source: Path) -> Clusters:
    """Read each word's clusters, and leave out the one for noise."""
    with open_files(source) as files:
        optimal = [file for file in files if file.path.match("clusters/opt/*.?sv")]
        return [
            {
                row["identifier"]: row["cluster"].strip()
                for _, row in rows(file, "identifier", "cluster")
                if row["cluster"].strip() != _NOISE
            }
            for file in optimal or [f for f in files if f.path.match("clusters/*.?sv")]
        ]


def sense_agreement(study: Study, clusters: Clusters, progress: Progress) -> dict[str, float]:
    """Average the adjusted Rand index over the words. Every marked use is clustered."""
    from sklearn.metrics import adjusted_rand_score

    indexes = []
    for uses in marked_uses(study, progress).values():
        vectors = study.space.vectors([uses], progress)
        ids = [document.id for document in uses.documents()]
        # Found by its uses, since a zip archive can garble the word in the file's name.
        truth = max(clusters, key=lambda word: len(word.keys() & ids))
        senses = find_senses(vectors, period_numbers(study.periods, None, uses), study.space)
        if pairs := [
            (truth[id], sense) for id, sense in zip(ids, senses, strict=True) if id in truth
        ]:
            indexes.append(adjusted_rand_score(*zip(*pairs, strict=True)))
    return {"sense_ari": float(np.mean(indexes)), "sense_words": len(indexes)} if indexes else {}
