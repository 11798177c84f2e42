"""A word's senses: their shares, their cloud and their sentences."""

import streamlit as st

from pages.state import url
from pages.state.word import current_story, view_of
from pages.widgets.downloads import word_downloads
from pages.widgets.text import literal
from pages.word_sections import sense_edits
from pages.word_sections.lasso import lasso_chart
from pages.word_sections.summary import Analyses, word_columns
from sc_core.plots.senses import sense_cloud_figure, shares_figure
from sc_core.plots.style import sense_colour
from sc_core.report.sentences import sentences_html
from sc_core.senses.clusters import GRAINS
from sc_core.senses.shares import KINDS, STATUSES
from sc_core.word.analysis import WordAnalysis
from sc_core.word.sense_names import headline, telling_words
from sc_core.word.story import Story

_SENTENCES = 3
_KINDS_HELP = "\n".join(f"- **{kind}**: {meaning}" for kind, meaning in KINDS.items())


def senses_section(analyses: Analyses) -> None:
    for column, slot, analysis in word_columns(analyses):
        with column:
            with st.container():
                sense_edits.edit_notice(analysis.word)
            if (story := current_story(analysis, slot)) is None:
                sense_edits.history_buttons(analysis.study, analysis.word, analysis.edits, slot)
                continue
            st.markdown(literal(headline(story)), help=_KINDS_HELP)
            _figures(analysis, story, slot, is_wide=len(analyses) == 1)
            for number in range(len(story.senses)):
                _card(story, number, slot)
            sense_edits.senses_out_of_view(story)
            for title, uses in story.strangest(_SENTENCES).items():
                st.markdown(f"**{literal(title)}**")
                st.html(sentences_html(uses, story.uses.names))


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
            help="Fewer and broader, or more and narrower. Those you edited stay as they are.",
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


def _card(story: Story, number: int, slot: str) -> None:
    sense, shares = story.senses[number], story.shares[story.shares["sense"] == number]["share"]
    first, last = (f" in {story.uses.names[n]}" * (len(story.uses.names) > 2) for n in story.ends)
    with st.container(border=True, gap="xsmall", key=f"sense-{slot}-{number}"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html(f'<span style="color:{sense_colour(number)}">⬤</span>', width="content")
            st.markdown(f"**{literal(story.labels[number])}**", width="content")
            if sense.status:
                move = f"{shares.iloc[0]:.0%}{first} to {shares.iloc[-1]:.0%}{last}"
                st.badge(
                    literal(f"{sense.status}: {move}"),
                    color="gray" if sense.status == "stable" else "primary",
                    help=f"{STATUSES[sense.status].capitalize()}.",
                )
            st.space("stretch")
            sense_edits.sense_controls(story, number, slot)
        st.caption(literal(telling_words(sense)))
        if sense.edited.note:
            st.text(sense.edited.note)
        st.html(sentences_html(story.typical(number, _SENTENCES), story.uses.names))
