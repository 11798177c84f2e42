"""Choosing two of a study's periods, for what can compare no more."""

import streamlit as st

from pages.state import url
from sc_core.study.study import Study


def chosen_pair(study: Study) -> str:
    """Return the label of the pair that the URL names, or nothing."""
    labels = [pair.label for pair in study.pairs] if len(study.periods) > 2 else []
    return url.one_of("pair", labels, "")


def pair_picker(study: Study, unless_chosen: str = "") -> None:
    """Offer the pairs if there are several. `unless_chosen` names an automatic choice."""
    if len(study.periods) > 2:
        titles = {"": unless_chosen} if unless_chosen else {}
        titles |= {pair.label: pair.title for pair in study.pairs}
        st.selectbox(
            "Two periods to compare here",
            list(titles),
            format_func=titles.__getitem__,
            help="What follows can compare only two periods at a time.",
            width=420,
            **url.bind("pair", chosen_pair(study) or next(iter(titles))),
        )


def two_periods(study: Study) -> Study:
    """Let the user pick a pair, and return its study."""
    pair_picker(study)
    return study.pair_labelled(chosen_pair(study)) if chosen_pair(study) else study.pairs[0]
