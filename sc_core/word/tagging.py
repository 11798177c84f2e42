"""Giving every use of a dictionary's words one of its senses."""

import os

import numpy as np
import pandas as pd

from sc_core.corpus.dictionary import dictionary_file, read_dictionary
from sc_core.corpus.drawing import confirmed
from sc_core.corpus.query import Query
from sc_core.corpus.uses import Uses
from sc_core.runtime.errors import UserError, listing
from sc_core.runtime.progress import Progress, silent
from sc_core.senses.edits import Edits
from sc_core.senses.labelling import from_teaching
from sc_core.study.study import Study
from sc_core.word.own_senses import described_senses, with_own_senses
from sc_core.word.uses import use_table

COLUMNS = (
    *("id", "word", "document", "year", "left", "match", "right"),
    *("sense", "confidence", "clear"),
)


def tag(
    study: Study, dictionary: str | os.PathLike[str], progress: Progress = silent
) -> pd.DataFrame:
    """Tag every use of a dictionary's words with its likeliest sense.

    Parameters
    ----------
    study
        A `WholeCorpus`, or any study, whose periods are then all tagged.
    dictionary
        A table with `word`, `sense`, `definition` and `example`; or "tutorial".
    progress
        Is called with a stage's name, the work done and the total.

    Returns
    -------
    pandas.DataFrame
        The table of `semchange tag`. Its `attrs["absent"]` lists the words that have no use.

    Examples
    --------
    >>> from sc_core import WholeCorpus
    >>> sorted(set(tag(WholeCorpus("tutorial"), "tutorial").query("word == 'gay'")["sense"]))
    ['bright', 'homosexual', 'merry']
    """
    entries = read_dictionary(dictionary_file(dictionary), study.settings.language)
    edits = {word: with_own_senses(word, entries[word], Edits()) for word in entries}
    found = {word: [period.candidates(word) for period in study.periods] for word in entries}
    doubtful = [each.uses[each.is_doubtful] for parts in found.values() for each in parts]
    study.tagger.prepare(doubtful, progress)
    uses = {word: [confirmed(each, study.tagger) for each in found[word]] for word in found}
    if len(absent := [word for word in uses if not any(uses[word])]) == len(uses):
        raise UserError(f"None of the dictionary's words occurs here: {listing(absent)}.")
    study.close_reading.prepare_words(uses, progress)
    tables = [_tagged(study, w, uses[w], edits[w], progress) for w in uses if w not in absent]
    table = pd.concat(tables, ignore_index=True)
    table.attrs["absent"] = absent
    return table


def _tagged(
    study: Study, word: str, by_period: list[Uses], edits: Edits, progress: Progress
) -> pd.DataFrame:
    reading, table = study.close_reading, use_table(enumerate(by_period))
    keys, vectors = table["key"].to_numpy(), reading.of_word(Query.of(word), by_period, progress)
    described = described_senses(reading, Query.of(word), edits, progress)
    labelled = from_teaching(keys, vectors, edits, described).label(keys, vectors)
    # In Word Usage Graphs, each marked use is a document with an identifier.
    is_table = bool(study.periods[0].corpus.report.columns)
    is_wug = study.sampler.is_given(word) and table["document"].is_unique and not is_table
    return table.assign(
        id=table["document"] if is_wug else [f"{key:016x}" for key in keys.tolist()],
        match=table["word"],
        word=word,
        sense=np.array([sense.name for sense in edits.senses])[labelled.sense],
        confidence=labelled.confidence.round(3),
        clear=labelled.clear,
    )[list(COLUMNS)]
