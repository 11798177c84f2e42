"""Having people label a blind sample, and what their labels show."""

from functools import partial

import pandas as pd
import streamlit as st
from streamlit import column_config as column

from pages.sense_tasks.question import Answer, ask
from pages.state.word import history, view_of
from pages.state.workspace import say_how_long_work_is_kept
from pages.widgets.confirm import IN_THE_BIN, attempt, confirm
from pages.widgets.downloads import word_downloads
from pages.widgets.text import literal
from pages.word_sections.sense_edits import attempt_edit, edit_notice
from sc_core.corpus.files import in_memory
from sc_core.report.label_sheets import blank_sheet, read_labels
from sc_core.runtime.errors import UserError
from sc_core.word.analysis import WordAnalysis
from sc_core.word.validation import CANNOT_TELL, OTHER, SHARE_HEADINGS, USUAL_SIZE, Validation
from sc_core.workspace.validations import StoredValidation

_SHORTCUTS = {OTHER: "N", CANNOT_TELL: "0"}


def validate_task(analysis: WordAnalysis) -> None:
    stored = StoredValidation(history(analysis.study, analysis.word))
    if (validation := analysis.validation) is None:
        _draw(analysis, stored)
        return
    steps = ["Label here", "Spreadsheet", "Results"]
    step = st.segmented_control(
        "Step", steps, default=steps[0], required=True, label_visibility="collapsed"
    )
    say_how_long_work_is_kept()
    if step == "Label here":
        if person := _person():
            _labelling(stored, person)
    elif step == "Spreadsheet":
        _spreadsheet(stored, validation)
    else:
        _results(analysis, stored, validation)


def _person() -> str:
    """Ask for a name. The field then goes, or it would swallow the keys that answer."""
    state = st.session_state
    with st.container(horizontal=True, vertical_alignment="center"):
        if person := state.get("labeller", ""):
            st.markdown(literal(f"Labelling as {person}."), width="content")
            st.button("Someone else", on_click=state.update, args=[{"labeller": ""}])
        else:
            st.text_input(
                "Your name",
                key="typed labeller",
                help="Each person labels all the uses, without seeing the others' labels.",
                max_chars=80,
                width=420,
                on_change=lambda: state.update(labeller=state["typed labeller"].strip()),
            )
    return str(person)


def _draw(analysis: WordAnalysis, stored: StoredValidation) -> None:
    st.write(
        "Several people label a random sample without seeing dates or our senses. You get their "
        "agreement, shares corrected by their labels, and a paragraph for your methods. "
        "Settle and name the senses first: the sample keeps them as they are now."
    )
    if story := view_of(analysis, analysis.story, "word"):
        most = analysis.study.settings.max_uses
        size = st.number_input(
            "Uses a period", min(10, most), most, min(USUAL_SIZE, most), width=200
        )
        say_how_long_work_is_kept()
        if st.button("Draw the sample", type="primary"):
            attempt(lambda: stored.start(Validation.drawn(story, size)))


@st.fragment
def _labelling(stored: StoredValidation, person: str) -> None:
    if (validation := stored.current) is None:
        st.rerun()
    word, waiting, total = validation.word, validation.waiting_for(person), len(validation.items)
    with st.container():
        edit_notice(word)
    st.progress(1 - len(waiting) / total, f"{total - len(waiting)} of {total} labelled.")

    def give(id: str, label: int | None) -> None:
        attempt_edit(word, partial(stored.apply, lambda now: now.labelled(person, {id: label})))

    if waiting:
        item, hints = waiting[0], dict(enumerate(validation.definitions))
        answers = [
            Answer(name, partial(give, item.id, n), hints.get(n, ""), _SHORTCUTS.get(n, ""))
            for n, name in validation.choices.items()
        ]
        ask((item.left, item.word, item.right), answers, item.id)
    else:
        st.success("You have labelled them all.")
    for last in list(validation.labels.get(validation.person(person), ()))[-1:]:
        undo = partial(give, last, None)
        st.button("Undo", f"undo-{last}", on_click=undo, icon=":material/undo:", shortcut="U")


def _spreadsheet(stored: StoredValidation, validation: Validation) -> None:
    st.write("Give each person a copy to fill in, and upload each when it comes back.")
    sheet, icon = partial(blank_sheet, validation), ":material/download:"
    st.download_button("Blind sample", sheet, "to-label.xlsx", on_click="ignore", icon=icon)
    with st.form("labels-back"):
        person = st.text_input("Labelled by", width=420)
        upload = st.file_uploader("The filled sheet", help="Excel, CSV or TSV.")

        def add() -> None:
            if upload is None:
                raise UserError("Choose the file to upload.")
            labels = read_labels(validation, in_memory(upload.name, upload.getvalue()))
            stored.replace_labels(person, labels)

        if st.form_submit_button("Add these labels"):
            attempt(add)
    _people(validation)


def _results(analysis: WordAnalysis, stored: StoredValidation, validation: Validation) -> None:
    _people(validation)
    if not validation.votes.empty:
        same, _ = validation.our_agreement
        with st.container(horizontal=True):
            help = "Krippendorff's alpha: 1 is full agreement, and 0 no more than chance."
            alpha = None if pd.isna(validation.alpha) else f"{validation.alpha:.2f}"
            st.metric("Agreement between people", alpha, help=help)
            st.metric("Their labels that equal ours", f"{same:.0%}")
        columns = {
            name: column.NumberColumn(heading, format="percent", step=0.01)
            if validation.shares[name].dtype == float
            else column.Column(heading)
            for name, heading in SHARE_HEADINGS.items()
        }
        st.dataframe(validation.shares, column_config=columns, hide_index=True)
        word_downloads(analysis, "word", "validation")
        st.markdown("**For your methods section**", help="The word's report has it too.")
        st.code(validation.paragraph, None, wrap_lines=True)
    if st.button("Remove this sample"):
        details = ["Everyone's labels go with it. You can then draw a new one.", IN_THE_BIN]
        confirm("Remove this sample?", details, "Move to the bin", stored.remove)


def _people(validation: Validation) -> None:
    done = [
        f"{name}: {len(of)} of {len(validation.items)}" for name, of in validation.labels.items()
    ]
    st.caption(literal(f"Labelled so far by {'; '.join(done)}." if done else "No labels yet."))
