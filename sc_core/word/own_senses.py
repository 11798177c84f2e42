"""Senses that the linguist gives by definitions and examples."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sc_core.corpus.dictionary import Entry, unmarked
from sc_core.corpus.document import Passage
from sc_core.corpus.language import fold
from sc_core.corpus.query import Query
from sc_core.embed.close_reading import CloseReading
from sc_core.measure.distances import unit_length
from sc_core.measure.gaussian import Floats
from sc_core.runtime.errors import UserError
from sc_core.runtime.progress import Progress
from sc_core.senses.edits import EditedSense, Edits
from sc_core.senses.labelling import Described


def with_own_senses(word: str, entries: Sequence[Entry], now: Edits) -> Edits:
    """Put these senses in place of all others. One of the same name keeps its answers and note."""
    if not entries:
        raise UserError("Give at least one sense.")
    before = {fold(sense.name): sense for sense in now.taught().senses}
    senses, next_id = [], now.taught().next_id
    for number, entry in enumerate(entries):
        sense = before.get(fold(entry.name), EditedSense(frozenset(), id=next_id + number))
        if not (entry.definition or entry.examples or sense.answers):
            raise UserError(
                f"The sense “{entry.name}” of “{word}” needs a definition or an example."
            )
        given = {"name": entry.name, "definition": entry.definition, "examples": entry.examples}
        senses.append(replace(sense, uses=frozenset(), **given))  # type: ignore[arg-type]
    return replace(now, senses=tuple(senses))


def described_senses(
    reading: CloseReading, word: Query, edits: Edits, progress: Progress
) -> Described:
    """Read the own senses' texts. One that we found goes by its uses, not its definition."""
    own = [s for s in edits.senses if s.id and (s.examples or (s.definition and not s.uses))]
    entries = [Entry(sense.name, sense.definition, sense.examples) for sense in own]
    vectors = entry_vectors(reading, word, entries, progress)
    return {sense.id: each for sense, each in zip(own, vectors, strict=True)}


def entry_vectors(
    reading: CloseReading, word: Query, entries: Sequence[Entry], progress: Progress
) -> list[Floats]:
    """Give each entry a vector for its definition, if it has one, and then one for each example."""
    if not entries:
        return []
    groups = [group for entry in entries for group in passages_of(word, entry)]
    vectors = reading.vectors_of_text([p for group in groups for p in group], progress)
    parts = np.split(vectors, np.cumsum(list(map(len, groups)))[:-1])
    return [
        np.vstack([unit_length(defined.sum(axis=0, keepdims=True))[: len(defined)], examples])
        for defined, examples in zip(parts[::2], parts[1::2], strict=True)
    ]


def passages_of(word: str | Query, entry: Entry) -> tuple[list[Passage], list[Passage]]:
    """Return what the model reads for an entry's definition, and for its examples.

    The word is set before its definition in two ways that need no words of any language.
    """
    lemma = Query.of(word).spellings[0].lemma
    with_synonyms = ", ".join([lemma, *entry.synonyms])
    texts = [f"{lemma}: {entry.definition}", f"{with_synonyms} ({entry.definition})"]
    defining = [Passage(text, 0, len(lemma)) for text in texts if entry.definition]
    return defining, list(filter(None, map(unmarked, entry.examples)))
