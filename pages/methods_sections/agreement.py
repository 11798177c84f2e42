"""Any methods side by side."""

from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit import column_config as column

from pages.state import url
from pages.state.jobs import result_of
from pages.state.study import chosen_words
from pages.widgets.downloads import downloads
from pages.widgets.words import word_chart, word_table
from sc_core.methods import METHODS
from sc_core.plots.ranks import methods_figure
from sc_core.ranking.agreement import Agreement
from sc_core.ranking.ranking import rank_scores, summary
from sc_core.report.requests import CompareRequest
from sc_core.runtime.jobs import Job
from sc_core.study.study import Study

_LABELS = {name: method.label for name, method in METHODS.items()}


def chosen_methods(study: Study) -> list[str]:
    usual = study.method.peers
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
    request = CompareRequest(study, tuple(methods), chosen_words())

    def work(job: Job[tuple[Agreement, list[str]]]) -> tuple[Agreement, list[str]]:
        found = request.agreement(job.report)
        return found, [
            summary(each, rank_scores(each, request.words)) for each in request.made_with()
        ]

    if result := result_of("agreement", (study.key, request.words, request.methods), work):
        for method, sentence in zip(methods, result[1], strict=True):
            st.caption(f"**{_LABELS[method]}.** {sentence}")
        if len(study.periods) > 2:
            st.caption("Each method ranks a word by the two periods in which it finds most change.")
        _show(request, result[0])


def _show(request: CompareRequest, found: Agreement) -> None:
    methods = found.methods
    left, right = st.columns([3, 2], border=True)
    with left:
        x, y = methods[:2] if len(methods) == 2 else _axes(methods)
        word_chart(methods_figure(found.table, x, y), key="methods")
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
    downloads(replace(request, methods=tuple(dict.fromkeys([x, y, *methods]))), "methods")


def _axes(methods: list[str]) -> tuple[str, str]:
    across, up = st.columns(2)
    shared: dict[str, Any] = {"format_func": _LABELS.__getitem__, "help": "The plot shows two."}
    x = across.selectbox("Across", methods, **shared)
    return x, up.selectbox("Up", [method for method in methods if method != x], **shared)
