"""One sentence, and a button with a key for each answer."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import streamlit as st

from pages.widgets.text import literal
from sc_core.report.sentences import marked

_DIGITS = "123456789"
_REACH = 240


class Answer(NamedTuple):
    label: str
    give: Callable[[], object]
    # Shown beside the button.
    hint: str = ""
    # A sense goes by its number, and needs none.
    shortcut: str = ""


def ask(sentence: Sequence[str], answers: Sequence[Answer], key: str) -> None:
    """`key` names the sentence, so that a late click cannot be taken for an answer to the next."""
    left, word, right = sentence
    left = f"… {left[-_REACH:]}" if len(left) > _REACH else left
    right = f"{right[:_REACH]} …" if len(right) > _REACH else right
    # Of one height, so that the buttons stay where they are.
    with st.container(border=True, key="question", height=190):
        st.html(f'<p style="font-size:1.3rem;margin:0">{marked(left, word, right)}</p>')
    digits = iter(_DIGITS)
    with st.container(gap="xsmall"):
        for number, answer in enumerate(answers):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.button(
                    literal(answer.label),
                    f"answer-{key}-{number}",
                    on_click=answer.give,  # type: ignore[arg-type]
                    shortcut=answer.shortcut or next(digits, None),
                    width=420,
                )
                st.caption(literal(answer.hint))
