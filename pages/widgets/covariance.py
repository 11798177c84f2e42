"""Every word under each covariance mode, and how much a covariance can hold."""

import streamlit as st
from streamlit import column_config as column

from pages.widgets.downloads import downloads
from pages.widgets.view import chosen_words, current_ablations, study_key
from pages.widgets.words import word_chart, word_table
from pages.widgets.work import result_of
from sc_core.measure.gaussian import COVARIANCES
from sc_core.measure.sibling import METRICS, why_undefined
from sc_core.plots.covariance_rank import covariance_rank_figure
from sc_core.report.files import Exhibit
from sc_core.study.ablation import PANELS, ablation_table, covariance_ranks
from sc_core.study.study import Study


def covariance_sections(study: Study) -> None:
    st.header("Ranks under each covariance mode", anchor=False)
    _ranks(study)
    st.header("How much does a covariance hold?", anchor=False)
    st.caption(
        "Each use adds one direction to a word's covariance, until the model has no more "
        "(Aida and Bollegala's Figure 2). This reads every use of up to 20 words, rare to "
        "frequent, and can take minutes."
    )
    if st.toggle("Plot frequency against covariance rank"):
        words = chosen_words()
        key = study_key(study, "covariance ranks", words)
        ranks = result_of("covariance", key, lambda job: covariance_ranks(study, words, job.report))
        if ranks is not None:
            word_chart(covariance_rank_figure(ranks, study.names), key="covariance-ranks")


def _ranks(study: Study) -> None:
    scores, metric = current_ablations(study), METRICS[study.settings.metric]
    if scores is None:
        return
    table = ablation_table(study, chosen_words(), scores)
    columns = {"word": column.TextColumn("Word")}
    for mode, (label, help) in PANELS.items():
        columns[f"{mode}_rank"] = column.NumberColumn(f"{label} rank", help=help)
    for mode, (label, _) in PANELS.items():
        columns[mode] = column.NumberColumn(f"{label} score", format="%.4g")
    if table["note"].any():
        columns["note"] = column.TextColumn("Note")
    st.caption(
        f"The sibling method's {metric.label} scores, laid out like Aida and Bollegala's Table 5, "
        "and the mixture's. Click a row to see the word."
    )
    word_table(table, columns, key="ablations")
    for mode, about in COVARIANCES.items():
        if reason := why_undefined(study.settings.metric, mode, study.settings.lens == "on"):
            st.caption(f"{about.label}: {metric.label} is undefined here: {reason}.")
    downloads(study, Exhibit(table), "ablations", ["ablations"], of_words=True)
