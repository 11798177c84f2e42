"""Asking for a result that may take long, and showing progress until it is there."""

import time
import uuid
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import streamlit as st

from pages.state import url
from pages.widgets.text import literal
from sc_core.runtime.errors import UserError
from sc_core.runtime.jobs import Job, Jobs

T = TypeVar("T")

_JOBS = Jobs()
# Quick work is waited for, so that no progress bar flashes by.
_SECONDS_BEFORE_PROGRESS = 1.0
_SECONDS_BETWEEN_UPDATES = 0.5


def result_of(
    slot: str,
    key: Hashable,
    work: Callable[[Job[T]], T],
    show_partial: Callable[[T], object] | None = None,
    on_end: Callable[[], object] | None = None,
    patience: float = _SECONDS_BEFORE_PROGRESS,
) -> T | None:
    """Return a job's result, or else None with its progress or its problem shown in its place.

    The `key` tells apart the work that one kind of slot can have. Asking for another key in
    the same slot stops this tab's earlier work there.
    `on_end` is for work that is done once: it is called on success, failure or a cancel,
    and the result is not kept.
    """
    # Always there, so that what follows keeps its place when a progress bar comes or goes.
    place = st.container()
    if _is_cancelled(slot, key):
        kept = _cancelled()[slot][1]
        with place.container(horizontal=True, vertical_alignment="center"):
            if st.button("Resume", key=f"resume-{slot}"):
                del _cancelled()[slot]
                st.rerun()
            st.caption("Cancelled." + f" The {kept:,} uses that were read are kept." * bool(kept))
        return None
    job = _JOBS.want((_tab(), slot), _job_key(slot, key), work)
    if not _done_soon(job, patience):
        with place:
            _watch(job, slot, key, show_partial, on_end)
        return None
    if job.stopped:
        # A later click has started another run of this page, which left the job meanwhile.
        st.rerun()
    if on_end or job.failed:
        _JOBS.forget(job)
    if on_end:
        on_end()
    try:
        return job.result()
    except (UserError, OSError) as problem:
        place.info(literal(problem), icon=":material/info:")
        return None


def result_so_far(slot: str, key: Hashable, work: Callable[[Job[T]], T]) -> T | None:
    """Ask for a result that the page can do without, and show nothing meanwhile."""
    if not _is_cancelled(slot, key):
        job = _JOBS.want((_tab(), slot), _job_key(slot, key), work)
        if _done_soon(job) and not job.failed:
            return job.result()
    return None


def finished_result(slot: str, key: Hashable) -> Any:
    """Return a job's result if it is there, and start no work for it."""
    return _JOBS.finished(_job_key(slot, key))


def _job_key(slot: str, key: Hashable) -> Hashable:
    """Slots such as cloud-word and cloud-beside are of one kind, and share their jobs."""
    return slot.split("-")[0], key


def forget_results() -> None:
    _JOBS.forget_finished()


def _tab() -> str:
    return str(st.session_state.setdefault("tab", uuid.uuid4().hex))


def _cancelled() -> dict[str, tuple[Hashable, int]]:
    """Return the key of each slot's cancelled job, and how many uses that had stored."""
    return st.session_state.setdefault("cancelled", {})


def _is_cancelled(slot: str, key: Hashable) -> bool:
    return slot in _cancelled() and _cancelled()[slot][0] == key


def _done_soon(job: Job[Any], patience: float = _SECONDS_BEFORE_PROGRESS) -> bool:
    return job.done(within=max(0, job.started + patience - time.monotonic()))


@st.fragment(run_every=_SECONDS_BETWEEN_UPDATES)
def _watch(
    job: Job[Any],
    slot: str,
    key: Hashable,
    show_partial: Callable[[Any], object] | None,
    on_end: Callable[[], object] | None,
) -> None:
    job.seen_by((_tab(), slot))
    if job.done(within=0 if job.partial is not None else _SECONDS_BETWEEN_UPDATES / 2):
        url.draw_again()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(job.meter.fraction, literal(job.meter))
        if st.button("Cancel", key=f"cancel-{slot}"):
            on_end() if on_end else _cancelled().update({slot: (key, job.meter.uses_kept)})
            _JOBS.leave((_tab(), slot))
            st.rerun()
    if show_partial and job.partial is not None:
        show_partial(job.partial)
