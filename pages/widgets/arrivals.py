"""The words that are new, lost, rising or falling, and the sentences of the one that is picked."""

import streamlit as st
from streamlit import column_config as column

from pages.state import url
from pages.state.jobs import result_of
from pages.widgets.downloads import downloads
from pages.widgets.navigation import go_to
from pages.widgets.text import literal
from pages.widgets.uses import uses_box
from sc_core.corpus.lemma_table import lemma_table
from sc_core.ranking.arrivals import STATUSES, arrivals, attestations, ends
from sc_core.report.requests import ArrivalsRequest
from sc_core.study.study import Study

_MEANINGS = {
    "new": "occur in {1} but never in {0}",
    "lost": "occur in {0} but never in {1}",
    "rising": "are at least twice as frequent in {1} as in {0}",
    "falling": "are at most half as frequent in {1} as in {0}",
}
_KEYNESS = "The log-likelihood, lowered for a word that bunches in a few documents."


def arrivals_section(study: Study) -> None:
    if result_of("arrivals", study.key, lambda job: arrivals(study)) is None:
        return
    status, names = url.one_of("status", STATUSES, STATUSES[0]), [p.name for p in ends(study)]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.segmented_control(
            "Status",
            STATUSES,
            required=True,
            format_func=str.capitalize,
            label_visibility="collapsed",
            **url.bind("status", status),
        )
        only_names = st.toggle(
            "Names",
            help="Names are listed apart from other words.",
            **url.bind(
                "only_names", bool(url.get("only_names")), lambda on: {"only_names": "1" * on}
            ),
        )
    table = arrivals(study, status, only_names)
    meaning = _MEANINGS[status].format(*names)
    st.write(literal(f"Words that {meaning}, beyond chance: {len(table):,}. Click one to read it."))
    if table.empty:
        return
    columns = {
        "word": column.TextColumn("Word"),
        "uses_a": column.NumberColumn(names[0], format="localized", help="Its uses then."),
        "uses_b": column.NumberColumn(names[1], format="localized", help="Its uses then."),
        "first_year": column.NumberColumn("First", format="%d", help="In the whole corpus."),
        "last_year": column.NumberColumn("Last", format="%d", help="In the whole corpus."),
        "log_ratio": column.NumberColumn("Log Ratio", format="%.1f", help="Each 1 is a doubling."),
        "keyness": column.NumberColumn("Keyness", format="%.0f", help=_KEYNESS),
    }
    left, right = st.columns([5, 4], gap="medium")
    with left:
        picked = st.dataframe(
            table[list(columns)],
            column_config=columns,
            hide_index=True,
            placeholder="",
            height=460,
            selection_mode="single-cell",
            on_select="rerun",
            key=f"arrivals-{study.key}-{status}-{only_names}",
        ).selection.cells
        downloads(ArrivalsRequest(study, status, only_names), f"{status}-words")
    with right:
        row, cell = picked[0] if picked else (0, "word")
        _sentences(study, table["word"].iloc[row], cell)


def _sentences(study: Study, word: str, cell: str) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.subheader(literal(word), anchor=False, width="stretch")
        if st.button("Open its timeline", key="open-arrival"):
            go_to("word", word=word, show="timeline", pair=None)
    if cell in ("first_year", "last_year"):
        uses = attestations(study, word, is_first=cell == "first_year")
        uses_box([(0, each) for each in uses], [f"its {cell.replace('_', ' ')}"], "arrival-uses")
        return
    periods = ends(study)
    numbers = {"uses_a": [0], "uses_b": [1]}.get(cell, [0, 1])
    found = [(n, lemma_table(periods[n].corpus).uses(word, periods[n].documents)) for n in numbers]
    uses_box(found, [period.name for period in periods], "arrival-uses", height=380)
