import multiprocessing
import subprocess
import sys

from polgen.generation.workers import default_workers, run_tasks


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


def test_the_default_follows_the_usable_cores_and_the_size_of_the_job():
    script = """
import os
from polgen.generation.workers import default_workers
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
print(default_workers(10**6))
"""
    assert subprocess.check_output([sys.executable, "-c", script]) == b"1\n"
    assert default_workers(100) == 1
