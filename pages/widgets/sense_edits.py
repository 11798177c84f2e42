"""The controls with which the linguist corrects a word's senses."""

import pandas as pd
import streamlit as st

from pages.widgets.sentences import keyword_table
from pages.widgets.story import history
from pages.widgets.text import literal
from sc_core.errors import UserError
from sc_core.senses.edits import Edits
from sc_core.storage import digest
from sc_core.study import editing
from sc_core.study.story import Story
from sc_core.study.study import Study
from sc_core.study.word_uses import for_people

_NEW_SENSE = -1


def undo_button(study: Study, word: str, slot: str) -> None:
    own = history(study, word)
    if own.steps:
        help = "Takes back the last edit to this word."
        st.button("Undo", f"undo-{slot}", help, on_click=own.undo, icon=":material/undo:")


def word_controls(study: Study, story: Story, slot: str) -> None:
    with st.container(horizontal=True):
        with st.popover("Note", icon=":material/edit_note:").form(
            f"note-{slot}-{_identity(story)}", border=False
        ):
            note = st.text_area("Note on this word", story.edits.note, help="Reports show it.")
            if st.form_submit_button("Save note"):
                _save(study, story, editing.noted(story, note))
        undo_button(study, story.word, slot)
    if story.edits.note:
        st.text(story.edits.note)
    if story.edits.excluded:
        st.caption(f"{len(story.edits.excluded):,} excluded. Edits change no score or rank.")


def sense_controls(study: Study, story: Story, number: int, slot: str) -> None:
    own, key = story.senses[number].own, f"{slot}-{number}-{_identity(story)}"
    with st.popover("Edit", icon=":material/edit:", type="tertiary", key=f"edit-{key}"):
        with st.form(f"describe-{key}", border=False):
            name = st.text_input("Name of this sense", own.name, help="Empty, it is named for you.")
            note = st.text_area("Note on this sense", own.note, help="Reports and tables show it.")
            if st.form_submit_button("Save"):
                _save(study, story, editing.described(story, number, name, note))
        if others := [other for other in range(len(story.senses)) if other != number]:
            with st.form(f"merge-{key}", border=False):
                help = "Makes one sense of the two."
                other = st.selectbox(
                    "Merge with", others, format_func=story.labels.__getitem__, help=help
                )
                if st.form_submit_button("Merge"):
                    _save(study, story, editing.merged(story, [number, other]))


def use_controls(study: Study, story: Story, lassoed: pd.DataFrame, key: str) -> None:
    """Acts on the ticked rows, or with none, on the lassoed points."""
    title = f"{len(lassoed)} lassoed uses" if len(lassoed) else "Move or exclude uses"
    with st.expander(title, expanded=bool(len(lassoed))):
        uses = lassoed if len(lassoed) else story.uses.table
        shown = for_people(uses, story.uses.names, story.labels)
        ticked = keyword_table(shown, f"pick-{key}-{digest(uses.index.tolist())}", 240, "multi-row")
        keys = uses.loc[(ticked if len(ticked) else lassoed).index, "key"].tolist()
        with st.container(horizontal=True, vertical_alignment="bottom"):
            labels = {**dict(enumerate(story.labels)), _NEW_SENSE: "A new sense"}
            to = st.selectbox(
                "Sense to move to",
                list(labels),
                format_func=labels.__getitem__,
                help="Tick rows, or drag around points. An excluded use can be moved back.",
                key=f"to-{key}",
            )
            if st.button(f"Move {len(keys)}", f"move-{key}", disabled=not keys):
                _save(study, story, editing.moved(story, keys, None if to == _NEW_SENSE else to))
            help = "Leaves them out of the senses, shares and clouds."
            if st.button(f"Exclude {len(keys)}", f"exclude-{key}", help, disabled=not keys):
                _save(study, story, editing.excluded(story, keys))


def _identity(story: Story) -> str:
    """Forms start afresh whenever the senses that they show have changed."""
    return digest(story.word, hash((story.edits, *(sense.own for sense in story.senses))))


def _save(study: Study, story: Story, edits: Edits) -> None:
    try:
        history(study, story.word).add(edits, after=story.edits)
    except (UserError, OSError) as problem:
        st.error(literal(problem))
    else:
        st.rerun()
