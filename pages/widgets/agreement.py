"""Any methods side by side."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st
from streamlit import column_config as column

from pages.widgets import url
from pages.widgets.downloads import downloads
from pages.widgets.text import literal
from pages.widgets.view import chosen_words, study_key
from pages.widgets.words import word_chart, word_table
from pages.widgets.work import result_of
from sc_core.plots.ranks import methods_figure
from sc_core.report.files import Exhibit
from sc_core.runtime.errors import UserError
from sc_core.runtime.jobs import Job
from sc_core.study.agreement import Agreement, agreement, under_method
from sc_core.study.methods import METHODS
from sc_core.study.ranking import rank
from sc_core.study.study import Study
from sc_core.study.verdict import summary

_LABELS = {name: method.label for name, method in METHODS.items()}


def chosen_methods(study: Study) -> list[str]:
    usual = ["geomm", "procrustes"] if study.settings.is_static else ["shift", "sibling"]
    asked = url.get("methods").split(",") if url.get("methods") else [study.settings.method, *usual]
    return st.multiselect(
        "Methods to compare",
        list(METHODS),
        format_func=_LABELS.__getitem__,
        help="Sibling distributions are compared on the vectors that are set on the left; choose "
        "that method there for the paper's own. From GeoMM on, the methods train word vectors.",
        **url.bind(
            "methods",
            [name for name in dict.fromkeys(asked) if name in METHODS],
            lambda picked: {"methods": ",".join(picked) or "none"},
        ),
    )


def agreement_section(study: Study, methods: list[str]) -> None:
    if len(methods) < 2:
        st.info("Choose at least two methods.", icon=":material/info:")
        return
    rankings = _rankings(study, methods)
    if rankings is None:
        return
    for method, ranking in rankings.items():
        st.caption(f"**{_LABELS[method]}.** {summary(ranking)}")
    try:
        _show(study, agreement(rankings))
    except UserError as problem:
        st.info(literal(problem), icon=":material/info:")


def _rankings(study: Study, methods: list[str]) -> dict[str, pd.DataFrame] | None:
    """One after another, since they share vectors."""
    words = chosen_words()

    def work(job: Job[dict[str, pd.DataFrame]]) -> dict[str, pd.DataFrame]:
        return {method: rank(under_method(study, method), words, job.report) for method in methods}

    return result_of("agreement", study_key(study, "agreement", words, *methods), work)


def _show(study: Study, found: Agreement) -> None:
    methods = found.methods
    left, right = st.columns([3, 2], border=True)
    with left:
        x, y = methods[:2] if len(methods) == 2 else _axes(methods)
        figure = partial(methods_figure, found.table, x, y)
        word_chart(figure(), key="methods")
        st.caption("On the dotted line, the two ranks agree. Click a point to see the word.")
    columns = {"word": column.TextColumn("Word")}
    columns |= {name: column.NumberColumn(_LABELS[name].split(" dis")[0]) for name in methods}
    with right:
        st.markdown(
            "**Rank correlations**",
            help=f"Spearman's, over the {len(found.table):,} words that all the methods scored: "
            "1 is the same order, and 0 no relation.",
        )
        named = found.correlations.rename(index=_LABELS, columns=_LABELS)
        st.dataframe(named, column_config={n: column.NumberColumn(format="%.2f") for n in named})
        st.markdown("**All agree**", help="The words whose worst rank is the best.")
        word_table(found.agreed, columns, key="agreed")
    left, right = st.columns([3, 2], border=True)
    with left:
        st.markdown("**Consensus**", help="The words in order of their mean rank.")
        word_table(
            found.table, {"consensus": column.NumberColumn("Consensus"), **columns}, "consensus", 10
        )
    with right:
        st.markdown(
            "**They differ most**", help="The words whose best and worst ranks lie farthest apart."
        )
        word_table(found.disputed, columns, key="disputed")
    options = [f"--methods={','.join(dict.fromkeys([x, y, *methods]))}"]
    downloads(study, Exhibit(found.table, figure), "methods", ["compare"], options, of_words=True)


def _axes(methods: list[str]) -> tuple[str, str]:
    across, up = st.columns(2)
    shared: dict[str, Any] = {"format_func": _LABELS.__getitem__, "help": "The plot shows two."}
    x = across.selectbox("Across", methods, **shared)
    return x, up.selectbox("Up", [method for method in methods if method != x], **shared)
