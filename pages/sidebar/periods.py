"""Choosing what to compare within one corpus: year ranges, or the values of a column."""

from contextlib import suppress

import streamlit as st

from pages.state import url
from sc_core.corpus.index import Corpus
from sc_core.corpus.labels import YEARS, join_labels, split_labels, year_range
from sc_core.runtime.errors import UserError
from sc_core.study.comparison import MOST_PERIODS, default_labels, ways_to_split
from sc_core.workspace.corpora import Entry


def period_widgets(entry: Entry, corpus: Corpus) -> tuple[str, tuple[str, ...], dict[str, str]]:
    """Return what the corpus is split by, its periods' labels, and what of the URL it lacks."""
    ways = ways_to_split(corpus, entry.group_column)
    if not ways:
        return "", (), {}
    asked, lacking = split_labels(url.get("periods")), {}
    by = url.one_of("by", ways, next((w for w in ways if _valid(corpus, w, asked)), ways[0]))
    if url.get("by") not in ("", by):
        lacking["by"] = f"This corpus cannot be split by “{url.get('by')}”, so it is split by {by}."
    if len(ways) > 1:
        st.selectbox(
            "Split by",
            ways,
            format_func=str.capitalize,
            help="Compare ranges of years, or the groups in one of the corpus's columns.",
            **url.bind("by", by, lambda picked: {"by": picked, "periods": None, "pair": None}),
        )
    labels = _valid(corpus, by, asked) or default_labels(entry.source, corpus, by)
    if absent := [label for label in asked if not _valid(corpus, by, [label])]:
        lacking["periods"] = (
            f"This corpus has no period or group “{'”, “'.join(absent)}” to compare."
        )
    if by == YEARS:
        for number in range(len(labels)):
            _year_slider(corpus, labels, number)
        _period_count(entry, corpus, len(labels))
    else:
        st.multiselect(
            "Groups",
            corpus.groups[by],
            max_selections=MOST_PERIODS,
            help="With more than two, a word is ranked by the pair in which it differs most.",
            **url.bind("groups", labels, lambda picked: _changes(by, picked)),
        )
    return by, tuple(labels), lacking


def _valid(corpus: Corpus, by: str, labels: list[str]) -> list[str]:
    if by != YEARS:
        return [label for label in dict.fromkeys(labels) if label in corpus.groups[by]][
            :MOST_PERIODS
        ]
    with suppress(UserError):
        return ["{}-{}".format(*year_range(label)) for label in labels[:MOST_PERIODS]]
    return []


def _changes(by: str, labels: list[str]) -> dict[str, str | None]:
    return {"by": by, "periods": join_labels(labels), "pair": None}


def _year_slider(corpus: Corpus, labels: list[str], number: int) -> None:
    def changes(picked: tuple[int, int]) -> dict[str, str | None]:
        # A late request can bring the old value of a slider that another split has replaced.
        if tuple(picked) == year_range(labels[number]):
            return {}
        return _changes(YEARS, [*labels[:number], "{}-{}".format(*picked), *labels[number + 1 :]])

    first, last = year_range(labels[number])
    low, high = corpus.years or (first, last)
    st.slider(
        f"Period {number + 1}",
        min(low, first),
        max(high, last),
        help="The years of this period. Periods must not overlap.",
        **url.bind(f"years{number}", (first, last), changes),
    )


def _period_count(entry: Entry, corpus: Corpus, count: int) -> None:
    def split(into: int) -> None:
        url.update(_changes(YEARS, default_labels(entry.source, corpus, YEARS, into)))

    with st.container(horizontal=True):
        if count < MOST_PERIODS:
            st.button(
                "More periods",
                type="tertiary",
                icon=":material/add:",
                on_click=split,
                args=[count + 1],
            )
        if count > 2:
            st.button(
                "Fewer", type="tertiary", icon=":material/remove:", on_click=split, args=[count - 1]
            )
