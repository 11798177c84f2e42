"""Buttons that save a result, with the record of how it was made."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from typing import Any

import pandas as pd
import streamlit as st

from pages.widgets import url
from pages.widgets.story import grain, projection
from pages.widgets.view import all_periods, chosen_words
from pages.widgets.workspace import is_public, library
from sc_core.report.exhibits import WordView
from sc_core.report.files import KINDS, Exhibit, as_file, kinds_of
from sc_core.runtime.errors import UserError
from sc_core.study.provenance import Provenance, provenance
from sc_core.study.study import Study


def downloads(
    study: Study,
    exhibit: Exhibit,
    name: str,
    command: Sequence[str],
    options: Sequence[str] = (),
    of_words: bool = False,
    periods: Sequence[str] = (),
) -> None:
    about = _about(study, command, [*options, *_words_option() * of_words], periods)
    with st.container(horizontal=True, width="content"):
        _buttons(exhibit, name, about)


def word_downloads(study: Study, word: str, slot: str, show: str, exhibit: Exhibit) -> None:
    """Folded away, since a word has many figures."""
    periods = () if show in ("cloud", "neighbours") else all_periods()
    about = _about(study, ["word", word], [f"--show={show}", *_word_options()], periods)
    with st.popover(
        "Save as", icon=":material/download:", type="tertiary", key=f"save-{slot}-{show}"
    ):
        _buttons(exhibit, f"{word}-{show}", about, slot)


def _buttons(exhibit: Exhibit, name: str, about: Callable[..., Provenance], key: str = "") -> None:
    for kind in kinds_of(exhibit):
        make = partial(lambda kind: as_file(exhibit, kind, about()), kind)
        _button(KINDS[kind].label, make, f"{name}.{kind}", KINDS[kind].help, key, type="tertiary")
    if exhibit.word and "sense" in exhibit.table:
        help = "The same without your senses, so that annotators are not led by them."
        _button(
            "WUG, blind",
            lambda: as_file(exhibit.blind(), "zip", about(more=["--blind"])),
            f"{name}-blind.zip",
            help,
            key,
            type="tertiary",
        )


def study_report_button(study: Study, ranking: pd.DataFrame) -> None:
    about, view = _about(study, ["report"], _words_option(), all_periods()), _viewer(study)

    def make() -> str:
        from sc_core.report.html import study_report

        return study_report(study, ranking, view, about())

    help = "The ranking and its ten leading words' stories, as one page that opens offline."
    _button("Report", make, "report.html", help, type="tertiary")


def word_report_button(study: Study, word: str) -> None:
    about = _about(study, ["report"], [f"--word={word}", *_word_options()], all_periods())
    view = _viewer(study)

    def make() -> str:
        from sc_core.report.html import word_report

        try:
            return word_report(view(word), about())
        except UserError as problem:
            return f'<meta charset="utf-8"><p>{escape(str(problem))}</p>'

    help = "This word's score, senses, sentences and timeline, as one page that opens offline."
    _button("Report", make, f"{word}.html", help, width="stretch")


def _button(
    label: str, make: Callable[[], Any], file: str, help: str, key: str = "", **look: Any
) -> None:
    """`make` runs after the click, in a thread that cannot see the session."""
    st.download_button(
        label,
        make,
        re.sub(r"[^\w.-]+", "_", file),
        help=help,
        on_click="ignore",
        icon=":material/download:",
        key=f"download-{key}-{file}",
        **look,
    )


def _about(
    study: Study, command: Sequence[str], options: Sequence[str], periods: Sequence[str]
) -> Callable[..., Provenance]:
    names_only = is_public()
    return lambda more=(): provenance(study, command, [*options, *more], periods, names_only)


def _viewer(study: Study) -> Callable[[str], WordView]:
    corpora, choices = library(), (all_periods(), grain(), projection())
    return lambda word: WordView(
        study, word, corpora.edit_history(study.sources, word).current, *choices
    )


def _words_option() -> list[str]:
    return [f"--words={','.join(words)}"] if (words := chosen_words()) else []


def _word_options() -> list[str]:
    chosen = {"grain": grain(), "projection": projection()}
    return [f"--{name}={value}" for name, value in chosen.items() if url.get(name)]
