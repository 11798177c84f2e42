"""The company that a word keeps, period by period."""

from functools import partial

import pandas as pd
import streamlit as st
from streamlit import column_config as column

from pages.state import url
from pages.state.jobs import result_of
from pages.state.word import view_of
from pages.widgets.downloads import request_downloads
from pages.widgets.text import literal
from pages.widgets.uses import uses_box
from pages.word_sections.summary import Analyses, stacked_words
from sc_core.report.word_requests import WordRequest
from sc_core.runtime.jobs import Job
from sc_core.runtime.storage import digest
from sc_core.word.analysis import WordAnalysis
from sc_core.word.collocates import GAINED, LOST, Company, CompanyChoice
from sc_core.word.concordance import LineChoice
from sc_core.word.views import CLASSES, WIDEST_WINDOW

_COLUMNS = {
    "collocate": column.TextColumn("Collocate"),
    "together": column.NumberColumn("Together", format="localized", help="Its uses in the window."),
    "uses": column.NumberColumn("In all", format="localized", help="All its uses in the period."),
    "log_dice": column.NumberColumn("logDice", format="%.1f", help="14 means always together."),
    "status": column.TextColumn("Change", help="From the first period to the last."),
}
_TINTS = {GAINED: "rgba(230, 159, 0, 0.25)", LOST: "rgba(0, 114, 178, 0.2)"}
_PERIODS_A_ROW = 3


def collocates_section(analyses: Analyses) -> None:
    usual, windows = CompanyChoice(), [str(n) for n in range(1, WIDEST_WINDOW + 1)]
    with st.container(horizontal=True):
        window = st.selectbox(
            "Words on each side",
            windows,
            help="The window stops at the ends of the sentence.",
            width=180,
            **url.bind("window", url.one_of("window", windows, str(usual.window))),
        )
        word_class = st.selectbox(
            "Collocates that are",
            ["", *CLASSES],
            format_func=lambda name: {"": "content words", "any": "any words"}.get(
                name, f"{name}s"
            ),
            help="In a corpus with no tags, each word counts in its commonest class.",
            width=220,
            **url.bind("word_class", url.one_of("word_class", CLASSES, "")),
        )
    for slot, analysis in stacked_words(analyses):
        _collocates(analysis, slot, CompanyChoice(int(window), word_class))


def _collocates(analysis: WordAnalysis, slot: str, choice: CompanyChoice) -> None:
    key, sense = f"{slot}-{digest(analysis.key)}", ""
    bar = st.container(horizontal=True, vertical_alignment="bottom")
    help = "The model must read all the word's uses first."
    is_limited = bar.toggle("Of one sense", help=help, key=f"one-sense-{key}")
    if is_limited and (story := view_of(analysis, analysis.story, slot)):
        sense = bar.selectbox("Sense", story.labels, key=f"company-sense-{key}", width=380)

    def count(job: Job[Company]) -> Company:
        company = analysis.collocates(choice, sense, job.report)
        _ = company.table
        return company

    if company := result_of(f"collocates-{slot}", (analysis.key, choice, sense), count):
        _tables(company, f"{key}-{digest(choice, sense)}")
        request = WordRequest(
            analysis.study, analysis, "collocates", LineChoice(sense=sense), company=choice
        )
        request_downloads(request, slot)


def _tables(company: Company, key: str) -> None:
    names = [period.name for period in company.periods]

    def pick(number: int, rows: pd.DataFrame) -> None:
        for row, _ in st.session_state[f"company-{key}-{number}"].selection.cells:
            st.session_state[f"picked-{key}"] = rows["collocate"].iloc[row]

    cells = [
        c for _ in names[::_PERIODS_A_ROW] for c in st.columns(min(len(names), _PERIODS_A_ROW))
    ]
    for number, (cell, name) in enumerate(zip(cells, names, strict=False)):
        rows = company.table[company.table["period"] == name][list(_COLUMNS)]
        cell.markdown(f"**{literal(name)}**, beside {len(company.uses[number]):,} of its uses")
        cell.dataframe(
            rows.style.apply(_tinted, axis=1),
            column_config=_COLUMNS,
            hide_index=True,
            height=300,
            selection_mode="single-cell",
            on_select=partial(pick, number, rows),
            key=f"company-{key}-{number}",
        )
    if picked := st.session_state.get(f"picked-{key}"):
        st.markdown(f"**Beside {literal(picked)}**")
        found = [(n, company.uses_beside(picked, n)) for n in range(len(names))]
        uses_box(found, names, f"beside-{key}", height=280)
    else:
        st.caption("Click a collocate to read the sentences that have both words.")


def _tinted(row: "pd.Series[str]") -> list[str]:
    tint = _TINTS.get(row["status"])
    return [f"background-color: {tint}" if tint else ""] * len(row)
