"""A word's cloud, the sentences of the points that the user lassoes, and its ablations."""

import streamlit as st

from pages.widgets.ablation import ablation_rows
from pages.widgets.downloads import word_downloads
from pages.widgets.lasso import lasso_chart
from pages.widgets.sentences import sentence_list
from pages.widgets.story import current_edits, current_story, projection
from pages.widgets.text import literal
from pages.widgets.word_summary import word_columns, word_summary
from pages.widgets.work import result_of
from sc_core.plots.cloud import cloud_figure
from sc_core.report.exhibits import cloud_exhibit
from sc_core.runtime.storage import digest
from sc_core.study.cloud import Cloud, word_cloud
from sc_core.study.sense_names import headline
from sc_core.study.study import Study
from sc_core.study.word_uses import use_table


def cloud_section(study: Study, words: dict[str, str]) -> None:
    drawn = {}
    for column, slot, word in word_columns(study, words):
        with column:
            summary = st.container(gap="xxsmall")
            if _cloud_with_sentences(study, word, slot):
                drawn[slot] = word
                with summary:
                    word_summary(study, word, slot)
    if drawn:
        st.caption(
            "A point is a use and a star a period's mean. Ellipses are fitted to the points."
        )
        ablation_rows(study, drawn)


def _cloud_with_sentences(study: Study, word: str, slot: str) -> bool:
    """Whether the cloud is drawn, and so the word's vectors exist."""
    sample, drawing, excluded = (
        study.sample(word),
        projection(),
        current_edits(study, word).excluded,
    )
    key = ("cloud", study.key, study.settings.method, study.names, word, drawing, excluded)
    cloud = None
    if sample.problem:
        st.info(literal(sample.problem), icon=":material/info:")
    else:
        cloud = result_of(
            slot, key, lambda job: word_cloud(study, word, drawing, job.report, excluded)
        )
    if cloud is not None:
        _lasso(cloud, word, slot, digest(key))
        if story := current_story(study, word, slot, run_model=False):
            st.markdown(literal(headline(story)))
        word_downloads(study, word, slot, "cloud", cloud_exhibit(word, cloud))
    elif any(sample.counts):
        sentence_list(use_table(enumerate(sample.uses)), study.names, f"unplotted-{slot}")
    return cloud is not None


@st.fragment
def _lasso(cloud: Cloud, word: str, slot: str, identity: str) -> None:
    chosen = lasso_chart(cloud_figure(cloud), cloud.uses, word, f"cloud-{slot}-{identity}")
    if len(chosen):
        st.caption(f"{len(chosen)} of {len(cloud.uses)} uses selected. Double-click to clear.")
    else:
        st.caption(f"All {len(cloud.uses)} sampled uses. Drag around points to read only those.")
    sentence_list(chosen if len(chosen) else cloud.uses, cloud.names, f"sentences-{slot}")
