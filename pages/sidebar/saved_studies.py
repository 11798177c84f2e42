"""Saving the view under a name, and opening it again."""

from functools import partial

import streamlit as st

from pages.state import url
from pages.state.study import View, resolved
from pages.state.workspace import library, say_how_long_work_is_kept, workspace
from pages.widgets.confirm import IN_THE_BIN, attempt, confirm
from pages.widgets.navigation import current_page, open_page
from pages.widgets.text import literal
from sc_core.corpus.builtin import DEFAULT_CORPUS
from sc_core.corpus.labels import join_labels
from sc_core.workspace.studies import SavedStudies, SavedStudy


def saved_studies(view: View | None) -> None:
    # Noted by a callback, since a button's own value is lost if the run is cut short.
    if wanted := st.session_state.pop("study to open", None):
        _open(wanted)
    studies = SavedStudies(workspace())
    with st.expander("Saved studies", key="saved-studies"):
        with st.form("save-study", clear_on_submit=True, border=False):
            help = "Keeps the corpora, periods and settings, and the page, word and search."
            title = st.text_input("Name of this study", help=help)
            say_how_long_work_is_kept()
            if st.form_submit_button("Save study", disabled=view is None) and view:
                attempt(partial(studies.save, _on_screen(title, view)))
        for name, study in studies.all().items():
            with st.container(horizontal=True, gap="xxsmall"):
                ask = partial(st.session_state.update, {"study to open": study})
                st.button(literal(study.title), f"open-study-{name}", on_click=ask, width="stretch")
                help = literal(f"Remove “{study.title}”")
                if st.button("", f"remove-study-{name}", help, icon=":material/delete:"):
                    confirm(
                        f"Remove the saved study “{study.title}”?",
                        ["Its corpora and your sense edits stay.", IN_THE_BIN],
                        "Move to the bin",
                        partial(studies.remove, name, study.title),
                    )


def _on_screen(title: str, view: View) -> SavedStudy:
    name = url.get("corpus") or DEFAULT_CORPUS
    spelled_out = {
        **url.defaults_in_use(),
        "corpus": name,
        "by": view.by,
        "periods": join_labels(view.periods),
        "preview": None,
    }
    titles = {name: view.corpus.title}
    titles |= {url.get("against"): view.against.title} if view.against else {}
    settings = resolved(view.settings, view.language, view.sources).spelled_out()
    return SavedStudy(title, url.changed(spelled_out), current_page(), settings, titles)


def _open(study: SavedStudy) -> None:
    entry = library().entries().get(study.parameters.get("corpus", ""))
    open_page(study.page, study.url_parameters(entry.source.language if entry else ""))
