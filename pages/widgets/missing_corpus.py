"""Saying which corpus a link or a saved study lacks."""

import streamlit as st

from pages.state.workspace import library, removed_work, workspace
from pages.widgets.bin import restore_button
from pages.widgets.text import literal
from sc_core.corpus.catalogue import CATALOGUE
from sc_core.workspace.studies import SavedStudies


def explain_missing(name: str, advice: str = "") -> None:
    removed = removed_work().holding(library().folder_of(name))
    if removed:
        problem = f"The corpus “{removed.title}” is in the bin."
    elif name in CATALOGUE:
        problem = f"The corpus “{CATALOGUE[name].title}” is not here; the Benchmark page gets it."
    else:
        studies = SavedStudies(workspace()).all().values()
        titles = (study.corpus_titles[name] for study in studies if name in study.corpus_titles)
        problem = f"The corpus “{next(titles, name)}” is not here; the Corpora page can add it."
    with st.container(horizontal=True, vertical_alignment="center"):
        st.warning(literal(f"{problem} {advice}"), icon=":material/warning:")
        if removed:
            restore_button(removed, "restore-missing")
