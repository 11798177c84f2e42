"""Asking for a result that may take long, and showing progress until it is there."""

import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, TypeVar

import streamlit as st

from pages.widgets.text import literal
from pages.widgets.workspace import visitor
from sc_core.errors import UserError
from sc_core.study.jobs import Job, Jobs

T = TypeVar("T")

_JOBS = Jobs()
# Quick work is waited for, so that no progress bar flashes by.
_SECONDS_BEFORE_PROGRESS = 1.0
_SECONDS_BETWEEN_UPDATES = 0.5


def result_of(
    slot: str,
    key: Hashable,
    work: Callable[[Job[T]], T],
    show_partial: Callable[[T], None] | None = None,
    on_end: Callable[[], object] | None = None,
    patience: float = _SECONDS_BEFORE_PROGRESS,
) -> T | None:
    """The result; or None, with progress or the problem shown in its place.

    Asking for another key in the same slot stops this visitor's earlier work there.
    `on_end` is for work that is done once: it is called on success, failure or a cancel,
    and the result is not kept.
    """
    # Always there, so that what follows keeps its place when a progress bar comes or goes.
    place = st.container()
    if _cancelled().get(slot) == key:
        with place.container(horizontal=True, vertical_alignment="center"):
            if st.button("Resume", key=f"resume-{slot}"):
                del _cancelled()[slot]
                st.rerun()
            st.caption("Cancelled. The uses that the model has read are kept.")
        return None
    job = _JOBS.want((visitor(), slot), key, work)
    if not _done_soon(job, patience):
        with place:
            _watch(job, slot, key, show_partial, on_end)
        return None
    if job.stopped:
        # A later click has started another run of this page, which left the job meanwhile.
        st.rerun()
    if on_end:
        _JOBS.forget(job)
        on_end()
    try:
        return job.result()
    except (UserError, OSError) as problem:
        _JOBS.forget(job)
        place.info(literal(problem), icon=":material/info:")
        return None


def result_so_far(slot: str, key: Hashable, work: Callable[[Job[T]], T]) -> T | None:
    """Like `result_of`, for a result that the page can do without: it shows nothing."""
    if _cancelled().get(slot) != key:
        job = _JOBS.want((visitor(), slot), key, work)
        with suppress(UserError, OSError):
            return job.result() if _done_soon(job) and not job.stopped else None
    return None


def _cancelled() -> dict[str, Hashable]:
    return st.session_state.setdefault("cancelled", {})


def _done_soon(job: Job[Any], patience: float = _SECONDS_BEFORE_PROGRESS) -> bool:
    return job.done(within=max(0, job.started + patience - time.monotonic()))


@st.fragment(run_every=_SECONDS_BETWEEN_UPDATES)
def _watch(
    job: Job[Any],
    slot: str,
    key: Hashable,
    show_partial: Callable[[Any], None] | None,
    on_end: Callable[[], object] | None,
) -> None:
    job.seen_by((visitor(), slot))
    if job.done(within=0 if job.partial is not None else _SECONDS_BETWEEN_UPDATES / 2):
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(job.meter.fraction, literal(job.meter))
        if st.button("Cancel", key=f"cancel-{slot}"):
            on_end() if on_end else _cancelled().update({slot: key})
            _JOBS.leave((visitor(), slot))
            st.rerun()
    if show_partial and job.partial is not None:
        show_partial(job.partial)
