"""A word's cloud, the sentences of the points that the user lassoes, and its ablations."""

import streamlit as st

from pages.state.word import current_story, finished_view, view_of
from pages.widgets.downloads import word_downloads
from pages.widgets.text import literal
from pages.word_sections.ablation import ablation_rows
from pages.word_sections.lasso import lasso_chart
from pages.word_sections.phrases import phrase_choice
from pages.word_sections.sentences import sentence_list
from pages.word_sections.summary import Analyses, word_columns, word_summary
from sc_core.plots.cloud import cloud_figure
from sc_core.word.analysis import WordAnalysis
from sc_core.word.cloud import Cloud
from sc_core.word.sense_names import headline
from sc_core.word.uses import use_table


def cloud_section(analyses: Analyses) -> None:
    drawn = {}
    for column, slot, analysis in word_columns(analyses):
        with column:
            summary = st.container(gap="xxsmall")
            if _cloud_with_sentences(analysis, slot):
                drawn[slot] = analysis
                with summary:
                    word_summary(analysis, slot)
    if drawn:
        st.caption(
            "A point is a use, hollow if the score sets it aside, and a star is a period's mean. "
            "Ellipses are fitted to the points."
        )
        ablation_rows(drawn)


def _cloud_with_sentences(analysis: WordAnalysis, slot: str) -> bool:
    """Draw what there is, and tell whether that includes the cloud and so the word's vectors."""
    study, cloud = analysis.study, view_of(analysis, analysis.cloud, slot)
    if cloud is None:
        if (sample := finished_view(analysis, analysis.sample)) and any(sample.counts):
            sentence_list(use_table(enumerate(sample.uses)), study.names, f"unplotted-{slot}")
        return False
    _lasso(cloud, analysis.word, slot, analysis.key)
    phrase_choice(analysis, cloud, slot)
    if left_out := [name for name in study.names if name not in cloud.names]:
        st.caption(literal(f"Not drawn, for too few uses: {', '.join(left_out)}."))
    if story := current_story(analysis, slot):
        st.markdown(literal(headline(story)))
    word_downloads(analysis, slot, "cloud")
    return True


@st.fragment
def _lasso(cloud: Cloud, word: str, slot: str, identity: str) -> None:
    chosen = lasso_chart(cloud_figure(cloud), cloud.uses, word, f"cloud-{slot}-{identity}")
    if len(chosen):
        st.caption(f"{len(chosen)} of {len(cloud.uses)} uses selected. Double-click to clear.")
    else:
        st.caption(f"All {len(cloud.uses)} sampled uses. Drag around points to read only those.")
    sentence_list(chosen if len(chosen) else cloud.uses, cloud.names, f"sentences-{slot}")
