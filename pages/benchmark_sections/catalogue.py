"""Choosing a published benchmark, and fetching it if need be."""

import streamlit as st

from pages.state import url
from pages.state.jobs import result_of
from pages.state.url import OF_ONE_CORPUS
from pages.state.workspace import is_public
from sc_core.corpus.catalogue import CATALOGUE, fetch, locate

_WANTED = "wanted benchmark"


def catalogue_buttons() -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for name, benchmark in CATALOGUE.items():
            if st.button(
                benchmark.title,
                icon=None if locate(name) else ":material/download:",
                type="primary" if url.get("corpus") == name else "secondary",
                help=benchmark.credit,
                # What a public server stores is its host's decision.
                disabled=is_public() and not locate(name),
            ):
                st.session_state[_WANTED] = name
    if name := st.session_state.get(_WANTED, ""):
        work, forget = (
            lambda job: fetch(name, job.report),
            lambda: st.session_state.pop(_WANTED, ""),
        )
        if locate(name) or result_of("download", ("download", name), work, on_end=forget):
            forget()
            url.update({"corpus": name, **OF_ONE_CORPUS})
            st.rerun()
