"""The pages, and moving between them with the settings kept."""

from typing import NoReturn

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.state import url
from pages.widgets.text import literal
from sc_core.runtime.paths import APP_ROOT

_PAGES = {
    "ranking": ("format_list_numbered", "Which words changed?"),
    "word": ("scatter_plot", "What happened to this word?"),
    "when": ("history", "When did each word change?"),
    "methods": ("compare_arrows", "Do the methods agree?"),
    "benchmark": ("target", "How well does this setting match human judgment?"),
    "corpora": ("library_books", "What texts do I have?"),
}


def navigation() -> st.Page:
    """Draw links of our own, because Streamlit's menu drops the URL's parameters."""
    pages = [_page(name) for name in _PAGES]
    current = st.navigation(pages, position="hidden")
    url.remember()
    st.session_state["page"] = current.title.lower()
    st.set_page_config(page_title=f"{current.title} · Semantic Change Explorer")
    st.sidebar.subheader("Semantic Change Explorer", anchor=False)
    with st.container(horizontal=True, key="navigation"):
        # Icons go on the links: a page's own icon is fetched from Google as the tab's icon.
        for page, (icon, _) in zip(pages, _PAGES.values(), strict=True):
            st.page_link(page, icon=f":material/{icon}:", query_params=url.changed({}))
    return current


def start_page(title: str) -> DeltaGenerator:
    """Draw the title, and return its row, which has room on its right."""
    # A cold server runs a deep-linked file in pages/ by itself, without app.py,
    # until st.navigation has been called once.
    if "page" not in st.session_state:
        navigation()
        st.rerun()
    st.session_state["defaults in use"] = {}
    st.session_state["ranked on screen"] = {}
    row = st.container(
        horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"
    )
    row.title(title, anchor=False, width="content")
    if done := st.session_state.pop("done", ""):
        st.toast(literal(done), icon=":material/check_circle:", duration="long")
    return row


def say_done(sentence: str) -> None:
    """Confirm a change on whichever page is drawn next."""
    st.session_state["done"] = sentence


def current_page() -> str:
    return str(st.session_state["page"])


def go_to(name: str, **changes: object) -> NoReturn:
    open_page(name, url.changed(changes))


def open_page(name: str, parameters: dict[str, str]) -> NoReturn:
    st.switch_page(_page(name), query_params=parameters)


def _page(name: str) -> st.Page:
    return st.Page(
        APP_ROOT / "pages" / f"{name}.py",
        title=name.capitalize(),
        help=_PAGES[name][1],
        default=name == "ranking",
    )
