import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor

import pytest

from polgen.generation import workers
from polgen.generation.workers import default_workers, run_tasks, shrinking_batches


@pytest.mark.parametrize("count", [0, 1, 15, 313])
def test_batches_hold_every_task_and_end_with_single_ones(count):
    batches = list(shrinking_batches(range(count), count, workers=2))
    assert [task for batch in batches for task in batch] == list(range(count))
    assert all(len(batch) == 1 for batch in batches[-8:])
    assert len(batches) <= 15 + count // 4


def test_results_come_in_order():
    assert list(run_tasks(abs, range(0, -50, -1), workers=2)) == list(range(50))
    assert multiprocessing.active_children() == []


def test_stopping_early_ends_workers_that_are_sending_large_results():
    script = """
from polgen.generation.workers import run_tasks
for _ in range(10):
    results = run_tasks(bytes, [3_000_000] * 100, workers=2)
    next(results)
    results.close()
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=120)


@pytest.fixture
def machine(monkeypatch, tmp_path):
    """Gives this process so many cores, and a container's quota as Linux states it."""

    def set_up(cores, quota="max 100000"):
        monkeypatch.setattr(os, "sched_getaffinity", lambda pid: set(range(cores)), raising=False)
        monkeypatch.setattr(workers, "_QUOTA", tmp_path / "cpu.max")
        (tmp_path / "cpu.max").write_text(f"{quota}\n")

    return set_up


@pytest.mark.parametrize(("samples", "expected"), [(0, 1), (499, 1), (500, 2), (1000, 4), (10**6, 8)])
def test_the_default_follows_the_cores_and_the_size_of_the_job(machine, samples, expected):
    machine(8)
    assert default_workers(samples) == expected


@pytest.mark.parametrize(
    ("quota", "expected"), [("50000 100000", 1), ("250000 100000", 3), ("1600000 100000", 8)]
)
def test_the_default_keeps_within_a_quota(machine, quota, expected):
    machine(8, quota)
    assert default_workers(10**6) == expected


def test_the_default_keeps_within_the_real_affinity():
    script = """
import os
from polgen.generation.workers import default_workers
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
print(default_workers(10**6))
"""
    assert subprocess.check_output([sys.executable, "-c", script]) == b"1\n"


def test_windows_gets_no_more_workers_than_its_pools_allow(monkeypatch):
    """Python's own check of the number runs here too. No task, so no process is started."""
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(ValueError, match="61"):
        ProcessPoolExecutor(62)
    assert list(run_tasks(abs, [], workers=128)) == []
