"""What happened to this word?"""

import streamlit as st

from pages.widgets import url
from pages.widgets.cloud import cloud_section
from pages.widgets.concordance import concordance_section
from pages.widgets.downloads import word_report_button
from pages.widgets.navigation import start_page
from pages.widgets.neighbours import neighbours_section
from pages.widgets.senses import senses_section
from pages.widgets.story import projection
from pages.widgets.text import stop_with
from pages.widgets.timeline import timeline_section
from pages.widgets.view import chosen_words, current_study, finished_ranking
from sc_core.corpus.query import tidy
from sc_core.measure.projection import PROJECTIONS
from sc_core.runtime.errors import UserError

SECTIONS = {
    "cloud": cloud_section,
    "senses": senses_section,
    "timeline": timeline_section,
    "concordance": concordance_section,
    "neighbours": neighbours_section,
}

title_row = start_page("What happened to this word?")
study = current_study()
try:
    listed = study.words(chosen_words())
except UserError as problem:
    stop_with(problem)

ranking = None if tidy(url.get("word")) else finished_ranking(study)
word = tidy(url.get("word")) or (listed[0] if ranking is None else ranking["word"][0])
beside = tidy(url.get("beside"))
section = url.one_of("show", SECTIONS, "neighbours" if study.settings.is_static else "cloud")
url.note_default("word", word)
url.note_default("show", section)
options = sorted({*listed, word, beside} - {""}, key=str.lower)
first, second, third, fourth = st.columns([3, 3, 2.4, 1.3], vertical_alignment="bottom")
first.selectbox(
    "Word",
    options,
    accept_new_options=True,
    help="Pick a ranked word, or type any other.",
    **url.bind("word", word),
)
second.selectbox(
    "Beside it",
    options,
    index=None,
    placeholder="A second word",
    accept_new_options=True,
    help="Show another word side by side.",
    **url.bind("beside", beside or None),
)
if section in ("cloud", "senses"):
    third.segmented_control(
        "Projection",
        list(PROJECTIONS),
        required=True,
        format_func=lambda name: PROJECTIONS[name].label,
        help=" ".join(f"{each.label} {each.help}." for each in PROJECTIONS.values()),
        **url.bind("projection", projection()),
    )
with fourth:
    word_report_button(study, word)
title_row.segmented_control(
    "Show",
    list(SECTIONS),
    required=True,
    format_func=str.capitalize,
    label_visibility="collapsed",
    **url.bind("show", section),
)

SECTIONS[section](study, {"word": word, "beside": beside} if beside else {"word": word})
