"""The study that the URL describes, and the results that several pages show of it."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from pages.widgets import url
from pages.widgets.text import literal, stop_with
from pages.widgets.work import result_of, result_so_far
from pages.widgets.workspace import is_public
from sc_core.corpus.index import Corpus
from sc_core.corpus.store import open_corpus, stamp
from sc_core.corpus.word_list import split_words
from sc_core.embed.adapted import find_adapted
from sc_core.embed.models import MODELS, canonical_name
from sc_core.runtime.errors import UserError
from sc_core.runtime.jobs import Job
from sc_core.study.ablation import ablation_scores
from sc_core.study.groups import rank_groups
from sc_core.study.ranking import rank
from sc_core.study.settings import OPTIONS, PATH_SETTINGS, Settings
from sc_core.study.study import Study
from sc_core.study.verdict import caveats
from sc_core.workspace.corpora import Entry


@dataclass(frozen=True)
class View:
    """What the sidebar settled on."""

    corpus: Entry
    against: Entry | None
    by: str
    periods: tuple[str, ...]
    # Two of the periods.
    pair: tuple[str, ...]
    settings: Settings
    language: str


def chosen_settings(language: str = "en") -> tuple[Settings, dict[str, str]]:
    """Return the URL's valid settings, and what is wrong with each of the others."""
    valid: dict[str, Any] = {}
    problems = {}
    # Covariance last, since whether it is defined depends on the others.
    for name in sorted(OPTIONS, key=lambda name: name == "covariance"):
        trial: dict[str, Any] = {**valid, name: url.get(name)}
        try:
            if is_public() and url.get(name) and not _is_offered(name, url.get(name)):
                raise UserError("This server offers only the listed models, and no files.")
            if url.get(name):
                Settings(**trial).resolved(language)
                valid = trial
        except UserError as problem:
            problems[name] = f"A setting in this link was dropped. {problem}"
    return Settings(**valid), problems


def _is_offered(name: str, value: str) -> bool:
    return canonical_name(value) in MODELS if name == "model" else name not in PATH_SETTINGS


def chosen_words() -> tuple[str, ...] | None:
    return tuple(split_words(url.get("words"))) or None


def corpus_of(entry: Entry, slot: str, language: str = "") -> Corpus | None:
    key = ("corpus", entry.source, source_stamp(entry.source.path), language)
    # The job keeps nothing: the store's own small cache decides what stays in memory.
    if result_of(slot, key, lambda job: bool(open_corpus(entry.source, language, job.report))):
        return open_corpus(entry.source, language)
    if entry.folder and not Path(entry.source.path).exists():
        st.caption("If it has moved, choose **Change its place** on the Corpora page.")
    return None


def current_study(of_all_periods: bool = False) -> Study:
    """Stops the page while the study is not ready."""
    view: View | None = st.session_state["view"]
    if view is None:
        st.stop()
    corpus, against = view.corpus, view.against
    if against is None and not view.periods:
        stop_with(
            "This corpus has no dates or groups to split by; choose another to compare it with."
        )
    if against is None and len(view.periods) < 2:
        stop_with("Choose at least two groups on the left.")
    stamps = [source_stamp(entry.source.path) for entry in (corpus, against) if entry]
    # A model may have been removed, and another trained under its name.
    adapted = find_adapted(view.settings.model)
    study = result_of(
        "study",
        (view, *stamps, adapted and adapted.losses[-1]),
        lambda job: Study(
            corpus.source,
            against.source if against else None,
            periods=view.pair or None,
            by=view.by,
            names=(corpus.title, against.title) if against else None,
            progress=job.report,
            **view.settings.chosen(),
        ),
    )
    if study is None:
        st.stop()
    notes = [entry.note for entry in (corpus, against) if entry and entry.note]
    subject = f"{corpus.title}: " if against is None else ""
    names = (of_all_periods and all_periods()) or study.names
    st.caption(literal(" ".join([subject + " against ".join(names) + ".", *notes])))
    for caveat in caveats(study):
        st.warning(literal(caveat), icon=":material/warning:")
    return study


def all_periods() -> tuple[str, ...]:
    """Every period's label if there are more than the study's two."""
    periods = st.session_state["view"].periods
    return periods if len(periods) > 2 else ()


def study_key(study: Study, *more: Hashable) -> Hashable:
    files = tuple(map(source_stamp, study.settings.vector_files))
    return study.key, study.settings, study.names, files, *more


def current_ranking(
    study: Study, show_partial: Callable[[pd.DataFrame], None] | None = None
) -> pd.DataFrame | None:
    return result_of(*_ranking_job(study), show_partial)


def finished_ranking(study: Study) -> pd.DataFrame | None:
    return result_so_far(*_ranking_job(study))


def current_ablations(study: Study) -> pd.DataFrame | None:
    """After the ranking, whose vectors they share."""
    if current_ranking(study) is None:
        return None
    words = chosen_words()
    key = study_key(study, "ablations", words)
    return result_of("ablations", key, lambda job: ablation_scores(study, words, job.report))


def source_stamp(source: str) -> str | None:
    with suppress(UserError):
        return stamp(source)
    return None


def _ranking_job(study: Study) -> tuple[str, Hashable, Callable[[Job[pd.DataFrame]], pd.DataFrame]]:
    words = chosen_words()
    if all_periods():
        # The same job whichever pair is shown in detail.
        view, texts = st.session_state["view"], study.periods[0].corpus.fingerprint
        groups = (texts, study.embedder.key, view.by, view.periods, view.settings, words)
        return "ranking", groups, lambda job: rank_groups(study, view.periods, words, job.report)
    key = study_key(study, "ranking", words)
    return "ranking", key, lambda job: rank(study, words, job.report, job.show)
