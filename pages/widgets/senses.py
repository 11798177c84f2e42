"""A word's senses: their shares, their cloud and their sentences."""

import streamlit as st

from pages.widgets import sense_edits, url
from pages.widgets.downloads import word_downloads
from pages.widgets.lasso import lasso_chart
from pages.widgets.story import current_story, grain, projection, story_key, uses_key
from pages.widgets.text import literal
from pages.widgets.word_summary import word_columns
from pages.widgets.work import result_of
from sc_core.plots.senses import sense_cloud_figure, shares_figure
from sc_core.plots.style import sense_colour
from sc_core.report.exhibits import senses_exhibit, uses_exhibit
from sc_core.report.sentences import sentences_html
from sc_core.runtime.storage import digest
from sc_core.senses.clusters import GRAINS
from sc_core.senses.shares import KINDS, STATUSES
from sc_core.study.sense_names import STRANGEST, headline, telling_words
from sc_core.study.story import Story, story_points
from sc_core.study.study import Study

_SENTENCES = 3
_KINDS_HELP = "\n".join(f"- **{kind}**: {meaning}" for kind, meaning in KINDS.items())


def senses_section(study: Study, words: dict[str, str]) -> None:
    for column, slot, word in word_columns(study, words):
        with column:
            with st.container():
                sense_edits.edit_notice(word)
            story = current_story(study, word, slot)
            if story:
                st.markdown(literal(headline(story)), help=_KINDS_HELP)
                _figures(study, story, slot, is_wide=len(words) == 1)
                for number in range(len(story.senses)):
                    _card(study, story, number, slot)
                sense_edits.senses_out_of_view(story)
                _strangest(story)
            else:
                sense_edits.history_buttons(study, word, slot)


def _figures(study: Study, story: Story, slot: str, is_wide: bool) -> None:
    left, right = st.columns([6, 5]) if is_wide else (st.container(), st.container())
    with right:
        st.plotly_chart(
            shares_figure(story), key=f"shares-{slot}", config={"displayModeBar": False}
        )
        word_downloads(study, story.word, slot, "senses", senses_exhibit(story))
        st.select_slider(
            "Senses",
            list(GRAINS),
            format_func=str.capitalize,
            help="Fewer and broader, or more and narrower. Those you edited stay as they are.",
            **url.bind(f"grain-{slot}", grain(), lambda picked: {"grain": picked}),
        )
        sense_edits.word_controls(study, story, slot)
    drawing = projection()
    key = ("points", *uses_key(study, story.word), drawing)
    with left:
        points = result_of(f"points-{slot}", key, lambda job: story_points(study, story, drawing))
        if points is None:
            return
        identity = f"{slot}-{digest(key, hash(story_key(study, story)))}"
        figure = sense_cloud_figure(story, points)
        chosen = lasso_chart(figure, story.uses.table, story.word, f"senses-{identity}")
        word_downloads(study, story.word, slot, "uses", uses_exhibit(story, points.copy))
    sense_edits.use_controls(study, story, chosen, identity)


def _card(study: Study, story: Story, number: int, slot: str) -> None:
    sense, shares = story.senses[number], story.shares[story.shares["sense"] == number]["share"]
    with st.container(border=True, gap="xsmall", key=f"sense-{slot}-{number}"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html(f'<span style="color:{sense_colour(number)}">⬤</span>', width="content")
            st.markdown(f"**{literal(story.labels[number])}**", width="content")
            if sense.status:
                st.badge(
                    f"{sense.status}: {shares.iloc[0]:.0%} to {shares.iloc[-1]:.0%}",
                    color="gray" if sense.status == "stable" else "primary",
                    help=f"{STATUSES[sense.status].capitalize()}.",
                )
            st.space("stretch")
            sense_edits.sense_controls(study, story, number, slot)
        st.caption(literal(telling_words(sense)))
        if sense.own.note:
            st.text(sense.own.note)
        st.html(sentences_html(story.typical(number, _SENTENCES), story.uses.names))


def _strangest(story: Story) -> None:
    for later, title in STRANGEST.items():
        if len(uses := story.strangest(later, _SENTENCES)):
            st.markdown(f"**{title}**")
            st.html(sentences_html(uses, story.uses.names))
