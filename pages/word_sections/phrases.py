"""Setting a phrase aside or bringing it back, and joining a word's spellings."""

import streamlit as st

from pages.state import url
from pages.widgets.text import literal
from sc_core.corpus.lookalikes import joined_with
from sc_core.corpus.word_list import split_words
from sc_core.word.analysis import WordAnalysis
from sc_core.word.aside import phrase_counts
from sc_core.word.cloud import Cloud

_LISTED = 8


def phrase_choice(analysis: WordAnalysis, cloud: Cloud, slot: str) -> None:
    """List what is set aside. The choices go into the URL, and so into every score."""
    if "set aside" not in cloud.uses:
        return
    counts, settings = phrase_counts(cloud.uses), analysis.study.settings
    own = settings.phrase_choices.touching(analysis.word, analysis.study.periods)
    aside = list(dict.fromkeys([*counts.index[:_LISTED], *own.set_aside]))

    def changes(picked: list[str]) -> dict[str, str]:
        added = [each for text in picked if text not in aside for each in split_words(text)]
        removed = [each for each in aside if each not in picked]
        set_aside, bring_back = settings.phrase_choices
        # A second thought only takes the first one back.
        new = {
            "set_aside": [p for p in set_aside if p not in removed]
            + [p for p in added if p not in bring_back],
            "bring_back": [p for p in bring_back if p not in added]
            + [p for p in removed if p not in set_aside],
        }
        return {name: ",".join(phrases) for name, phrases in new.items()}

    left_out = cloud.uses["set aside"].ne("").sum()
    st.multiselect(
        f"Set aside: {left_out} of these {len(cloud.uses)} uses",
        list(dict.fromkeys([*aside, *counts.index, *own.bring_back])),
        accept_new_options=True,
        placeholder="Type a phrase to leave it out of the score",
        help=f"The {_LISTED} commonest names and phrases that the score leaves out, and your own. "
        "Remove one to bring it back, or type another to set it aside.",
        **url.bind(f"aside-{slot}", aside, changes),
    )
    if own.bring_back:
        st.caption(literal(f"Brought back: {', '.join(own.bring_back)}."))
    for phrase in own.set_aside:
        if phrase not in counts:
            st.caption(literal(f"None of these uses is in “{phrase}”."))


def spelling_offer(analysis: WordAnalysis, slot: str) -> None:
    if not (variants := analysis.spelling_variants()):
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption("Also spelled? Click to count as one word:", width="content")
        choices = {each: [each] for each in variants}
        if len(variants) > 1:
            choices["All of these"] = variants
        for label, chosen in choices.items():
            st.button(
                literal(label),
                key=f"join-{slot}-{analysis.word}-{label}",
                icon=":material/add:",
                type="tertiary",
                on_click=url.update,
                args=[{slot: joined_with(analysis.query, chosen)}],
            )
