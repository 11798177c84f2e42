"""A word's analysis, with the edits that are stored for it."""

import os
from collections.abc import Iterable
from pathlib import Path

from sc_core.corpus.dictionary import dictionary_file, read_dictionary, senses_in
from sc_core.corpus.query import Query
from sc_core.runtime.memory import Recent
from sc_core.runtime.paths import home
from sc_core.study.study import Study
from sc_core.word.analysis import WordAnalysis, WordOptions
from sc_core.word.own_senses import with_own_senses
from sc_core.workspace.corpora import Library
from sc_core.workspace.validations import StoredValidation

_recent = Recent[WordAnalysis](16)


def analyse(
    study: Study,
    word: str,
    grain: str = "usual",
    projection: str = "tsne",
    pair: str = "",
    ranked: bool = False,
    words: Iterable[str] | None = None,
    *,
    dictionary: str | os.PathLike[str] | None = None,
    workspace: str | os.PathLike[str] | None = None,
) -> WordAnalysis:
    """Look at one word as the dashboard and `semchange word` do, with your sense edits applied.

    Parameters
    ----------
    study, word
        The periods, and the word as it would be typed.
    grain
        How fine the senses are: "coarsest", "coarser", "usual", "finer" or "finest".
    projection
        How clouds are drawn: "tsne", "umap" or "pca".
    pair
        Two of the study's periods, such as "1820-1859,1995-2024", for the views that compare two.
        By default they are those in which the word differs most.
    ranked, words
        Whether the word's verdict allows for its being one of many, and of which `words`.
        By default those are the shared vocabulary.
    dictionary
        A table of your own senses, to use in place of the stored ones; see `tag`.
    workspace
        The folder that has the edits. By default it is `SEMCHANGE_HOME`.

    Returns
    -------
    WordAnalysis
        Its `table(name)` is what `semchange word --show name` prints.

    Examples
    --------
    >>> analyse(Study("tutorial"), "cell").table("concordance").shape
    (80, 6)
    """
    query, library = Query.of(word), Library(Path(workspace or home()))
    history = library.edit_history(study.sources, query.text, study.chosen.language)
    edits, validation, language = (
        history.current,
        StoredValidation(history).current,
        study.settings.language,
    )
    if dictionary:
        listed = read_dictionary(dictionary_file(dictionary), language)
        edits = with_own_senses(word, senses_in(listed, word, language), edits)
    among = tuple(study.words(words)) if ranked and words is not None else None
    analysis = WordAnalysis(
        study, query, edits, WordOptions(grain, projection, pair, ranked, among), validation
    )
    return _recent.get(analysis.key, lambda: analysis)
