"""Saving a stored corpus, changing its files, and removing it."""

from functools import partial

import streamlit as st

from pages.state import url
from pages.state.jobs import forget_results
from pages.state.url import OF_ONE_CORPUS
from pages.state.workspace import check_room_for, library, workspace
from pages.widgets.confirm import IN_THE_BIN, attempt, confirm
from pages.widgets.navigation import say_done
from pages.widgets.text import literal
from sc_core.corpus.index import Corpus
from sc_core.corpus.labels import join_labels
from sc_core.runtime.errors import listing
from sc_core.study.comparison import default_labels, ways_to_split
from sc_core.workspace.corpora import Entry
from sc_core.workspace.studies import SavedStudies

_KEPT = "Its saved studies, links and sense edits are kept."


def spell_out_studies(name: str, entry: Entry, corpus: Corpus | None) -> None:
    """Keep saved studies that lean on this corpus's defaults from changing along with it."""
    comparison = {}
    if corpus and (ways := ways_to_split(corpus, entry.group_column)):
        labels = default_labels(entry.source, corpus, ways[0])
        comparison = {"by": ways[0], "periods": join_labels(labels)}
    SavedStudies(workspace()).spell_out(name, entry.title, comparison)


def files_button(name: str, entry: Entry, corpus: Corpus | None) -> None:
    label = "Replace or add files" if entry.is_upload else "Change its place"
    if st.button(label, key=f"files-{name}"):
        spell_out_studies(name, entry, corpus)
        dialog = st.dialog(literal(f"The files of “{entry.title}”"))
        dialog(_new_files if entry.is_upload else _new_place)(entry)


def remove_button(name: str, entry: Entry, corpus: Corpus | None, is_draft: bool) -> None:
    def remove() -> None:
        spell_out_studies(name, entry, corpus)
        forget_results()
        library().remove(entry)
        if name in (url.get("corpus"), url.get("against")):
            url.update({"corpus": None, **OF_ONE_CORPUS})
        url.update({"preview": None})

    if st.button("Discard" if is_draft else "Remove", key=f"remove-{name}"):
        files = [file.name for file in entry.uploaded_files]
        words = [history.word for history in library().edits_going_with(entry)]
        studies = [study.title for study in SavedStudies(workspace()).of_corpus(name).values()]
        details = [
            _listing("These uploaded files go with it", files) or "Your own files are not touched.",
            _listing("So do your sense edits of", words),
            _listing("These saved studies stay, but cannot be shown without it", studies),
            IN_THE_BIN,
        ]
        confirm(f"Remove the corpus “{entry.title}”?", details, "Move to the bin", remove)


def _new_files(entry: Entry) -> None:
    st.write(literal(_listing("It has", [file.name for file in entry.uploaded_files])))
    chosen = st.file_uploader("New files", accept_multiple_files=True)
    st.caption(
        f"An added file replaces one of the same name. {_KEPT} "
        "The corpus as it is now goes into the bin."
    )
    uploads = [(upload.name, upload.getvalue()) for upload in chosen]

    def change(keep_others: bool) -> None:
        check_room_for(uploads)
        library().change_files(entry, uploads, keep_others)
        say_done(f"The files of “{entry.title}” are changed; the preview shows how they are read.")

    with st.container(horizontal=True):
        add = st.button("Add these files", disabled=not uploads)
        replace = st.button("Replace all its files", disabled=not uploads)
    if add or replace:
        attempt(partial(change, keep_others=add))


def _new_place(entry: Entry) -> None:
    def move() -> None:
        library().point_at(entry, path)
        say_done(f"“{entry.title}” is now read from {path}.")

    with st.form("place", border=False):
        path = st.text_input("Where the file or folder is now", entry.source.path)
        st.caption(_KEPT)
        if st.form_submit_button("Read it from there", type="primary"):
            attempt(move)


def _listing(lead: str, names: list[str]) -> str:
    return f"{lead}: {listing(names)}." if names else ""
