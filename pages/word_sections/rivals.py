"""Which words carried one of a word's meanings."""

import streamlit as st

from pages.state.jobs import result_of
from pages.state.word import view_of
from pages.widgets.downloads import request_downloads
from pages.widgets.text import literal
from pages.widgets.uses import uses_box
from pages.word_sections.summary import Analyses, stacked_words
from sc_core.plots.rivals import rivals_figure
from sc_core.report.word_requests import WordRequest
from sc_core.runtime.storage import digest
from sc_core.word.analysis import WordAnalysis
from sc_core.word.concordance import LineChoice
from sc_core.word.rivals import RivalChoice, Rivals


def rivals_section(analyses: Analyses) -> None:
    for slot, analysis in stacked_words(analyses):
        _rivals(analysis, slot)


def _rivals(analysis: WordAnalysis, slot: str) -> None:
    key = f"{slot}-{digest(analysis.key)}"
    senses, typed, more, fewer = st.columns([3, 4, 2, 2])
    help = "Write the word between *asterisks* if it is not found."
    sentence = typed.text_input("Or its meaning in this sentence", help=help, key=f"typed-{key}")
    add = more.text_input("Add words", help="With commas between them.", key=f"add-{key}")
    strike = fewer.text_input("Strike words", help="With commas between them.", key=f"strike-{key}")
    choice, sense = RivalChoice(sentence.strip(), add.strip(), strike.strip()), ""
    if not choice.sentence:
        with senses:
            if (story := view_of(analysis, analysis.story, slot)) is None:
                return
            sense = st.selectbox("Sense", story.labels, story.oldest_sense, key=f"sought-{key}")
    asked = (analysis.key, choice, sense)
    if found := result_of(
        f"rivals-{slot}", asked, lambda job: analysis.rivals(choice, sense, job.report)
    ):
        _shares(found, f"{slot}-{digest(asked)}")
        request = WordRequest(
            analysis.study, analysis, "rivals", LineChoice(sense=sense), rivals=choice
        )
        request_downloads(request, slot)


def _shares(found: Rivals, key: str) -> None:
    left, right = st.columns([3, 2], gap="medium")
    points = left.plotly_chart(
        rivals_figure(found),
        on_select="rerun",
        selection_mode="points",
        key=f"rivals-{key}",
        config={"displayModeBar": False},
    ).selection.points
    left.caption(
        "Each word's uses in this meaning, estimated from a sample, as a share of them all. "
        "Click a point to read them, and strike a word that means something else."
    )
    with right:
        word, number = points[0]["customdata"] if points else (found.leading, None)
        st.markdown(f"**{literal(word)}** in this meaning")
        if number is not None:
            row = found.table[found.table["word"] == word].iloc[int(number)]
            st.caption(
                f"{literal(row['period'])}: {row['alike']} of {row['sampled']} sampled uses, "
                f"so about {row['estimate']:,.0f} of all {row['uses']:,}."
            )
        shown = [
            uses if number is not None else uses[:2]
            for n, uses in found.alike[word]
            if number in (None, n)
        ]
        uses_box([(0, uses) for uses in shown], [word], f"alike-{key}", 340, counted=False)
