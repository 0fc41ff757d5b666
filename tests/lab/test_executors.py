import multiprocessing
import subprocess
import sys
from itertools import count
from pathlib import Path
from time import monotonic

import pytest

from moderati.errors import ModeratiError
from moderati.lab.executors import Executor, Pool, play_packed
from tests.support.lab import MARKER, quick_job


@pytest.fixture(scope="module")
def expected():
    return list(Executor().results(quick_job(), range(8)))


def test_spawned_workers_give_the_same_results_though_one_dies(expected, tmp_path, monkeypatch):
    monkeypatch.setenv(MARKER, str(tmp_path / "died"))
    before = multiprocessing.active_children()
    with Pool(2) as pool:
        assert list(pool.results(quick_job(blue_bot="tests.support.lab:DeadlyOnce"), range(8))) == expected
    assert (tmp_path / "died").exists()
    assert set(multiprocessing.active_children()) <= set(before)


@pytest.mark.slow
def test_a_battle_that_kills_every_worker_is_the_only_one_lost(expected):
    with Pool(2) as pool:
        results = list(pool.results(quick_job(blue_bot="tests.support.lab:Deadly"), range(4)))
    assert "worker died" in results.pop(1).error
    assert results == [expected[0], *expected[2:4]]


@pytest.mark.slow
def test_a_script_without_a_main_guard_is_told_so(tmp_path):
    lines = ["from moderati.lab.executors import Job, Pool", "list(Pool(1).results(Job(), [0]))"]
    (script := tmp_path / "script.py").write_text("\n".join(lines), encoding="utf-8")
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, check=False)
    assert "Worker processes cannot start" in ran.stderr.splitlines()[-1]


def test_a_crew_stops_when_its_time_is_up():
    with Pool(1) as pool:
        assert list(pool.results(quick_job(), count(), until=monotonic())) == []
    assert list(Executor().results(quick_job(), count(), until=monotonic())) == []


def test_a_worker_of_another_version_refuses():
    with pytest.raises(ModeratiError, match="Install the same"):
        play_packed("0.0.0", b"", 0)


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_results_though_a_worker_is_killed(expected):
    from distributed import LocalCluster

    from moderati.lab.cluster import Cluster

    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None, processes=True) as scheduler:
        address = scheduler.scheduler_address
        with pytest.raises(ModeratiError, match="no workers"):
            Cluster(address, patience=1)
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--host", "127.0.0.1"]
        command += ["--nthreads", "1", "--no-nanny", "--no-dashboard"]
        workers = [subprocess.Popen(command, cwd=Path(__file__).parents[2]) for _ in range(2)]
        try:
            scheduler.wait_for_workers(2, timeout=120)
            with Cluster(address) as cluster:
                results = cluster.results(quick_job(), range(8))
                played = [next(results)]
                workers[0].kill()
                played += results
            assert played == expected
            assert len(scheduler.scheduler.workers) == 1
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
