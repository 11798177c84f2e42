"""Adding the wordnets that definitions come from."""

import tempfile
from functools import partial
from pathlib import Path

import streamlit as st

from pages.state.jobs import result_of
from pages.state.workspace import is_public
from pages.widgets.confirm import confirm
from pages.widgets.text import literal
from sc_core.corpus import wordnets
from sc_core.runtime.jobs import Job
from sc_core.word.analysis import WordAnalysis
from sc_core.workspace.names import upload_name

_WANTED = "wordnet to add"


def wordnets_task(analysis: WordAnalysis) -> None:
    st.write("With a wordnet of the corpus's language, each sense is offered three definitions.")
    if is_public():
        st.info("Only this server's owner can add a wordnet.")
        return
    form = st.container()
    if wanted := st.session_state.get(_WANTED):
        forget = partial(st.session_state.pop, _WANTED, None)
        result_of("wordnet", wanted, partial(_add, *wanted), on_end=forget, patience=0)
    if _WANTED in st.session_state:
        # The database cannot be read while it is being added to.
        return
    with form:
        _choices(here := wordnets.installed())
    for each in here:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(
                literal(f"{each.title} ({each.id}, {each.language}). Licence: {each.licence}")
            )
            if st.button("Remove", f"remove-{each.id}"):
                details = ["The definitions that you accepted stay. It can be added again."]
                confirm(
                    f"Remove {each.title}?", details, "Remove it", partial(wordnets.remove, each.id)
                )


def _choices(here: list[wordnets.Wordnet]) -> None:
    if wordnets.ENGLISH not in [each.id for each in here]:
        st.button(
            "Download Open English WordNet",
            type="primary",
            on_click=_want,
            args=[wordnets.ENGLISH, b""],
        )
    with st.form("add-wordnet", clear_on_submit=True):
        upload = st.file_uploader("A WN-LMF file", help="XML, which may be gzipped.")
        help = "Such as odenet for German, or omw-fr for French."
        name = st.text_input("Or the name of another to download", help=help).strip()
        if st.form_submit_button("Add") and (upload or name):
            _want(upload.name, upload.getvalue()) if upload else _want(name, b"")
            st.rerun()


def _want(name: str, content: bytes) -> None:
    st.session_state[_WANTED] = name, content


def _add(name: str, content: bytes, job: Job[list[wordnets.Wordnet]]) -> list[wordnets.Wordnet]:
    if not content:
        return wordnets.add(name, job.report)
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / upload_name(name)).write_bytes(content)
        return wordnets.add(str(file), job.report)
