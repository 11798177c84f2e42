"""Keyword in context, for all of a word's uses."""

import streamlit as st

from pages.state.jobs import result_of
from pages.state.word import lassoed, view_of
from pages.widgets.downloads import word_downloads
from pages.word_sections.sentences import keyword_table
from pages.word_sections.summary import Analyses, stacked_words
from sc_core.report.sentences import marked
from sc_core.runtime.storage import digest
from sc_core.word.analysis import WordAnalysis
from sc_core.word.concordance import MOST_A_PERIOD, Concordance, LineChoice
from sc_core.word.uses import UNCLEAR
from sc_core.word.views import ORDERS

_LINES_A_PAGE = 5000


def concordance_section(analyses: Analyses) -> None:
    for slot, analysis in stacked_words(analyses):
        _concordance(analysis, slot)


def _concordance(analysis: WordAnalysis, slot: str) -> None:
    def lines_for(choice: LineChoice, name: str) -> Concordance | None:
        key = (analysis.key, choice)
        return result_of(
            f"lines-{name}-{slot}", key, lambda job: analysis.concordance(choice, job.report)
        )

    if (every := lines_for(LineChoice(), "all")) is None:
        return
    choice = _line_choice(analysis, slot)
    # While the model reads the uses, they are shown without their senses.
    if choice.by_sense and (sensed := lines_for(LineChoice(by_sense=True), "senses")):
        every = sensed
    else:
        choice = choice._replace(by_sense=False, sense="")
    _pages(every.chosen(choice), f"{slot}-{digest(analysis.key, hash(choice))}")
    word_downloads(analysis, slot, "concordance", choice)


def _line_choice(analysis: WordAnalysis, slot: str) -> LineChoice:
    key = f"{slot}-{digest(analysis.study.key, analysis.word)}"
    bar = st.container(horizontal=True, vertical_alignment="bottom")
    help = "A context sorts by the word next to the keyword, then by the one beyond it."
    order = bar.selectbox("Sort by", list(ORDERS), 0, ORDERS.__getitem__, f"order-{slot}", help)
    help, names = "Show one period's uses only.", analysis.study.names
    period = bar.selectbox("Period", names, None, key=f"period-{key}", help=help, placeholder="All")
    help = "Gives every use its sense, to filter by. The model must read them all first."
    by_sense, sense = bar.toggle("By sense", help=help, key=f"by-sense-{key}"), None
    if by_sense and (story := view_of(analysis, analysis.story, slot)):
        help = "Show one sense's uses only."
        sense = bar.selectbox(
            "Sense",
            [*story.labels, UNCLEAR],
            None,
            key=f"sense-of-{key}",
            help=help,
            placeholder="All",
        )
    help, drawn = "The uses that you last drew around in this word's cloud.", lassoed(analysis.word)
    only_drawn = bar.toggle("Lassoed", disabled=not drawn, help=help, key=f"lasso-{key}")
    return LineChoice(
        order, period or "", sense or "", by_sense, drawn if only_drawn else frozenset()
    )


def _pages(lines: Concordance, key: str) -> None:
    pages = -(-len(lines.table) // _LINES_A_PAGE)
    help = f"{_LINES_A_PAGE:,} lines each."
    page = (
        st.number_input("Page", 1, pages, help=help, key=f"page-{key}", width=160)
        if pages > 1
        else 1
    )
    cut = f", from a sample of {MOST_A_PERIOD:,} a period" * lines.is_cut
    shown = lines.table[(page - 1) * _LINES_A_PAGE : page * _LINES_A_PAGE]
    above = st.container()
    picked = keyword_table(shown, f"lines-{key}-{page}", 400, "single-cell")
    st.caption(f"{len(lines.table):,} uses{cut}. Click a line to read the text around it.")
    for row in picked.index:
        with above.container(border=True, key=f"wider-{key}"):
            st.html(marked(*lines.wider(row).parts()))
