"""Buttons that save a result, with the record of how it was made."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from pages.state.workspace import is_public
from sc_core.report.files import WRITERS
from sc_core.report.requests import Request
from sc_core.report.word_requests import WordRequest
from sc_core.word.analysis import WordAnalysis
from sc_core.word.concordance import LineChoice


def downloads(request: Request, name: str, kinds: tuple[str, ...] = ()) -> None:
    """Offer a result as these kinds of file, or else as every kind that it can be."""
    with st.container(horizontal=True, width="content"):
        for kind in kinds or request.kinds:
            download_button(request, name, kind, type="tertiary")


def word_downloads(
    analysis: WordAnalysis, slot: str, show: str, lines: LineChoice | None = None
) -> None:
    request_downloads(WordRequest(analysis.study, analysis, show, lines or LineChoice()), slot)


def request_downloads(request: WordRequest, slot: str) -> None:
    """Offer a view with options of its own. The buttons are folded away, since a word has many."""
    name, key = f"{request.analysis.word}-{request.show}", f"save-{slot}-{request.show}"
    with st.popover("Save as", icon=":material/download:", type="tertiary", key=key):
        for kind in request.kinds:
            download_button(request, name, kind, slot, type="tertiary")
        if "zip" in request.kinds and request.has_senses:
            help = "The same without your senses, so that annotators are not led by them."
            look = {"label": "WUG, blind", "help": help, "type": "tertiary"}
            download_button(replace(request, blind=True), f"{name}-blind", "zip", slot, **look)


def download_button(request: Request, name: str, kind: str, slot: str = "", **look: Any) -> None:
    """Offer a file. It is made after the click, in a thread that cannot see the session."""
    st.download_button(
        data=partial(request.file, kind, names_only=is_public()),
        file_name=re.sub(r"[^\w.-]+", "_", f"{name}.{kind}"),
        on_click="ignore",
        icon=":material/download:",
        key=f"download-{slot}-{name}.{kind}",
        **{"label": WRITERS[kind].label, "help": WRITERS[kind].help, **look},
    )
