"""Every word under each covariance mode, and how much a covariance can hold."""

import streamlit as st
from streamlit import column_config as column

from pages.state.jobs import result_of
from pages.state.ranking import current_ablations
from pages.state.study import chosen_words
from pages.widgets.downloads import downloads
from pages.widgets.text import literal
from pages.widgets.words import word_chart, word_table
from sc_core.measure.gaussian import COVARIANCES
from sc_core.measure.sibling import METRICS, why_undefined
from sc_core.plots.covariance_rank import covariance_rank_figure
from sc_core.ranking.ablations import ABLATIONS, covariance_ranks
from sc_core.report.requests import AblationsRequest
from sc_core.study.study import Study


def covariance_sections(pair: Study) -> None:
    st.header("Ranks under each covariance mode", anchor=False)
    _ranks(pair)
    st.header("How much does a covariance hold?", anchor=False)
    st.caption(
        "Each use adds one direction to a word's covariance, until the model has no more "
        "(Aida and Bollegala's Figure 2). This reads every use of up to 20 words, rare to "
        "frequent, and can take minutes."
    )
    if st.toggle("Plot frequency against covariance rank"):
        words = chosen_words()
        key = (pair.key, words)
        ranks = result_of("covariance", key, lambda job: covariance_ranks(pair, words, job.report))
        if ranks is not None:
            word_chart(covariance_rank_figure(ranks, pair.names), key="covariance-ranks")


def _ranks(pair: Study) -> None:
    table, metric = current_ablations(pair), METRICS[pair.settings.metric]
    if table is None:
        return
    columns = {"word": column.TextColumn("Word")}
    for mode, (label, help) in ABLATIONS.items():
        columns[f"{mode}_rank"] = column.NumberColumn(f"{label} rank", help=help)
    for mode, (label, _) in ABLATIONS.items():
        columns[mode] = column.NumberColumn(f"{label} score", format="%.4g")
    if table["note"].any():
        columns["note"] = column.TextColumn("Note")
    st.caption(
        f"{literal(pair.title)}: the sibling method's {metric.label} scores, laid out like Aida "
        "and Bollegala's Table 5, and the mixture's. Click a row to see the word."
    )
    word_table(table, columns, key="ablations")
    for mode, about in COVARIANCES.items():
        if reason := why_undefined(pair.settings.metric, mode, pair.space.is_compact):
            st.caption(f"{about.label}: {metric.label} is undefined here: {reason}.")
    downloads(AblationsRequest(pair, chosen_words()), "ablations")
