"""The choices that decide how a corpus's files are read."""

from dataclasses import replace

import streamlit as st

from sc_core.corpus.index import Corpus
from sc_core.corpus.language import LEMMATISED
from sc_core.corpus.source import NO_COLUMN, ReadingReport, Source
from sc_core.study.comparison import ways_to_split
from sc_core.workspace.corpora import Entry

_GUESS = "(guess)"
_HEADER_ROWS = [*map(str, range(1, 11)), NO_COLUMN]


def chosen_source(name: str, entry: Entry) -> Source:
    """Return the entry's source, with what the user has picked below and not yet saved."""
    picks = {field: st.session_state.get(f"{name}-{field}") for field in Source._fields[1:]}
    return entry.source._replace(**{f: "" if p == _GUESS else p for f, p in picks.items() if p})


def reading_choices(name: str, entry: Entry, corpus: Corpus | None) -> Entry:
    """Show each guess so that it can be changed, and return the entry as it would be saved."""
    source, report = chosen_source(name, entry), corpus.report if corpus else ReadingReport()

    def choice(field: str, label: str, guess: str, options: list[str], help: str) -> None:
        shown = getattr(source, field) or guess
        st.selectbox(
            label,
            [*options, _GUESS],
            index=None,
            placeholder=f"{shown} (as read)"
            if shown
            else "None found"
            if corpus
            else "Type a name",
            accept_new_options=True,
            help=help,
            key=f"{name}-{field}",
        )

    with st.container(horizontal=True):
        title = st.text_input("Name", entry.title, key=f"{name}-title")
        if corpus is None or report.header_row:
            help = "The row that names the columns."
            choice("header_row", "Header row", report.header_row, _HEADER_ROWS, help)
        if corpus is None or report.text_column:
            help = "The column that holds the texts."
            choice("text_column", "Text column", report.text_column, report.columns, help)
        dates = list(dict.fromkeys([*report.date_choices, *report.columns, NO_COLUMN]))
        guess = report.date_column or ("the files' paths" if report.date_origins else "")
        help = "A column, a field of a header, the folder, or a number in each file's name."
        choice("date_column", "Date from", guess, dates, help)
        help = "It decides how sentences and lemmas are found."
        choice("language", "Language", corpus.language if corpus else "", LEMMATISED, help)
        group = entry.group_column
        if corpus and (ways := ways_to_split(corpus, group)):
            group = st.selectbox("Compare by", ways, key=f"{name}-group")
    return replace(entry, title=title, source=source, group_column=group)
