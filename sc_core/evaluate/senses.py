"""How well the senses found agree with the clusters that people's judgments gave."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.files import open_files
from sc_core.corpus.query import Query
from sc_core.corpus.readers.wug import rows
from sc_core.evaluate.pairs import marked_uses
from sc_core.measure.gaussian import Floats
from sc_core.runtime.progress import Progress
from sc_core.senses.claims import Ends
from sc_core.senses.clusters import find_senses
from sc_core.senses.edits import EditedSense, Edits, Keys
from sc_core.senses.grammar import Grammar, grammar_of
from sc_core.senses.labelling import Labeller, from_clusters, from_teaching
from sc_core.senses.questions import next_question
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


class JudgedWord(NamedTuple):
    """All of a word's marked uses, read closely, with people's clusters."""

    keys: Keys
    vectors: Floats
    grammar: Grammar
    forms: NDArray[np.str_]
    ends: Ends
    # Each use's cluster, or an empty string if people's judgments gave it none.
    truth: NDArray[np.str_]


def judged_words(study: Study, clusters: Clusters, progress: Progress) -> dict[str, JudgedWord]:
    reading, marked, found = study.close_reading, marked_uses(study), {}
    reading.prepare_words({word: [uses] for word, uses in marked.items()}, progress)
    for word, uses in marked.items():
        ids = [document.id for document in uses.documents()]
        # Found by its uses, since a zip archive can garble the word in the file's name.
        of_word = max(clusters, key=lambda each: len(each.keys() & ids))
        if (truth := np.array([of_word.get(id, "") for id in ids])).astype(bool).any():
            texts = [passage.parts() for passage in uses.passages()]
            forms = np.array([form for _, form, _ in texts])
            grammar = grammar_of(texts, study.settings.language)
            ends = [period.documents[uses.document_numbers] for period in study.periods]
            found[word] = JudgedWord(
                uses.keys, reading.of_word(Query.of(word), [uses]), grammar, forms, ends, truth
            )
    return found


def our_senses(study: Study, word: JudgedWord, answers: int = 0) -> Labeller:
    """Find a word's senses, and check them with so many answers from people's clusters.

    The first answer from a cluster accepts the sense on offer, unless another cluster has it.
    A use with no cluster cannot be answered, and is not asked about.
    """
    keys, vectors, reading = word.keys, word.vectors, study.close_reading
    clusters = find_senses(vectors, word.grammar, reading.one_sense_likeness(1))
    labeller = from_clusters(keys, vectors, clusters, len(keys), Edits(), reading)
    edits, chosen = Edits(tuple(labeller.senses)).taught(), dict[str, EditedSense]()
    for _ in range(answers):
        labeller = from_teaching(keys, vectors, edits, {})
        if (row := next_question(keys, vectors, word.ends, labeller, word.truth == "")) is None:
            break
        offered = labeller.senses[labeller.label(keys[[row]], vectors[[row]]).sense[0]]
        if offered.id in [sense.id for sense in chosen.values()]:
            offered = EditedSense(frozenset(), id=edits.next_id)
        edits = edits.answering([int(keys[row])], chosen.setdefault(word.truth[row], offered))
    return from_teaching(keys, vectors, edits, {}) if answers else labeller


def sense_agreement(
    study: Study, clusters: Clusters, progress: Progress, answers: int = 0
) -> dict[str, float]:
    """Average the words' adjusted Rand indexes, with unclear uses in their likeliest sense."""
    from sklearn.metrics import adjusted_rand_score

    words, indexes = judged_words(study, clusters, progress), list[float]()
    for word in words.values():
        progress("Finding senses", len(indexes), len(words))
        senses = our_senses(study, word, answers).label(word.keys, word.vectors).sense
        indexes.append(adjusted_rand_score(word.truth[word.truth != ""], senses[word.truth != ""]))
    return {"sense_ari": float(np.mean(indexes)), "sense_words": len(indexes)} if indexes else {}
