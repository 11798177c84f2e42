"""A word's counts, score and verdict in a few lines."""

from collections.abc import Iterator

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.state.word import as_scored, view_of
from pages.widgets.text import literal
from pages.word_sections.phrases import spelling_offer
from sc_core.corpus.confounds import CONFOUNDS
from sc_core.word.analysis import WordAnalysis

# The words on the page, by the slot that each has: word, and perhaps beside.
Analyses = dict[str, WordAnalysis]


def word_columns(analyses: Analyses) -> list[tuple[DeltaGenerator, str, WordAnalysis]]:
    """Give each slot and its word a column, which is headed by the word's uses in every period."""
    columns = st.columns(len(analyses), border=True)
    for column, (slot, analysis) in zip(columns, analyses.items(), strict=True):
        with column:
            heading = st.container(horizontal=True, vertical_alignment="bottom")
            heading.subheader(literal(analysis.word), anchor=False, width="content")
            if sample := view_of(analysis, analysis.sample, slot):
                counts = zip(sample.counts, analysis.study.names, strict=True)
                *others, last = (f"{count:,} uses in {name}" for count, name in counts)
                about = "About " * sample.is_estimate
                heading.caption(literal(f"{about}{', '.join(others)} and {last}"))
            spelling_offer(analysis, slot)
    return list(zip(columns, analyses, analyses.values(), strict=True))


def stacked_words(analyses: Analyses) -> Iterator[tuple[str, WordAnalysis]]:
    """Yield each slot and its word inside a box of the whole width, one above the other."""
    for each in analyses.items():
        for column, slot, analysis in word_columns(dict([each])):
            with column:
                yield slot, analysis


def word_summary(analysis: WordAnalysis, slot: str) -> None:
    analysis = as_scored(analysis, may_start_ranking=True)
    if (score := view_of(analysis, analysis.score, slot)) is None:
        return
    verdict, numbers = score.describe()
    if not score.is_scored:
        st.caption(literal(f"{numbers} {score.basis}"))
        return
    help = analysis.study.method.baseline.explain(score.row)
    st.markdown(f"**{verdict}** · " * bool(verdict) + literal(numbers), help=help or None)
    if score.basis:
        st.caption(literal(score.basis))
    for flag in score.flags:
        st.caption(f":material/flag: Take care: {CONFOUNDS[flag].help}.")
