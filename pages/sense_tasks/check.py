"""Checking a word's senses, one sentence at a time."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from pages.sense_tasks.question import Answer, ask
from pages.state.word import history, view_of
from pages.state.workspace import say_how_long_work_is_kept
from pages.word_sections.sense_edits import attempt_edit, edit_notice
from sc_core.senses.edits import ENOUGH_ANSWERS, EditedSense, Edits
from sc_core.word.analysis import WordAnalysis
from sc_core.word.check import Check
from sc_core.word.story import Story


def check_task(analysis: WordAnalysis) -> None:
    st.write("Which sense does the marked word have? Similar uses follow your answers.")
    say_how_long_work_is_kept()
    if story := view_of(analysis, analysis.story, "word"):
        _questions(story)


@st.fragment
def _questions(story: Story) -> None:
    """Draw only this again after an answer. The story has all the vectors that it needs."""
    stored = history(story.study, story.word)
    check = Check(story, stored.current)
    if not check.is_current:
        st.rerun()
    with st.container():
        edit_notice(story.word)
    _progress(check)

    def giving(answer: Callable[[Check], Edits]) -> Callable[[], None]:
        store = partial(stored.apply, lambda now: answer(Check(story, now)))
        return partial(attempt_edit, story.word, store)

    if (use := check.question) is None:
        st.success("Every sampled use has been answered.")
    else:
        key = int(use["key"])

        def with_sense(sense: EditedSense | None) -> Callable[[], None]:
            return giving(lambda now: now.answered(key, sense))

        senses = zip(check.edits.senses, check.hints, strict=True)
        answers = [
            Answer(sense.name or "unnamed", with_sense(sense), hint) for sense, hint in senses
        ]
        hint = "It is named after this phrase until you rename it."
        answers.append(Answer("New sense", giving(lambda now: now.answered_as_new(key)), hint, "N"))
        answers.append(Answer("Can't tell", with_sense(None), "The use stays unclear.", "0"))
        ask(use[["left", "word", "right"]].tolist(), answers, f"{key:x}")
    st.button(
        "Undo",
        f"undo-answer-{check.now.key}",
        on_click=attempt_edit,
        args=[story.word, partial(stored.undo, check.now)],
        icon=":material/undo:",
        disabled=not stored.steps[0],
        shortcut="U",
    )


def _progress(check: Check) -> None:
    count, undecided = check.now.answer_count, check.undecided
    said = f"{count} of about {ENOUGH_ANSWERS} answers."
    if count >= ENOUGH_ANSWERS and not undecided:
        said = f"{count} answers. That is enough; go back to the senses, or go on if you like."
    elif count >= ENOUGH_ANSWERS:
        said = f"{count} answers. A few more decide whether a sense existed in a period."
    st.progress(count / max(ENOUGH_ANSWERS, count + undecided), said)
