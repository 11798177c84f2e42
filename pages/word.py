"""What happened to this word?"""

import streamlit as st

from pages.state import url
from pages.state.ranking import finished_ranking
from pages.state.study import chosen_words, current_study
from pages.state.word import as_scored, current_analysis, finished_view, word_options
from pages.widgets.downloads import download_button
from pages.widgets.navigation import start_page
from pages.widgets.text import stop_with
from pages.word_sections.cloud import cloud_section
from pages.word_sections.collocates import collocates_section
from pages.word_sections.concordance import concordance_section
from pages.word_sections.neighbours import neighbours_section
from pages.word_sections.rivals import rivals_section
from pages.word_sections.senses import senses_section
from pages.word_sections.timeline import timeline_section
from sc_core.corpus.query import Query
from sc_core.measure.projection import PROJECTIONS
from sc_core.report.word_requests import WordReportRequest
from sc_core.runtime.errors import UserError

SECTIONS = {
    "cloud": cloud_section,
    "senses": senses_section,
    "timeline": timeline_section,
    "concordance": concordance_section,
    "collocates": collocates_section,
    "rivals": rivals_section,
    "neighbours": neighbours_section,
}

title_row = start_page("What happened to this word?")
study = current_study()
try:
    listed = study.words(chosen_words())
except UserError as problem:
    stop_with(problem)

# Once it is there, the ranking knows which of the listed words are content words.
if (known := finished_ranking(study, may_start=False)) is not None:
    listed = known["word"].tolist()
word, beside = (Query.of(url.get(name)).text for name in ("word", "beside"))
if not word:
    ranking = finished_ranking(study)
    word = listed[0] if ranking is None else ranking["word"][0]
section = url.one_of("show", SECTIONS, study.method.first_view)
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
        **url.bind("projection", word_options(study).projection),
    )
title_row.segmented_control(
    "Show",
    list(SECTIONS),
    required=True,
    format_func=str.capitalize,
    label_visibility="collapsed",
    **url.bind("show", section),
)

shown = {"word": word, "beside": beside}
analyses = {slot: current_analysis(study, each) for slot, each in shown.items() if each}
SECTIONS[section](analyses)

# After the section, which has settled what the word's verdict is set against.
with fourth:
    request = WordReportRequest(study, as_scored(analyses["word"]))
    sample = finished_view(analyses["word"], analyses["word"].sample)
    occurs = bool(sample and any(sample.counts))
    download_button(request, word, "html", width="stretch", disabled=not occurs)
