import threading
import time

from sc_core import Study
from sc_core.runtime.jobs import Jobs
from sc_core.runtime.progress import Meter


def until(event):
    def work(job):
        while not event.wait(0.01):
            job.report("Waiting", 0, 1)
        return "finished"

    return work


def test_owners_share_a_job_and_it_stops_when_the_last_one_leaves():
    jobs, work = Jobs(), until(threading.Event())
    shared = jobs.want("first tab", "long", work)
    assert jobs.want("second tab", "long", work) is shared
    jobs.want("first tab", "other", lambda job: 1)
    assert not shared.done(within=0.1)
    jobs.want("second tab", "other", lambda job: 1)
    assert shared.done(within=5)


def test_a_job_outlives_a_closed_tab_but_another_can_cancel_it(monkeypatch):
    monkeypatch.setattr("sc_core.runtime.jobs._SECONDS_STILL_WATCHING", 0)
    jobs = Jobs()
    job = jobs.want("closed tab", "long", until(threading.Event()))
    jobs.want("new tab", "other", lambda job: 1)
    assert not job.done(within=0.1)
    assert jobs.want("new tab", "long", lambda job: 1) is job
    jobs.leave("new tab")
    assert job.done(within=5)


def test_a_finished_job_is_kept():
    jobs = Jobs()
    assert jobs.want("tab", "a", lambda job: 1).result() == 1
    jobs.want("tab", "b", lambda job: 2).result()
    assert jobs.want("tab", "a", lambda job: 3).result() == 1


def test_time_left_follows_the_rate_so_far(monkeypatch):
    meter = Meter()
    for now, done in [(0, 0), (10, 25)]:
        monkeypatch.setattr(time, "monotonic", lambda now=now: now)
        meter("Reading", done, 100)
    assert str(meter) == "Reading: 25%, about 30 s left"


def test_a_failure_is_told_to_who_waited_and_is_tried_again_for_others():
    jobs = Jobs()
    failed = jobs.want("first visitor", "a", lambda job: 1 / 0)
    assert failed.done(within=5) and failed.failed
    assert jobs.want("first visitor", "a", lambda job: 1) is failed
    assert jobs.want("second visitor", "a", lambda job: 1).result() == 1


def test_a_job_knows_how_many_uses_it_has_stored(tiny_model, empty_home):
    study, jobs = Study("tutorial", model=tiny_model), Jobs()
    uses = study.sample("cell").uses
    for expected in (80, 0):
        job = jobs.want("tab", expected, lambda job: study.space.source.prepare(uses, job.report))
        job.result()
        assert job.meter.uses_kept == expected
