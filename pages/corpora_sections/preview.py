"""What was read from a corpus's files, and the choices that decide it."""

from dataclasses import replace

import streamlit as st

from pages.widgets.text import literal
from sc_core.corpus.index import Corpus
from sc_core.corpus.language import LEMMATISED
from sc_core.corpus.source import NO_COLUMN, Source
from sc_core.plots.years import years_figure
from sc_core.study.comparison import ways_to_split
from sc_core.workspace.corpora import Entry

_SENTENCES_SHOWN = 5


def chosen_source(name: str, entry: Entry) -> Source:
    """Return the entry's source, with what the user has picked below and not yet saved."""
    picks = {field: st.session_state.get(f"{name}-{field}") for field in Source._fields[1:]}
    return entry.source._replace(**{field: pick for field, pick in picks.items() if pick})


def reading_choices(name: str, entry: Entry, corpus: Corpus | None) -> Entry:
    """Show each guess so that it can be changed, and return the entry as it would be saved."""
    source = chosen_source(name, entry)
    with st.container(horizontal=True):
        title = st.text_input("Name", entry.title, key=f"{name}-title")

        def choice(field: str, label: str, guess: str, options: list[str]) -> None:
            shown = getattr(source, field) or guess
            st.selectbox(
                label,
                options,
                index=None,
                placeholder=f"{shown} (as read)"
                if shown
                else "Type a name"
                if not corpus
                else "None found",
                accept_new_options=True,
                key=f"{name}-{field}",
            )

        columns = corpus.report.columns if corpus else []
        if corpus is None or corpus.report.text_column:
            choice(
                "text_column", "Text column", corpus.report.text_column if corpus else "", columns
            )
        if corpus is None or columns:
            choice(
                "date_column",
                "Date column",
                corpus.report.date_column if corpus else "",
                [*columns, NO_COLUMN],
            )
        choice("language", "Language", corpus.language if corpus else "", LEMMATISED)
        group = entry.group_column
        if corpus and (ways := ways_to_split(corpus, group)):
            group = st.selectbox("Compare by", ways, key=f"{name}-group")
    return replace(entry, title=title, source=source, group_column=group)


def preview(corpus: Corpus) -> None:
    with st.container(horizontal=True, border=True):
        st.metric("Documents", f"{len(corpus.documents):,}")
        st.metric("Tokens", f"{len(corpus.token_type):,}")
        st.metric("Years", "{}–{}".format(*corpus.years) if corpus.years else "None")
        st.metric("Language", literal(corpus.language))
        st.metric("Skipped", f"{corpus.report.skipped_count:,}")
    if corpus.report.skipped:
        st.subheader("What was skipped, and why", anchor=False)
        places, reasons = zip(*corpus.report.skipped, strict=True)
        st.dataframe({"Where": places, "Why": reasons}, height="auto")
    undated = sum(document.year is None for document in corpus.documents)
    if corpus.years and undated:
        st.caption(f"{undated:,} documents have no date, and belong to no range of years.")
    if corpus.years and corpus.years[0] < corpus.years[1]:
        st.plotly_chart(years_figure(corpus), config={"displayModeBar": False})
    st.subheader("Some of its sentences", anchor=False)
    count = len(corpus.sentences)
    for number in sorted(
        {0, *(count * n // _SENTENCES_SHOWN for n in range(_SENTENCES_SHOWN)), count - 1}
    ):
        st.text(corpus.sentences[number][:400])
