"""The study that the URL describes."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import streamlit as st

from pages.state import url
from pages.state.jobs import result_of
from pages.state.workspace import is_public
from pages.widgets.text import literal, stop_with
from sc_core.corpus.filters import Filter
from sc_core.corpus.index import Corpus
from sc_core.corpus.source import Source
from sc_core.corpus.store import open_corpus, stamp
from sc_core.corpus.word_list import split_words
from sc_core.embed.models import MODELS, canonical_name
from sc_core.runtime.errors import UserError
from sc_core.study.settings import OPTIONS, PATH_SETTINGS, Settings
from sc_core.study.study import Study, WholeCorpus, traits_for
from sc_core.workspace.corpora import Entry


@dataclass(frozen=True)
class View:
    """What the sidebar settled on."""

    corpus: Entry
    against: Entry | None
    by: str
    periods: tuple[str, ...]
    where: Filter
    settings: Settings
    language: str

    @property
    def entries(self) -> list[Entry]:
        return [entry for entry in (self.corpus, self.against) if entry]

    @property
    def sources(self) -> list[Source]:
        return [entry.source for entry in self.entries]


def chosen_settings(language: str = "en") -> tuple[Settings, dict[str, str]]:
    """Return the URL's valid settings, and what is wrong with each of the others."""
    valid: dict[str, Any] = {}
    problems = {}
    # Covariance last, since whether it is defined depends on the others.
    for name in filter(url.get, sorted(OPTIONS, key=lambda name: name == "covariance")):
        trial: dict[str, Any] = {**valid, name: url.get(name)}
        try:
            if is_public() and not _is_offered(name, url.get(name)):
                raise UserError("This server offers only the listed models, and no files.")
            resolved(Settings(**trial), language, ())
            valid = trial
        except UserError as problem:
            problems[name] = f"A setting in this link was dropped. {problem}"
    return Settings(**valid), problems


def resolved(chosen: Settings, language: str, sources: Sequence[Source]) -> Settings:
    return chosen.resolved(language, traits_for(chosen, language, sources))


def chosen_words() -> tuple[str, ...] | None:
    return tuple(split_words(url.get("words"))) or None


def corpus_of(entry: Entry, slot: str, language: str = "") -> Corpus | None:
    key = (entry.source, source_stamp(entry.source.path), language)
    # The job keeps nothing: the store's own small cache decides what stays in memory.
    if result_of(
        f"corpus-{slot}", key, lambda job: bool(open_corpus(entry.source, language, job.report))
    ):
        return open_corpus(entry.source, language)
    if entry.folder and not Path(entry.source.path).exists():
        st.caption("If it has moved, choose **Change its place** on the Corpora page.")
    return None


def current_study() -> Study:
    """Return the study and say what it compares, or stop the page while it is not ready."""
    view: View | None = st.session_state["view"]
    if view is None:
        st.stop()
    if view.against is None and not view.periods:
        stop_with(
            "This corpus has no dates or groups to split by; choose another to compare it with."
        )
    if view.against is None and len(view.periods) < 2:
        stop_with("Choose at least two groups on the left.")
    # Any of these may have been replaced under the same name.
    files = [*(source.path for source in view.sources), *view.settings.vector_files]
    traits = repr(traits_for(view.settings, view.language, view.sources))
    study = result_of(
        "study",
        (view, *map(source_stamp, files), traits),
        lambda job: Study(
            *view.sources,
            periods=view.periods or None,
            by=view.by,
            where=view.where,
            names=[entry.title for entry in view.entries] if view.against else None,
            progress=job.report,
            **view.settings.chosen(),
        ),
    )
    if study is None:
        st.stop()
    _describe(study, view)
    return study


def whole_corpus() -> WholeCorpus:
    """Return all of the first corpus and say so, or stop the page while it is not ready."""
    view: View | None = st.session_state["view"]
    if view is None:
        st.stop()
    source, settings = view.corpus.source, view.settings
    key = (source, source_stamp(source.path), view.where, settings)
    study = result_of("whole", key, lambda job: WholeCorpus.of(source, view.where, settings))
    if study is None:
        st.stop()
    only = f", where {study.where.description}" * bool(study.where)
    about = f"{view.corpus.title}: all its dates{only}, whatever periods are chosen."
    st.caption(literal(f"{about} {view.corpus.note}"))
    return study


def source_stamp(source: str) -> str | None:
    with suppress(UserError):
        return stamp(source)
    return None


def _describe(study: Study, view: View) -> None:
    subject = f"{view.corpus.title}: " if view.against is None else ""
    notes = [entry.note for entry in view.entries]
    with st.container(gap="xsmall"):
        st.caption(literal(" ".join([f"{subject}{study.title}.", *notes])))
        if study.where:
            only = f"Only documents where {study.where.description}."
            st.markdown(
                f":material/filter_alt: **{literal(only)}** {literal('; '.join(study.sizes))}."
            )
        for caveat in study.caveats:
            st.warning(literal(caveat), icon=":material/warning:")


def _is_offered(name: str, value: str) -> bool:
    return canonical_name(value) in MODELS if name == "model" else name not in PATH_SETTINGS
