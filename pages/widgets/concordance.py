"""Keyword in context, for all of a word's uses."""

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.widgets.downloads import word_downloads
from pages.widgets.sentences import keyword_table
from pages.widgets.story import current_story, lassoed, story_key, uses_key
from pages.widgets.view import all_periods
from pages.widgets.word_summary import word_columns
from pages.widgets.work import result_of
from sc_core.report.files import Exhibit
from sc_core.report.sentences import marked
from sc_core.runtime.storage import digest
from sc_core.senses.edits import among
from sc_core.study.concordance import MOST_A_PERIOD, ORDERS, Concordance, concordance, in_order
from sc_core.study.study import Study
from sc_core.study.word_uses import for_people

_LINES_A_PAGE = 5000


def concordance_section(study: Study, words: dict[str, str]) -> None:
    # One above the other: a line needs the whole width.
    for each in words.items():
        for column, slot, word in word_columns(study, dict([each])):
            with column:
                _concordance(study, word, slot)


def _concordance(study: Study, word: str, slot: str) -> None:
    key, periods = ("concordance", *uses_key(study, word)), all_periods()
    lines = result_of(f"lines-{slot}", key, lambda job: concordance(study, word, periods))
    if lines is None:
        return
    own, bar = f"{slot}-{digest(key)}", st.container(horizontal=True, vertical_alignment="bottom")
    order = bar.selectbox(
        "Sort by",
        list(ORDERS),
        format_func=ORDERS.__getitem__,
        help="A context sorts by the word next to the keyword, then by the one beyond it.",
        key=f"order-{slot}",
    )
    side = bar.selectbox(
        "Period",
        range(len(lines.names)),
        None,
        lines.names.__getitem__,
        placeholder="All",
        help="Show one period's uses only.",
        key=f"side-{own}",
    )
    table, labels = lines.table, list[str]()
    help = "Gives every use its nearest sense, to filter by. The model must read them all first."
    if bar.toggle("By sense", help=help, key=f"by-sense-{own}"):
        table, labels = _by_sense(study, word, slot, lines, bar)
    help = "The uses that you last drew around in this word's cloud."
    drawn = lassoed(word)
    if bar.toggle("Lassoed", disabled=not drawn, help=help, key=f"lasso-{own}") and drawn:
        table = table[among(table["key"].to_numpy(), drawn)]
    table = in_order(table if side is None else table[table["side"] == side], order)
    named = for_people(table, lines.names, labels)
    _pages(lines, named, f"{own}-{digest(order, side, len(table), table.index[:50].tolist())}")
    word_downloads(study, word, slot, "concordance", Exhibit(named, word=word))


def _by_sense(
    study: Study, word: str, slot: str, lines: Concordance, bar: DeltaGenerator
) -> tuple[pd.DataFrame, list[str]]:
    story = current_story(study, word, slot)
    if story is None:
        return lines.table, []
    key = ("sensed", *story_key(study, story))
    sensed = result_of(
        f"sensed-{slot}", key, lambda job: lines.with_senses(study, story, job.report)
    )
    if sensed is None:
        return lines.table, []
    help = "Show one sense's uses only."
    label = bar.selectbox(
        "Sense", story.labels, None, placeholder="All", help=help, key=f"sense-of-{slot}"
    )
    table = sensed.table
    if label is not None:
        table = table[table["sense"] == story.labels.index(label)]
    return table, story.labels


def _pages(lines: Concordance, named: pd.DataFrame, key: str) -> None:
    pages = -(-len(named) // _LINES_A_PAGE)
    help = f"{_LINES_A_PAGE:,} lines each."
    page = (
        st.number_input("Page", 1, pages, help=help, key=f"page-{key}", width=160)
        if pages > 1
        else 1
    )
    cut = f", from a sample of {MOST_A_PERIOD:,} a period" * lines.is_cut
    shown = named[(page - 1) * _LINES_A_PAGE : page * _LINES_A_PAGE]
    above = st.container()
    picked = keyword_table(shown, f"lines-{key}-{page}", 400, "single-cell")
    st.caption(f"{len(named):,} uses{cut}. Click a line to read the text around it.")
    for row in picked.index:
        with above.container(border=True, key=f"wider-{key}"):
            st.html(marked(*lines.wider(row).parts()))
