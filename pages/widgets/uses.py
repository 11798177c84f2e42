"""The sentences behind a number."""

from collections.abc import Sequence

import streamlit as st

from pages.widgets.text import literal
from sc_core.corpus.uses import Uses
from sc_core.report.sentences import sentences_html
from sc_core.word.uses import use_table

_MOST_A_PERIOD = 100


def uses_box(
    by_period: Sequence[tuple[int, Uses]],
    names: Sequence[str],
    key: str,
    height: int = 420,
    counted: bool = True,
) -> None:
    """List uses that come with their period's number, and say how many there are."""
    if counted:
        counts = (f"{len(u):,} use{'s' * (len(u) != 1)} in {names[n]}" for n, u in by_period)
        is_cut = any(len(uses) > _MOST_A_PERIOD for _, uses in by_period)
        st.caption(
            literal("; ".join(counts) + f". Up to {_MOST_A_PERIOD} of each are shown." * is_cut)
        )
    # Spread evenly from the first to the last.
    shown = use_table((n, uses[:: -(-len(uses) // _MOST_A_PERIOD) or 1]) for n, uses in by_period)
    if len(shown):
        shown = shown.sort_values(["period_number", "year"], kind="stable")
        with st.container(height=height if len(shown) > 6 else "content", border=True, key=key):
            st.html(sentences_html(shown, names))
