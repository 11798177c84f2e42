"""Typing or uploading the senses that a word's uses are then tagged with."""

from collections.abc import Sequence
from functools import partial

import pandas as pd
import streamlit as st

from pages.state import url
from pages.state.word import history, view_of
from pages.state.workspace import say_how_long_work_is_kept
from pages.widgets.confirm import attempt
from pages.widgets.text import literal
from sc_core.corpus import wordnets
from sc_core.corpus.dictionary import (
    COLUMNS,
    Dictionary,
    Entry,
    dictionary_file,
    entries_of,
    read_dictionary,
    rows_of,
    senses_in,
)
from sc_core.corpus.files import in_memory
from sc_core.report.tables import to_csv
from sc_core.runtime.errors import UserError
from sc_core.runtime.storage import digest
from sc_core.word.analysis import WordAnalysis
from sc_core.word.definitions import listed_senses
from sc_core.word.own_senses import with_own_senses
from sc_core.word.story import Story

_NOW, _WORDNET, _FILE, _EXAMPLE = "The senses now", "A wordnet", "A file", "The example dictionary"


def own_senses_task(analysis: WordAnalysis) -> None:
    st.write(
        "Give each sense a definition, examples or both, with a row for each example. "
        "Every use then gets the likeliest of them, or is called unclear."
    )
    study, word = analysis.study, analysis.word
    starts = [_NOW, *[_WORDNET] * bool(wordnets.installed(study.settings.language)), _FILE]
    starts += [_EXAMPLE] * (study.sources[0].path == "tutorial")
    start = st.segmented_control("Start from", starts, default=_NOW, required=True)
    with st.container():
        try:
            entries = _starting_entries(analysis, start)
        except UserError as problem:
            st.error(literal(problem))
            entries = []
    if entries is None:
        return
    table = pd.DataFrame(rows_of(word, entries), columns=COLUMNS, dtype=str).drop(columns="word")
    with st.form(f"own-senses-{digest(word, entries)}", border=False):
        typed = st.data_editor(table, num_rows="dynamic", hide_index=True, placeholder="")
        st.caption(literal("Put *asterisks* around the word if it is not found in an example."))
        say_how_long_work_is_kept()
        if st.form_submit_button("Use these senses", type="primary"):
            rows, language = typed.fillna("").to_numpy().tolist(), study.settings.language
            attempt(lambda: _store(analysis, {word: entries_of(word, rows, language)}))
    csv = to_csv(pd.DataFrame(rows_of(word, entries), columns=COLUMNS)).encode("utf-8-sig")
    look = {"icon": ":material/download:", "type": "tertiary", "on_click": "ignore"}
    help = "The rows that the table started from, as a dictionary for other corpora."
    st.download_button("Download CSV", csv, "dictionary.csv", help=help, **look)  # type: ignore[arg-type]


def _starting_entries(analysis: WordAnalysis, start: str | None) -> Sequence[Entry] | None:
    """Return None while there is nothing to show yet."""
    language = analysis.study.settings.language
    if start in (_NOW, _WORDNET):
        if (story := view_of(analysis, analysis.story, "word")) is None:
            return None
        return _as_entries(story) if start == _NOW else _from_wordnet(story)
    file = dictionary_file("tutorial")
    if start == _FILE:
        help = "CSV, TSV or Excel, with the columns word, sense, definition and example."
        if not (upload := st.file_uploader("Your dictionary", help=help)):
            return None
        file = in_memory(upload.name, upload.getvalue())
    dictionary = read_dictionary(file, language)
    if len(dictionary) > 1 and st.button(f"Use it for all its {len(dictionary):,} words"):
        attempt(lambda: _store(analysis, dictionary))
    return senses_in(dictionary, analysis.word, language)


def _as_entries(story: Story) -> list[Entry]:
    return [story.entry(number) for number in range(len(story.senses))]


def _from_wordnet(story: Story) -> list[Entry]:
    classes = dict.fromkeys(sense.word_class for sense in story.senses if not sense.is_name)
    listed = dict.fromkeys(entry for each in classes for entry in listed_senses(story, each))
    if not listed:
        raise UserError(f"No wordnet here has “{story.word}”.")
    return [entry._replace(name=f"{n}. {entry.name}") for n, entry in enumerate(listed, 1)]


def _store(analysis: WordAnalysis, dictionary: Dictionary) -> None:
    """Check every word's senses before any is stored."""
    stored = {word: history(analysis.study, word) for word in dictionary}
    for word, entries in dictionary.items():
        with_own_senses(word, entries, stored[word].current)
    for word, entries in dictionary.items():
        stored[word].apply(partial(with_own_senses, word, entries))
    url.update({"task": None})
