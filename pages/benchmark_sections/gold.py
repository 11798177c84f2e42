"""The user's own gold table: keeping it, and saying how it is read."""

from functools import partial
from pathlib import Path

import streamlit as st

from pages.state import url
from pages.state.workspace import check_room_for, say_how_long_work_is_kept, workspace
from pages.widgets.confirm import IN_THE_BIN, attempt, confirm
from pages.widgets.text import stop_with
from sc_core.evaluate.gold_table import DIRECTIONS, GoldTable
from sc_core.workspace.gold_tables import GoldTables

OF_ONE_TABLE = dict.fromkeys(("gold_column", "gold_direction"))


def chosen_table() -> Path | None:
    """Draw the controls, and return the table that takes the place of the corpus's own gold."""
    tables = GoldTables(workspace())
    stored, name = tables.all(), url.get("gold")
    with st.expander("Use your own gold table", expanded=bool(name)):
        upload = st.file_uploader(
            "A word and its degree of change in each row, as text or Excel",
            key=f"gold-upload-{st.session_state.get('gold uploads', 0)}",
        )
        say_how_long_work_is_kept()
        if upload:
            attempt(partial(_add, tables, upload.name, upload.getvalue()))
        if stored or name:
            _stored_tables(tables, stored, name)
    if name and name not in stored:
        stop_with("This view's gold table is not here; restore it from the bin, or choose another.")
    return stored.get(name)


def reading_choices(table: GoldTable) -> tuple[str, str]:
    """Show the column that is read and which way it points, and stop while either is unclear."""
    column = url.one_of("gold_column", table.columns, table.clear_column)
    direction = url.one_of("gold_direction", DIRECTIONS, column and table.clear_direction(column))
    left, right = st.columns(2)
    left.selectbox(
        "Column with people's judgments",
        table.columns,
        index=None,
        help="The columns of the table that hold numbers.",
        **url.bind("gold_column", column or None, lambda c: {**OF_ONE_TABLE, "gold_column": c}),
    )
    right.selectbox(
        "A higher number means",
        list(DIRECTIONS),
        index=None,
        format_func=DIRECTIONS.__getitem__,
        help="Ranks, and ratings of how related two uses are, go up as change goes down.",
        **url.bind("gold_direction", direction or None),
    )
    if not column:
        stop_with("This table has several columns of numbers; choose the one with the judgments.")
    if not direction:
        stop_with(f"The numbers in “{column}” could point either way; say what a higher one means.")
    return column, direction


def _add(tables: GoldTables, file_name: str, data: bytes) -> None:
    check_room_for([(file_name, data)])
    url.update({"gold": tables.add(file_name, data), **OF_ONE_TABLE})
    # A new key empties the uploader.
    st.session_state["gold uploads"] = st.session_state.get("gold uploads", 0) + 1


def _stored_tables(tables: GoldTables, stored: dict[str, Path], name: str) -> None:
    def remove() -> None:
        tables.remove(stored[name])
        url.update({"gold": None, **OF_ONE_TABLE})

    names = [file.name for file in stored.values()]
    labels = {"": "The corpus's own"} | {
        each: file.name + f" ({each})" * (names.count(file.name) > 1)
        for each, file in stored.items()
    }
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            "Gold table",
            list(labels),
            index=None,
            format_func=labels.__getitem__,
            help="The tables that you have uploaded.",
            **url.bind(
                "gold", name if name in labels else None, lambda g: {"gold": g, **OF_ONE_TABLE}
            ),
        )
        if name in stored and st.button("Remove", f"remove-gold-{name}"):
            question = f"Remove the gold table “{stored[name].name}”?"
            confirm(question, [IN_THE_BIN], "Move to the bin", remove)
