"""The bin: restoring removed work, or erasing it."""

import math
from functools import partial

import streamlit as st

from pages.state.jobs import forget_results
from pages.state.workspace import removed_work
from pages.widgets.confirm import attempt, confirm
from pages.widgets.text import literal
from sc_core.corpus.store import delete_forgotten_indexes
from sc_core.workspace.bin import DAYS_KEPT, Removed


def bin_section() -> None:
    items = removed_work().items()
    if delete_forgotten_indexes():
        # Finished jobs hold their corpora open.
        forget_results()
    if left := delete_forgotten_indexes():
        st.warning(
            literal(
                f"A working copy of removed text is still open, in {left[0].parent}. "
                "It will be deleted when the dashboard is next started."
            ),
            icon=":material/warning:",
        )
    with st.expander(f"Bin ({len(items)})", icon=":material/delete:", key="bin"):
        st.caption(
            f"What you remove stays here for {DAYS_KEPT} days. If you restore something whose "
            "place has been taken, the two change places."
        )
        for item in items:
            _row(item)


def restore_button(item: Removed, key: str) -> None:
    if st.button("Restore", key=f"{key}-{item.folder.name}"):
        attempt(partial(removed_work().restore, item))


def _row(item: Removed) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key=f"in-{item.folder.name}"):
        days = math.ceil(item.days_left)
        left = f"{days} day{'s' * (days > 1)} left"
        st.markdown(
            f"{item.kind.capitalize()}: **{literal(item.title)}** · {left}",
            width="stretch",
        )
        restore_button(item, "restore")
        if st.button("Erase", key=f"erase-{item.folder.name}"):
            words = len(item.places) - 1
            confirm(
                f"Erase the {item.kind} “{item.title}” for good?",
                [
                    f"The sense edits of {words} of its words go too." * bool(words),
                    "This cannot be undone.",
                ],
                "Erase for good",
                partial(removed_work().erase, item),
            )
