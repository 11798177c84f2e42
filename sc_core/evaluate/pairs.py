"""How well distances between single uses agree with people's judgments of pairs."""

from collections import defaultdict
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd

from sc_core.corpus.files import open_files
from sc_core.corpus.language import modernise
from sc_core.corpus.readers.wug import rows
from sc_core.corpus.uses import Uses
from sc_core.measure.distances import unit_length
from sc_core.measure.gaussian import Floats
from sc_core.runtime.progress import Progress
from sc_core.study.study import Study

# For a word and two of its uses' identifiers: from 1 (unrelated) to 4 (identical).
Judgments = dict[tuple[str, str, str], float]


def read_judgments(source: Path) -> Judgments:
    """Read each pair's median judgment, leaving out 0, which means "cannot decide"."""
    judged = defaultdict(list)
    with open_files(source) as files:
        for file in files:
            if file.path.name.lower() in ("judgments.csv", "judgments.tsv"):
                for _, row in rows(file, "identifier1", "identifier2", "judgment"):
                    value = row["judgment"].strip()
                    if value.replace(".", "", 1).isdecimal() and float(value) > 0:
                        word = modernise((row.get("lemma") or file.path.parent.name).strip())
                        first, second = sorted((row["identifier1"], row["identifier2"]))
                        judged[word, first, second].append(float(value))
    return {pair: median(values) for pair, values in judged.items()}


def marked_uses(study: Study) -> dict[str, Uses]:
    """Find every use that the data set marks and the filter lets pass."""
    corpus = study.periods[0].corpus
    passing = study.where.documents(corpus)
    every = {word: Uses(corpus, np.array(spans)) for word, spans in corpus.marked.items()}
    return {
        word: kept
        for word, found in every.items()
        if (kept := found[passing[found.document_numbers]])
    }


def pair_agreement(study: Study, judgments: Judgments, progress: Progress) -> dict[str, float]:
    """Correlate cosine similarity with the judgments, by Spearman and with all words pooled."""
    uses = marked_uses(study)
    study.space.source.prepare(list(uses.values()), progress)
    vector_of: dict[tuple[str, str], Floats] = {}
    for word, found in uses.items():
        vectors = unit_length(study.method.vectors(study.space, [found], progress))
        vector_of |= {(word, d.id): v for d, v in zip(found.documents(), vectors, strict=True)}
    pairs = pd.DataFrame(
        (float(vector_of[word, first] @ vector_of[word, second]), judgment)
        for (word, first, second), judgment in judgments.items()
        if (word, first) in vector_of and (word, second) in vector_of
    )
    if len(pairs) < 3:
        return {}
    return {"pair_spearman": pairs.corr("spearman").iloc[0, 1], "pairs": len(pairs)}
