"""A word's counts, score and verdict in a few lines."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.state.word import as_scored, view_of
from pages.widgets.text import literal
from sc_core.corpus.confounds import CONFOUNDS
from sc_core.word.analysis import WordAnalysis

# The words on the page, by the slot that each has: word, and perhaps beside.
Analyses = dict[str, WordAnalysis]


def word_columns(analyses: Analyses) -> list[tuple[DeltaGenerator, str, WordAnalysis]]:
    """Give each slot and its word a column, which is headed by the word's uses in every period."""
    columns = st.columns(len(analyses), border=True)
    for column, analysis in zip(columns, analyses.values(), strict=True):
        study = analysis.study
        counts = zip(study.sample(analysis.query).counts, study.names, strict=True)
        *others, last = (f"{count:,} uses in {name}" for count, name in counts)
        with column.container(horizontal=True, vertical_alignment="bottom"):
            st.subheader(literal(analysis.word), anchor=False, width="content")
            st.caption(literal(f"{', '.join(others)} and {last}"))
    return list(zip(columns, analyses, analyses.values(), strict=True))


def word_summary(analysis: WordAnalysis, slot: str) -> None:
    analysis = as_scored(analysis, may_start_ranking=True)
    if (score := view_of(analysis, analysis.score, slot)) is None:
        return
    verdict, numbers = score.describe()
    if not score.is_scored:
        st.caption(literal(numbers))
        return
    help = analysis.study.method.baseline.explain(score.row)
    st.markdown(f"**{verdict}** · " * bool(verdict) + literal(numbers), help=help or None)
    for flag in score.flags:
        st.caption(f":material/flag: Take care: {CONFOUNDS[flag].help}.")
