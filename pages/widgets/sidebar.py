"""The choices that all pages share."""

from itertools import combinations

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.widgets import url
from pages.widgets.missing_corpus import explain_missing
from pages.widgets.periods import period_widgets
from pages.widgets.saved_studies import saved_studies
from pages.widgets.settings import settings_widgets
from pages.widgets.text import literal
from pages.widgets.view import (
    View,
    chosen_settings,
    corpus_of,
)
from pages.widgets.workspace import library
from sc_core.corpus.builtin import DEFAULT_CORPUS
from sc_core.study.comparison import join_labels
from sc_core.workspace.corpora import Entry

# These belong to one corpus, and mean nothing in another.
OF_ONE_CORPUS = dict.fromkeys(
    (
        "against",
        "by",
        "periods",
        "pair",
        "words",
        "word",
        "beside",
        "language",
        "vectors_a",
        "vectors_b",
        "search",
        "gold",
        "gold_column",
        "gold_direction",
    )
)


def sidebar() -> None:
    """Draws the shared widgets, and leaves their outcome in the session as `view`."""
    panel = st.sidebar.container(gap="xsmall")
    # Always there, so that the page keeps its place when a notice comes or goes.
    with st.container():
        st.session_state["view"] = view = _view(panel)
    with panel:
        saved_studies(view)


def _view(panel: DeltaGenerator) -> View | None:
    entries = library().entries()
    name, other = url.get("corpus") or DEFAULT_CORPUS, url.get("against")
    with panel:
        _corpora(entries, name, other)
    if missing := [each for each in dict.fromkeys((name, other)) if each and each not in entries]:
        for each in missing:
            explain_missing(
                each, "The periods, words and settings are kept for it, or for another."
            )
        return None
    entry, against = entries[name], entries.get(other)
    corpus = corpus_of(entry, "corpus", chosen_settings()[0].language)
    if corpus is None:
        return None
    # The language picks the model, and so which settings are defined.
    settings, problems = chosen_settings(corpus.language)
    with panel:
        by, periods, lacking = ("", (), {}) if against else period_widgets(entry, corpus)
        pair = _pair(periods)
        st.text_input(
            "Words",
            placeholder="All shared words",
            help="The words to rank, with commas between them. Each finds its inflected forms too. "
            "You can also write a phrase (cell phone), spelling variants (gay|gaye), "
            "or in a tagged corpus a part of speech (record_NOUN).",
            **url.bind("words", url.get("words")),
        )
        settings_widgets(settings, corpus.language)
    _explain_dropped(lacking | problems)
    return View(entry, against, by, periods, pair, settings, corpus.language)


def _explain_dropped(problems: dict[str, str]) -> None:
    """Say what in the URL is not followed, by parameter. It stays until it is dismissed."""
    if problems:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.warning(literal(" ".join(problems.values())), icon=":material/warning:")
            st.button("Dismiss", on_click=url.update, args=[dict.fromkeys(problems)])


def _corpora(entries: dict[str, Entry], name: str, other: str) -> None:
    # A corpus that stands in for a missing one takes over the rest of the view.
    dropped = OF_ONE_CORPUS if name in entries else {}
    st.selectbox(
        "Corpus",
        list(entries),
        index=0 if name in entries else None,
        format_func=lambda name: entries[name].title,
        help="The texts to study. Add your own on the Corpora page.",
        **url.bind(
            "corpus",
            name if name in entries else None,
            lambda picked: {"corpus": picked, **dropped},
        ),
    )
    st.selectbox(
        "Compare with",
        ["", *(each for each in entries if each != name or each == other)],
        format_func=lambda name: entries[name].title if name else "Itself, in two periods",
        index=0 if other in ("", *entries) else None,
        help="Split the corpus in two, or set all of it against another corpus.",
        **url.bind("against", other if other in ("", *entries) else None),
    )


def _pair(labels: tuple[str, ...]) -> tuple[str, ...]:
    """Of more than two periods, the two that the Word and Methods pages show."""
    if len(labels) <= 2:
        return labels
    pairs = {join_labels(pair): pair for pair in combinations(labels, 2)}
    chosen = url.get("pair") if url.get("pair") in pairs else next(iter(pairs))
    st.selectbox(
        "Pair in detail",
        list(pairs),
        format_func=lambda name: " against ".join(pairs[name]),
        help="The ranking covers every pair. The other pages show this one.",
        **url.bind("pair", chosen),
    )
    return pairs[chosen]
