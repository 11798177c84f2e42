"""A ranking as a table, with filters that need no recomputing."""

import re
from collections.abc import Mapping
from typing import Any

import pandas as pd
import streamlit as st
from streamlit import column_config as column

from pages.state import url
from sc_core.corpus.aside import MISPRINT, NAME, PHRASE
from sc_core.corpus.confounds import CONFOUNDS
from sc_core.methods.baselines import Column
from sc_core.methods.kinds import KINDS, WORD_CLASS
from sc_core.ranking.row_filter import RowFilter
from sc_core.study.study import Study

_FLAGS_HELP = "The score may come from something other than meaning:" + "".join(
    f"\n- **{name}**: {confound.help}" for name, confound in CONFOUNDS.items()
)


_LISTS = {
    "": "Meaning",
    WORD_CLASS: "Word class",
    NAME: "Names",
    PHRASE: "Phrases",
    MISPRINT: "Misprints",
}
_DETAIL_HELP = "The share of the word's sampled uses, in the first period and in the second."
_KIND_HELP = "Where the word's difference lies:" + "".join(
    f"\n- **{kind}**: {help}" for kind, help in KINDS.items()
)


def row_filter(study: Study) -> RowFilter:
    """Draw the controls, and return what they are set to."""
    with st.container(horizontal=True):
        kind = _kind() if study.sets_aside and not study.periods[0].corpus.marked else ""
        search = st.text_input(
            "Search",
            placeholder="Search for a word",
            type="search",
            live=True,
            label_visibility="collapsed",
            **url.bind("search", url.get("search")),
        )
        with st.popover("Filters", icon=":material/filter_list:"):
            typed = url.get("at_least")
            least = st.number_input(
                "At least this many uses a period",
                0,
                step=10,
                help="Hides rarer words, whose scores are less sure.",
                **url.bind(
                    "at_least",
                    int(typed) if re.fullmatch("[0-9]{1,9}", typed) else 0,
                    in_popover=True,
                ),
            )
            hidden = [flag for flag in CONFOUNDS if flag in url.get("hide_flags").split(",")]
            flags = st.pills(
                "Hide words flagged",
                list(CONFOUNDS),
                selection_mode="multi",
                help=_FLAGS_HELP,
                **url.bind(
                    "hide_flags",
                    hidden,
                    lambda picked: {"hide_flags": ",".join(picked)},
                    in_popover=True,
                ),
            )
            name = "hide_stop_words"
            common = st.checkbox(
                "Hide stop words, such as may, upon and get",
                help="A long list of the language's commonest words.",
                **url.bind(
                    name, bool(url.get(name)), lambda hide: {name: "yes" * hide}, in_popover=True
                ),
            )
    return RowFilter(search, least, ",".join(flags), common, kind)


def _kind() -> str:
    by_label = {label: kind for kind, label in _LISTS.items()}
    label = st.segmented_control(
        "List",
        list(by_label),
        required=True,
        label_visibility="collapsed",
        **url.bind(
            "kind",
            _LISTS[url.one_of("kind", _LISTS, "")],
            lambda picked: {"kind": by_label[picked]},
        ),
    )
    return by_label[label]


def hidden_rows_notice(hidden: int) -> None:
    if hidden:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(f"{hidden:,} hidden, here and in saved tables and figures.", width="content")
            cleared = dict.fromkeys(set(RowFilter._fields) - {"kind"})
            st.button("Show all", type="tertiary", on_click=url.update, args=[cleared])


def ranking_columns(study: Study, ranking: pd.DataFrame, kind: str) -> dict[str, Any]:
    top, baseline = ranking["score"].max(), study.method.baseline
    help = "Other words that the corpus uses for the meaning that sets the {} period apart."
    meanings = {
        "was": column.TextColumn("Was", help=help.format("first"), width=150),
        "now": column.TextColumn("Now", help=help.format("second"), width=150),
    }
    columns = {
        "rank": column.NumberColumn("Rank", width=50),
        "word": column.TextColumn("Word", width=110),
        **(meanings if "was" in ranking else {}),
        "score": column.ProgressColumn(
            "Score",
            help=f"Higher is more changed: {study.method.help}.",
            format="%.3f" if top < 10 else "%.4g",
            min_value=0.0,
            max_value=top if top > 0 else 1.0,
            width=130,
        ),
    }
    first, second, *more = study.names
    if more:
        first, second = "Uses, first", "Uses, second"
        help = "The two periods between which the word differs most. The row is about these."
        columns["pair"] = column.TextColumn("Pair", help=help)
    columns |= _configured(baseline.leading) | {
        "pos": column.TextColumn("Class", help="The word class whose plain uses were scored."),
        "uses_a": column.NumberColumn(first, help="Uses in the first period."),
        "uses_b": column.NumberColumn(second, help="Uses in the second period."),
        "kind": column.TextColumn("Kind", help=_KIND_HELP),
        "detail": column.TextColumn("What else moved", help=_DETAIL_HELP, width=190),
        "flags": column.TextColumn("Flags", help=_FLAGS_HELP, width=70),
    }
    columns |= _configured(baseline.trailing)
    if ranking["note"].any():
        columns["note"] = column.TextColumn("Note", width="large")
    if not kind:
        return columns
    moved = column.ProgressColumn(
        "Moved", help=_DETAIL_HELP, format="percent", step=0.01, min_value=0, max_value=1, width=130
    )
    detail = column.TextColumn("What moved", help=_DETAIL_HELP, width=400)
    kept: dict[str, Any] = {
        name: columns[name] for name in ("pair", "uses_a", "uses_b") if name in columns
    }
    return {"word": columns["word"], "moved": moved, "detail": detail, **kept}


def _configured(columns: Mapping[str, Column]) -> dict[str, Any]:
    return {
        name: column.NumberColumn(label, help=help, format=format)
        if format
        else column.TextColumn(label, help=help, width=120)
        for name, (label, help, format) in columns.items()
    }
