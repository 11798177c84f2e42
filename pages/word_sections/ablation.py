"""A word under each covariance mode."""

import pandas as pd
import streamlit as st

from pages.state.ranking import current_ablations, current_ranking
from pages.state.word import view_of
from pages.widgets.pair import pair_picker
from pages.widgets.text import literal
from pages.word_sections.summary import Analyses
from sc_core.corpus.query import Query
from sc_core.measure.sibling import METRICS, why_undefined
from sc_core.plots.ablation import ablation_figures
from sc_core.ranking.ablations import ABLATIONS
from sc_core.ranking.ranking import place_among
from sc_core.word.analysis import WordAnalysis


def ablation_rows(analyses: Analyses) -> None:
    study = next(iter(analyses.values())).study
    st.header("How much of the cloud's shape counts?", anchor=False)
    st.caption(
        "On the same principal axes: what the sibling method sees under each covariance mode, with "
        f"the word's {METRICS[study.settings.metric].label} score, and what the mixture sees."
    )
    pair_picker(study, "Those in which the word differs most")
    # A word is ranked only among words that the model has read anyway.
    is_ranked = study.method.reads_uses and current_ranking(study) is not None
    by_pair: dict[str, pd.DataFrame | None] = {}
    for slot, analysis in analyses.items():
        if view_of(analysis, analysis.ablations, slot) is not None:
            pair = analysis.pair()
            if is_ranked and pair.label not in by_pair:
                by_pair[pair.label] = current_ablations(pair, slot)
            _row(analysis, by_pair.get(pair.label), slot)


def _row(analysis: WordAnalysis, others: pd.DataFrame | None, slot: str) -> None:
    """`others` holds the scores that the word is ranked among, once they are there."""
    pair, ablations = analysis.pair(), analysis.ablations()
    metric, figures = (
        pair.settings.metric,
        ablation_figures(ablations, analysis.study.names, pair.names),
    )
    st.markdown(f"**{literal(analysis.word)}** in {literal(pair.title)}")
    columns = st.columns(len(ablations), gap="xsmall", border=True)
    for column, (mode, ablation) in zip(columns, ablations.items(), strict=True):
        label, help = ABLATIONS[mode]
        column.markdown(f"**{label}**", help=help)
        column.plotly_chart(figures[mode], key=f"{slot}-{mode}", config={"displayModeBar": False})
        if ablation.score is None:
            reason = why_undefined(metric, mode, pair.space.is_compact)
            column.caption(f"{METRICS[metric].label} is undefined here: {reason}.")
            continue
        line = f"Score **{ablation.score:.4g}**"
        if others is not None:
            scores = others.set_index(others["word"].map(lambda word: Query.of(word).key))[mode]
            place, count = place_among(scores, analysis.query.key, ablation.score)
            line += f"  \nRank **{place:,}** of {count:,}"
        if ablation.shuffled is not None:
            line += f"  \nShuffled {ablation.shuffled:.4g}"
        column.markdown(line)
