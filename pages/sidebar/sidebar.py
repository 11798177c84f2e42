"""The choices that all pages share."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.sidebar.filters import filter_widgets
from pages.sidebar.periods import period_widgets
from pages.sidebar.saved_studies import saved_studies
from pages.sidebar.settings import settings_widgets
from pages.state import url
from pages.state.study import View, chosen_settings, corpus_of
from pages.state.url import OF_ONE_CORPUS
from pages.state.workspace import library
from pages.widgets.missing_corpus import explain_missing
from pages.widgets.text import literal
from sc_core.corpus.builtin import DEFAULT_CORPUS
from sc_core.workspace.corpora import Entry


def sidebar() -> None:
    """Draw the shared widgets, and leave their outcome in the session as `view`."""
    # An expander shuts when its place changes, so all that comes and goes is inside a container.
    panel = st.sidebar.container(gap="xsmall")
    choices, below = panel.container(gap="xsmall"), panel.container()
    with st.container():
        st.session_state["view"] = view = _view(choices)
    with below:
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
    language = chosen_settings()[0].language
    corpus = corpus_of(entry, "first", language)
    if corpus is None:
        return None
    second = corpus_of(against, "second", language) if against else None
    if against and second is None:
        return None
    # The language picks the model, and so which settings are defined.
    settings, problems = chosen_settings(corpus.language)
    with panel:
        with st.container(gap="xsmall"):
            by, periods, lacking = ("", (), {}) if against else period_widgets(entry, corpus)
            where, wrong = filter_widgets([corpus, *filter(None, [second])], by)
        st.text_input(
            "Words",
            placeholder="All shared words",
            help="The words to rank, with commas between them. Each finds its inflected forms too. "
            "You can also write a phrase (cell phone), spelling variants (gay|gaye), "
            'one form only ("cells"), '
            "or in a tagged corpus a part of speech (record_NOUN).",
            **url.bind("words", url.get("words")),
        )
        settings_widgets(settings, corpus.language, [e.source for e in (entry, against) if e])
    _explain_dropped(lacking | wrong | problems)
    return View(entry, against, by, periods, where, settings, corpus.language)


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
