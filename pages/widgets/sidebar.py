"""The choices that all pages share."""

from itertools import combinations

import streamlit as st

from pages.widgets import url
from pages.widgets.periods import period_widgets
from pages.widgets.saved_studies import saved_studies
from pages.widgets.settings import settings_widgets
from pages.widgets.view import (
    View,
    chosen_settings,
    corpus_of,
)
from pages.widgets.workspace import library
from sc_core.corpus.builtin import DEFAULT_CORPUS
from sc_core.corpus.library import Entry
from sc_core.study.comparison import join_labels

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
    )
)


def sidebar() -> None:
    """Draws the shared widgets, and leaves their outcome in the session as `view`."""
    st.session_state["view"] = None
    settings = chosen_settings()
    panel = st.sidebar.container(gap="xsmall")
    with panel:
        entry, against = _corpora()
    corpus = corpus_of(entry, "corpus", settings.language)
    if corpus is None:
        return
    # The language picks the model, and so which settings are defined.
    settings = chosen_settings(corpus.language)
    with panel:
        by, periods = ("", ()) if against else period_widgets(entry, corpus)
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
        saved_studies()
    st.session_state["view"] = View(entry, against, by, periods, pair, settings)


def _corpora() -> tuple[Entry, Entry | None]:
    entries = library().entries()
    if any(url.get(name) not in ("", *entries) for name in ("corpus", "against")):
        st.toast("This link names a corpus that is not here; add it on the Corpora page.")
        url.update({"corpus": None, **OF_ONE_CORPUS})
    name, other = url.get("corpus") or DEFAULT_CORPUS, url.get("against")
    st.selectbox(
        "Corpus",
        list(entries),
        format_func=lambda name: entries[name].title,
        help="The texts to study. Add your own on the Corpora page.",
        **url.bind("corpus", name, lambda picked: {"corpus": picked, **OF_ONE_CORPUS}),
    )
    st.selectbox(
        "Compare with",
        ["", *(each for each in entries if each != name or each == other)],
        format_func=lambda name: entries[name].title if name else "Itself, in two periods",
        help="Split the corpus in two, or set all of it against another corpus.",
        **url.bind("against", other),
    )
    return entries[name], entries.get(other)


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
