"""A word under each covariance mode."""

import pandas as pd
import streamlit as st

from pages.widgets.text import literal
from pages.widgets.view import current_ablations, study_key
from pages.widgets.work import result_of
from sc_core.measure.sibling import METRICS, why_undefined
from sc_core.plots.ablation import ablation_figures
from sc_core.study.ablation import PANELS, word_ablation
from sc_core.study.ranking import place_among
from sc_core.study.study import Study


def ablation_rows(study: Study, words: dict[str, str]) -> None:
    st.header("How much of the cloud's shape counts?", anchor=False)
    st.caption(
        "On the same principal axes: what the sibling method sees under each covariance mode, with "
        f"the word's {METRICS[study.settings.metric].label} score, and what the mixture sees."
    )
    # A static method's long word list has never been read by the model.
    others = None if study.settings.is_static else current_ablations(study)
    for slot, word in words.items():
        _row(study, word, others, slot)


def _row(study: Study, word: str, others: pd.DataFrame | None, slot: str) -> None:
    """`others` holds the scores that the word is ranked among, once they are there."""
    key = study_key(study, "panels", word)
    panels = result_of(f"panels-{slot}", key, lambda job: word_ablation(study, word, job.report))
    if panels is None:
        return
    metric = METRICS[study.settings.metric]
    figures = ablation_figures(panels, study.names)
    columns = st.columns(len(panels), gap="xsmall", border=True)
    for column, (mode, panel) in zip(columns, panels.items(), strict=True):
        column.markdown(f"**{PANELS[mode][0]}**  \n{literal(word)}", help=PANELS[mode][1])
        column.plotly_chart(figures[mode], key=f"{slot}-{mode}", config={"displayModeBar": False})
        if panel.score is None:
            reason = why_undefined(study.settings.metric, mode, study.settings.lens == "on")
            column.caption(f"{metric.label} is undefined here: {reason}.")
            continue
        line = f"Score **{panel.score:.4g}**"
        if others is not None:
            place, count = place_among(others[mode], word, panel.score)
            line += f"  \nRank **{place:,}** of {count:,}"
        if panel.shuffled is not None and not study.adapted:
            line += f"  \nShuffled {panel.shuffled:.4g}"
        column.markdown(line)
