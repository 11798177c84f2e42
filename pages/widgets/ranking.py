"""A ranking as a table, with filters that need no recomputing."""

import re
from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st
from streamlit import column_config as column

from pages.widgets import url
from sc_core.corpus.confounds import CONFOUNDS
from sc_core.study.methods import METHODS
from sc_core.study.ranking import filter_ranking
from sc_core.study.study import Study
from sc_core.study.verdict import VERDICTS

FLAGS_HELP = "The score may come from something other than meaning:" + "".join(
    f"\n- **{name}**: {confound.help}" for name, confound in CONFOUNDS.items()
)
VERDICT_HELP = "\n".join(f"- **{name}**: {meaning}" for name, meaning in VERDICTS.items())
SHUFFLED_HELP = "The score when the word's uses are dealt to the two periods at random."
RAW_HELP = (
    "The raw distance is larger for rarer words, whatever they mean. The score says by how many "
    "standard deviations it exceeds that of words of like frequency."
)
INTERVAL_HELP = "The score's 95% interval, from resampling the documents."
Q_HELP = "The share of false alarms to expect among the words at least this sure."


def filters(study: Study) -> Callable[[pd.DataFrame], pd.DataFrame]:
    """Draws the controls, and returns what they do to a ranking."""
    with st.container(horizontal=True):
        search = st.text_input(
            "Search",
            placeholder="Search for a word",
            type="search",
            live=True,
            label_visibility="collapsed",
            **url.bind("search", url.get("search")),
        )
        with st.popover("Filters", icon=":material/filter_list:"):
            typed = url.get("least")
            least = st.number_input(
                "At least this many uses a period",
                0,
                step=10,
                help="Hides rarer words, whose scores are less sure.",
                **url.bind("least", int(typed) if re.fullmatch("[0-9]{1,9}", typed) else 0),
            )
            flags = st.pills(
                "Hide words flagged",
                list(CONFOUNDS),
                selection_mode="multi",
                help=FLAGS_HELP,
                **url.bind(
                    "flags",
                    [flag for flag in CONFOUNDS if flag in url.get("flags").split(",")],
                    lambda picked: {"flags": ",".join(picked)},
                ),
            )
            common = st.checkbox(
                "Hide stop words, such as may, upon and get",
                help="A long list of the language's commonest words.",
                **url.bind(
                    "common", url.get("common") == "hide", lambda hide: {"common": "hide" * hide}
                ),
            )
    language = study.settings.language if common else None
    return lambda ranking: filter_ranking(ranking, search, least, flags, language)


def ranking_columns(study: Study, ranking: pd.DataFrame) -> dict[str, Any]:
    top = ranking["score"].max()
    digits = "%.3f" if top < 10 else "%.4g"
    columns = {
        "rank": column.NumberColumn("Rank", width=50),
        "word": column.TextColumn("Word"),
        "score": column.ProgressColumn(
            "Score",
            help=f"Higher is more changed: {METHODS[study.settings.method].help}.",
            format=digits,
            min_value=0.0,
            max_value=top if top > 0 else 1.0,
            width=130,
        ),
        "shuffled": column.NumberColumn("Shuffled", help=SHUFFLED_HELP, format=digits),
        "raw": column.NumberColumn("Raw distance", help=RAW_HELP, format="%.3f"),
        "verdict": column.TextColumn("Verdict", help=VERDICT_HELP),
        "uses_a": column.NumberColumn(study.names[0], help="Uses in the first period."),
        "uses_b": column.NumberColumn(study.names[1], help="Uses in the second period."),
        "flags": column.TextColumn("Flags", help=FLAGS_HELP, width=130),
        "low": column.NumberColumn("From", help=INTERVAL_HELP, format="%.2f"),
        "high": column.NumberColumn("To", help=INTERVAL_HELP, format="%.2f"),
        "q_value": column.NumberColumn("q", help=Q_HELP, format="%.1g"),
    }
    if "pair" in ranking:
        columns["uses_a"] = column.NumberColumn(
            "Uses, first", help="Uses in the first of the pair."
        )
        columns["uses_b"] = column.NumberColumn(
            "Uses, second", help="Uses in the second of the pair."
        )
        pair = column.TextColumn(
            "Pair", help="The two periods between which the word differs most."
        )
        columns = (
            {name: columns[name] for name in ("rank", "word", "score")} | {"pair": pair} | columns
        )
    if ranking["note"].any():
        columns["note"] = column.TextColumn("Note", width="large")
    return columns
