import sqlite3
from contextlib import closing

import pandas as pd
import psutil
import pytest
from distributed import Client, LocalCluster

from sc_core import Study, cluster, rank
from sc_core.corpus.index import checksum


def store_of(home):
    (index,) = (home / "cache" / "indexes").iterdir()
    rows = {}
    for file in (home / "cache" / "vectors").iterdir():
        with closing(sqlite3.connect(file)) as database:
            rows[file.name] = sorted(database.execute("SELECT use FROM vectors"))
    return checksum(index), rows


@pytest.fixture
def workers():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with (
        LocalCluster(n_workers=3, **options) as local,
        Client(local, set_as_default=False) as client,
    ):
        yield client


def test_workers_give_the_local_result_though_two_are_killed(
    workers, topics, tiny_model, tmp_path, monkeypatch, run
):
    monkeypatch.setattr("sc_core.corpus.batches._CHARACTERS_AT_ONCE", 5000)

    def ranking(home, progress):
        monkeypatch.setenv("SEMCHANGE_HOME", str(tmp_path / home))
        settings = {"model": tiny_model, "precision": "int8", "language": "xx", "max_uses": 20}
        study = Study(topics, periods=["1900", "2000"], progress=progress, uses="all", **settings)
        return rank(study, study.words(), progress)

    local = ranking("local", lambda *report: None)
    alive = [psutil.Process(nanny.pid) for nanny in workers.cluster.workers.values()]
    stages = ["Reading topics", "uses"]

    def kill_midway(stage, done, total):
        if stages and stages[0] in stage and done > total / 3 > 0:
            alive.pop().kill()
            stages.pop(0)

    # Only the workers may do the work now.
    monkeypatch.setattr("sc_core.embed.encoder.Encoder._pool", None)
    with cluster.using(workers.scheduler.address):
        remote = ranking("remote", kill_midway)
    assert not stages
    pd.testing.assert_frame_equal(remote, local)
    assert store_of(tmp_path / "remote") == store_of(tmp_path / "local")
    command = ["rank", "tutorial", "--model", tiny_model, "--precision", "int8", "--words", "gay"]
    assert "gay" in run(*command, "--scheduler", workers.scheduler.address).out
