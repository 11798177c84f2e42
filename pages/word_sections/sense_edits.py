"""The controls with which the linguist corrects a word's senses.

Edits are made in callbacks. Those still hold the story that was on screen at the click, even if
another tab has changed the senses since, so nothing that was typed is lost or misplaced.
"""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

from pages.state.word import history
from pages.state.workspace import say_how_long_work_is_kept
from pages.widgets.confirm import IN_THE_BIN, confirm
from pages.widgets.text import literal
from pages.word_sections.sentences import keyword_table
from sc_core.runtime.errors import UserError
from sc_core.runtime.storage import digest
from sc_core.senses.edits import Edits
from sc_core.study.study import Study
from sc_core.word import editing
from sc_core.word.story import Story
from sc_core.word.uses import for_people

_NEW_SENSE = -1
_NOTICE = "edit notice"


def edit_notice(word: str) -> None:
    """Show what the last edit of this word had to say. It stays until the next one."""
    about, text = st.session_state.get(_NOTICE, ("", ""))
    if about == word:
        st.warning(literal(text), icon=":material/warning:")


def history_buttons(study: Study, word: str, shown: Edits, slot: str) -> None:
    stored = history(study, word)
    done, undone = stored.steps
    for label, count, step in (("Undo", done, stored.undo), ("Redo", undone, stored.redo)):
        if count:
            st.button(
                label,
                f"{label}-{slot}-{count}",
                on_click=attempt_edit,
                args=[word, partial(step, shown)],
                icon=f":material/{label.lower()}:",
            )
    if shown != Edits() and st.button("Remove edits", f"remove-edits-{slot}-{digest(word)}"):
        confirm(
            f"Remove all your edits of “{word}”?",
            [
                f"That is {len(shown.senses)} edited senses with their names and notes, "
                f"{shown.answer_count} answers, {len(shown.excluded)} exclusions"
                f"{' and your note' * bool(shown.note)}.",
                IN_THE_BIN,
            ],
            "Move to the bin",
            partial(stored.remove, shown),
        )


def word_controls(story: Story, slot: str) -> None:
    key = f"note-{slot}-{digest(story.word, story.edits.note)}"

    def save() -> None:
        apply_edit(story, partial(editing.noted, story, st.session_state[f"text-{key}"]))

    with st.container(horizontal=True):
        with st.popover("Note", icon=":material/edit_note:", key=f"open-{key}").form(
            key, border=False
        ):
            help = "Reports show it."
            st.text_area("Note on this word", story.edits.note, key=f"text-{key}", help=help)
            say_how_long_work_is_kept()
            st.form_submit_button("Save note", on_click=save)
        history_buttons(story.study, story.word, story.edits, slot)
    if story.edits.note:
        st.text(story.edits.note)
    if story.edits.excluded:
        st.caption(f"{len(story.edits.excluded):,} excluded. Edits change no score or rank.")


def sense_controls(story: Story, number: int, slot: str) -> None:
    sense = story.senses[number].edited
    identity = (story.word, hash(sense.uses), sense.id, sense.name, sense.note, sense.definition)
    key = f"{slot}-{digest(*identity)}"

    def described(now: Edits) -> Edits:
        fields = ("name", "note", "definition")
        name, note, definition = (st.session_state[f"{field}-{key}"] for field in fields)
        return editing.described(story, number, name, note, now, definition)

    def merged(now: Edits) -> Edits:
        return editing.merged(story, [number, st.session_state[f"other-{key}"]], described(now))

    popover = st.popover("Edit", icon=":material/edit:", type="tertiary", key=f"edit-{key}")
    with popover.form(f"sense-{key}", border=False):
        help = "Empty, it is named for you."
        st.text_input("Name of this sense", sense.name, key=f"name-{key}", help=help)
        help = "Reports and tables show it."
        st.text_input("Definition", sense.definition, key=f"definition-{key}", help=help)
        st.text_area("Note on this sense", sense.note, key=f"note-{key}", help=help)
        say_how_long_work_is_kept()
        st.form_submit_button("Save", on_click=apply_edit, args=[story, described])
        if others := [other for other in range(len(story.senses)) if other != number]:
            st.selectbox(
                "Merge with",
                others,
                format_func=story.labels.__getitem__,
                key=f"other-{key}",
                help="Makes one sense of the two, with both their names and notes.",
            )
            st.form_submit_button("Merge", on_click=apply_edit, args=[story, merged])


def use_controls(story: Story, lassoed: pd.DataFrame, key: str) -> None:
    """Offer to move or exclude the ticked rows or, with none, the lassoed points."""
    title = f"{len(lassoed)} lassoed uses" if len(lassoed) else "Move or exclude uses"
    with st.expander(title, expanded=bool(len(lassoed))):
        uses = lassoed if len(lassoed) else story.uses.table
        shown = for_people(uses, story.uses.names, story.labels)
        ticked = keyword_table(shown, f"pick-{key}-{digest(uses.index.tolist())}", 240, "multi-row")
        keys = uses.loc[(ticked if len(ticked) else lassoed).index, "key"].tolist()

        def moved(now: Edits) -> Edits:
            to = st.session_state[f"to-{key}"]
            return editing.moved(story, keys, None if to == _NEW_SENSE else to, now)

        def button(verb: str, change: Callable[[Edits], Edits], help: str | None = None) -> None:
            label, on_click = f"{verb} {len(keys)}", partial(apply_edit, story, change)
            st.button(label, f"{verb}-{key}", help, on_click, disabled=not keys)

        with st.container(horizontal=True, vertical_alignment="bottom"):
            labels = {**dict(enumerate(story.labels)), _NEW_SENSE: "A new sense"}
            st.selectbox(
                "Sense to move to",
                list(labels),
                format_func=labels.__getitem__,
                help="Tick rows, or drag around points. An excluded use can be moved back.",
                key=f"to-{key}",
            )
            button("Move", moved)
            help = "Leaves them out of the senses, shares and clouds."
            button("Exclude", partial(editing.excluded, keys), help)


def senses_out_of_view(story: Story) -> None:
    """List named or annotated senses that have no use here, so that they do not seem lost."""
    for sense in story.edits.senses:
        shown = (each.edited for each in story.senses)
        is_shown = any(s.id == sense.id if s.id else s.uses & sense.uses for s in shown)
        # A check names the senses that it starts from, and may well do away with one.
        is_written = sense.note or (sense.name and (sense.answers or not sense.id))
        if not is_shown and is_written:
            text = f"Your sense “{sense.name or 'unnamed'}” has no use here. {sense.note}"
            st.caption(literal(text))


def apply_edit(story: Story, change: Callable[[Edits], Edits]) -> None:
    def apply() -> str | None:
        stored = history(story.study, story.word)
        before = stored.current
        stored.apply(change)
        if story.edits == before or stored.current == before:
            return None
        return "This word was also edited in another tab. Both edits are kept."

    attempt_edit(story.word, apply)


def attempt_edit(word: str, action: Callable[[], str | None]) -> None:
    """Run an action, and leave what it says, or why it failed, for `edit_notice`."""
    try:
        notice = action()
    except (UserError, OSError) as problem:
        notice = str(problem)
    st.session_state[_NOTICE] = (word, notice) if notice else ("", "")
