"""Asking before anything is removed."""

from collections.abc import Callable

import streamlit as st

from pages.widgets.text import literal
from sc_core.runtime.errors import UserError
from sc_core.workspace.bin import DAYS_KEPT

IN_THE_BIN = f"It can be restored for {DAYS_KEPT} days from the bin on the Corpora page."


def confirm(question: str, details: list[str], answer: str, action: Callable[[], object]) -> None:
    """Open a dialog whose button runs `action`.

    The dialog keeps this very action, so it cannot come to point at anything else, whatever a
    second click or another tab does meanwhile.
    """

    @st.dialog(literal(question))
    def dialog() -> None:
        for detail in filter(None, details):
            st.write(literal(detail))
        with st.container(horizontal=True):
            if st.button("Keep it"):
                st.rerun()
            agreed = st.button(answer, type="primary")
        if agreed:
            attempt(action)

    dialog()


def attempt(action: Callable[[], object]) -> None:
    """Run an action and draw the page again, or say why it failed."""
    try:
        action()
    except (UserError, OSError) as problem:
        st.error(literal(problem))
    else:
        st.rerun()
