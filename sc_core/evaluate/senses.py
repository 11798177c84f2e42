"""How well the senses found agree with the clusters that people's judgments gave."""

from pathlib import Path

import numpy as np

from sc_core.corpus.files import open_files
from sc_core.corpus.readers.wug import rows
from sc_core.corpus.units import sides
from sc_core.evaluate.pairs import marked_uses
from sc_core.runtime.progress import Progress
from sc_core.senses.clusters import find_senses
from sc_core.study.study import Study
from sc_core.study.word_uses import sense_vectors

_NOISE = "-1"

# For each word, its uses' clusters by their identifiers.
Clusters = list[dict[str, str]]


def read_clusters(source: Path) -> Clusters:
    """Without the noise cluster."""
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
    """The adjusted Rand index, averaged over the words. Every marked use is clustered."""
    from sklearn.metrics import adjusted_rand_score

    every, indexes = marked_uses(study, progress), []
    centred = sense_vectors(study, list(every.values()), progress) if every else np.empty(0)
    ends = np.cumsum([len(uses) for uses in every.values()], dtype=int)
    for uses, vectors in zip(every.values(), np.split(centred, ends), strict=False):
        ids = [document.id for document in uses.documents()]
        # Found by its uses, since a zip archive can garble the word in the file's name.
        truth = max(clusters, key=lambda own: len(own.keys() & ids))
        senses = find_senses(vectors, sides(study.periods, None, uses), study.embedder.weights)
        if pairs := [
            (truth[id], sense) for id, sense in zip(ids, senses, strict=True) if id in truth
        ]:
            indexes.append(adjusted_rand_score(*zip(*pairs, strict=True)))
    return {"sense_ari": float(np.mean(indexes)), "sense_words": len(indexes)} if indexes else {}
