"""A card for each sense: its shares, definitions, sentences and first attestation."""

from functools import partial
from html import escape

import pandas as pd
import streamlit as st

from pages.state import url
from pages.state.jobs import result_of
from pages.state.word import view_of
from pages.widgets.text import literal
from pages.word_sections import sense_edits
from sc_core.corpus import wordnets
from sc_core.plots.style import sense_colour
from sc_core.report.sentences import marked, sentences_html
from sc_core.runtime.storage import digest
from sc_core.senses.claims import NO_CLEAR_CHANGE, STATUSES
from sc_core.word import editing
from sc_core.word.analysis import WordAnalysis
from sc_core.word.definitions import Offer
from sc_core.word.first_uses import earliest
from sc_core.word.sense_names import telling_words
from sc_core.word.story import Story

SENTENCES = 3
_SECONDS_FOR_DEFINITIONS = 0.3


def sense_cards(analysis: WordAnalysis, story: Story, slot: str) -> None:
    offers = None
    # Always there, so that the cards keep their places.
    with st.container():
        if here := wordnets.installed(story.study.settings.language):
            offers = result_of(
                f"definitions-{slot}",
                (analysis.key, *here),
                lambda job: analysis.definitions(job.report),
                patience=_SECONDS_FOR_DEFINITIONS,
            )
        firsts, where = _first_uses(analysis, story, slot)
    for number, sense in enumerate(story.senses):
        with st.container(border=True, gap="xsmall", key=f"sense-{slot}-{number}"):
            _heading(story, number, slot)
            st.caption(literal(telling_words(sense)))
            with st.container(gap="xxsmall"):
                if sense.edited.definition:
                    st.markdown(f"*{literal(sense.edited.definition)}*")
                elif offers and (offer := offers[number]):
                    _definitions(story, number, offer, slot)
                if sense.edited.note:
                    st.text(sense.edited.note)
            st.html(sentences_html(story.typical(number, SENTENCES), story.uses.names) or "No use.")
            if len(first := firsts[firsts["sense"] == number]):
                _first_use(story, first, where, slot)


def _heading(story: Story, number: int, slot: str) -> None:
    status, shares = story.senses[number].status, story.shares[story.shares["sense"] == number]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.html(f'<span style="color:{sense_colour(number)}">⬤</span>', width="content")
        st.markdown(f"**{literal(story.labels[number])}**", width="content")
        if status:
            names = story.uses.names
            first, last = (f" in {names[n]}" * (len(names) > 2) for n in story.ends)
            move = f"{shares['share'].iloc[0]:.0%}{first} to {shares['share'].iloc[-1]:.0%}{last}"
            colour = "orange" if status.startswith("possibly") else "primary"
            st.badge(
                literal(f"{status}: {move}"),
                color="gray" if status == NO_CLEAR_CHANGE else colour,  # type: ignore[arg-type]
                help=f"{STATUSES[status].capitalize()}.",
            )
        st.space("stretch")
        sense_edits.sense_controls(story, number, slot)


def _definitions(story: Story, number: int, offer: Offer, slot: str) -> None:
    if offer.fits_none:
        said = "No definition fits well" if offer.entries else "The wordnet lacks this word"
        st.markdown(
            f":orange[:material/star: **{said}.**] This may be a sense that it does not list."
        )
    for place, entry in enumerate(offer.entries):
        accept = partial(editing.defined, story, number, entry.definition)
        st.button(
            literal(entry.definition),
            f"define-{slot}-{number}-{place}-{digest(story.word, entry.definition)}",
            "Accept this definition.",
            partial(sense_edits.apply_edit, story, accept),
            type="tertiary",
            icon=":material/add_circle:",
        )


def _first_uses(analysis: WordAnalysis, story: Story, slot: str) -> tuple[pd.DataFrame, str]:
    """Return each sense's earliest clear use, and say where that was looked for."""
    if url.get("first_uses") == story.word:
        found = view_of(analysis, analysis.first_uses, slot)
        if found is not None:
            return found, "First attestation"
    return earliest(story.uses.table), "Earliest clear use in the sample"


def _first_use(story: Story, use: pd.DataFrame, where: str, slot: str) -> None:
    key = int(use["key"].iloc[0])
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(f"**{where}: {use['year'].iloc[0]}**", width="content")
        if url.get("first_uses") != story.word:
            help = "Reads every use from the earliest on, between the periods too."
            search = partial(url.update, {"first_uses": story.word})
            st.button("Search all uses", f"search-{slot}-{key}", help, search, type="tertiary")
        help = "Calls this use unclear, and shows the next earliest."
        doubt = partial(sense_edits.apply_edit, story, partial(editing.doubted, [key]))
        st.button("Not this sense", f"doubt-{slot}-{key}", help, doubt, type="tertiary")
    st.html(
        marked(*use[["left", "word", "right"]].iloc[0])
        + f" <small>{escape(use['document'].iloc[0])}</small>"
    )
