"""The URL is the one record of what is on screen, so any view can be reloaded or sent."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NoReturn

import streamlit as st

# These parameters belong to one corpus, and mean nothing in another.
OF_ONE_CORPUS = dict.fromkeys(
    (
        *(
            "against",
            "by",
            "periods",
            "pair",
            "where",
            "words",
            "word",
            "beside",
            "search",
            "task",
            "first_uses",
        ),
        *("within", "at"),
        *("set_aside", "bring_back", "language", "vectors_a", "vectors_b"),
        *("gold", "gold_column", "gold_direction"),
    )
)


def get(name: str) -> str:
    return st.query_params.get(name, "")


def one_of(name: str, choices: Collection[str], default: str) -> str:
    return get(name) if get(name) in choices else default


def changed(changes: Mapping[str, object]) -> dict[str, str]:
    """Return the URL's parameters with these changes. None or an empty value removes one."""
    merged = {**st.query_params.to_dict(), **changes}
    return {name: str(value) for name, value in merged.items() if value not in (None, "")}


def update(changes: Mapping[str, object]) -> None:
    st.query_params.from_dict(changed(changes))
    remember()


def remember() -> None:
    """Note the URL that the page is being drawn for."""
    st.session_state["drawn for"] = st.query_params.to_dict()


def draw_again() -> NoReturn:
    """Draw the page again from a timer, for the URL that it was last drawn for.

    A timer's request brings the browser's URL, which may be from before the user's last choice.
    """
    if st.query_params.to_dict() != st.session_state["drawn for"]:
        st.query_params.from_dict(st.session_state["drawn for"])
    st.rerun()


def note_default(name: str, value: str) -> None:
    """Record what a page shows for a parameter, so that a saved study can spell it out."""
    st.session_state.setdefault("defaults in use", {})[name] = value


def defaults_in_use() -> dict[str, str]:
    return {n: v for n, v in st.session_state.get("defaults in use", {}).items() if not get(n)}


def bind(
    name: str,
    value: object,
    changes: Callable[[Any], Mapping[str, object]] | None = None,
    *,
    in_popover: bool = False,
) -> dict[str, Any]:
    """Return arguments that make a widget show `value`, and write what the user picks to the URL.

    Streamlit's own binding writes labels, and cannot let one choice adjust another.
    """
    # A closed popover's widget is not told of a new value, and would send its old one back.
    key = f"widget-{name}" + f"-{value}" * in_popover
    st.session_state[key] = value

    def write() -> None:
        picked = st.session_state[key]
        if changed_now := changes(picked) if changes else {name: picked}:
            update(changed_now)

    return {"key": key, "on_change": write}
