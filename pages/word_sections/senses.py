"""A word's senses: their shares, their cloud and their sentences."""

from functools import partial

import streamlit as st

from pages.sense_tasks.check import check_task
from pages.sense_tasks.own_senses import own_senses_task
from pages.sense_tasks.validate import validate_task
from pages.sense_tasks.wordnets import wordnets_task
from pages.state import url
from pages.state.word import current_story, view_of
from pages.state.workspace import is_public
from pages.widgets.downloads import word_downloads
from pages.widgets.text import literal
from pages.word_sections import sense_edits
from pages.word_sections.lasso import lasso_chart
from pages.word_sections.sense_cards import SENTENCES, sense_cards
from pages.word_sections.summary import Analyses, word_columns
from sc_core.plots.senses import sense_cloud_figure, shares_figure
from sc_core.report.sentences import sentences_html
from sc_core.senses.clusters import GRAINS
from sc_core.word.analysis import WordAnalysis
from sc_core.word.sense_names import headline
from sc_core.word.story import Story

# Each one's button, its help, and what draws it.
_TASKS = {
    "check": ("Check this word", "Answer about 20 sentences; the rest follow.", check_task),
    "own": ("Your own senses", "Type or upload senses to tag the uses with.", own_senses_task),
    "validate": ("Validate", "Have people label a blind sample, for a paper.", validate_task),
    "wordnets": ("Wordnets", "Add a dictionary to take definitions from.", wordnets_task),
}


def senses_section(analyses: Analyses) -> None:
    if task := url.one_of("task", _TASKS, ""):
        for column, _, analysis in word_columns({"word": analyses["word"]}):
            with column:
                back = partial(url.update, {"task": None})
                st.button("Back to the senses", on_click=back, icon=":material/arrow_back:")
                _TASKS[task][2](analysis)
        return
    for column, slot, analysis in word_columns(analyses):
        with column:
            with st.container():
                sense_edits.edit_notice(analysis.word)
            if (story := current_story(analysis, slot)) is None:
                sense_edits.history_buttons(analysis.study, analysis.word, analysis.edits, slot)
                continue
            st.markdown(literal(headline(story)))
            _task_buttons(story, slot, analyses)
            _figures(analysis, story, slot, is_wide=len(analyses) == 1)
            sense_cards(analysis, story, slot)
            sense_edits.senses_out_of_view(story)
            for title, uses in story.strangest(SENTENCES).items():
                st.markdown(f"**{literal(title)}**")
                st.html(sentences_html(uses, story.uses.names))


def _task_buttons(story: Story, slot: str, analyses: Analyses) -> None:
    # A task is about the first word, so the second changes places with it.
    swapped = {"word": story.word, "beside": analyses["word"].word} if slot != "word" else {}
    is_open = any(sense.status.startswith("possibly") for sense in story.senses)
    with st.container(horizontal=True, vertical_alignment="center"):
        for task, (label, help, _) in _TASKS.items():
            start = partial(url.update, {"task": task, "word": story.word, **swapped})
            is_advised = task == "check" and is_open
            st.button(
                label, f"{task}-{slot}", help, start, type="primary" if is_advised else "secondary"
            )
        reading = story.study.close_reading
        if reading.looks_closer:
            st.caption("The large model has read these uses too.", width="content")
        elif reading.can_look_closer and not is_public():
            help = (
                "Has a larger model read the uses too, from now on. It is a download of 1.3 GB "
                "for English, or 2.2 GB for other languages."
            )
            st.button(
                "Look closer", f"closer-{slot}", help, partial(url.update, {"large_model": "on"})
            )


def _figures(analysis: WordAnalysis, story: Story, slot: str, is_wide: bool) -> None:
    left, right = st.columns([6, 5]) if is_wide else (st.container(), st.container())
    with right:
        st.plotly_chart(
            shares_figure(story), key=f"shares-{slot}", config={"displayModeBar": False}
        )
        word_downloads(analysis, slot, "senses")
        st.select_slider(
            "Senses",
            list(GRAINS),
            format_func=str.capitalize,
            disabled=story.edits.is_taught,
            help="Fewer and broader, or more and narrower. Those you edited stay as they are, "
            "and all do once you have checked the word or given your own.",
            **url.bind(f"grain-{slot}", analysis.options.grain, lambda picked: {"grain": picked}),
        )
        sense_edits.word_controls(story, slot)
    with left:
        if (points := view_of(analysis, analysis.sense_points, slot)) is None:
            return
        identity, figure = f"{slot}-{analysis.key}", sense_cloud_figure(story, points)
        chosen = lasso_chart(figure, story.uses.table, story.word, f"senses-{identity}")
        word_downloads(analysis, slot, "uses")
    sense_edits.use_controls(story, chosen, identity)
