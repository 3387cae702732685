"""Holds the tasks to what docs/tasks.md promises, on many problems, and prints a row for each.

    python -m benchmarks.tasks [TASK...] [-n 2000] [--solved 200] [--twins 20] [--levels 1 2 3 4 5]

`-n`, `--solved` and `--twins` are for each level. Time is the processor's, for a problem with its picture at the last
level, over that of the plain Pillow loop for a picture. It exits 1 if a check fails.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import polgen
from polgen import bundled
from tests.tasks.checks import chance, check_problem, record_of, ways_round


def pillow_seconds(count=300):
    """For one picture, without starting Python."""

    def spent(pictures):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        with tempfile.TemporaryDirectory() as out:
            loop = Path(__file__).with_name("plain_pillow.py")
            subprocess.run(
                [sys.executable, loop, str(pictures), f"{out}/out"], check=True, capture_output=True
            )
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])

    return (spent(count + 1) - spent(1)) / count


def measure(task, level, options):
    problems, records, faults, twins, seconds = polgen.problems(task, level=level), [], [], 0, 0
    problems[10**6].image.load()  # reads and compiles the grammar
    for index in range(options.n):
        started = time.process_time()
        problem = problems[index]
        problem.image.load()
        seconds += time.process_time() - started
        records.append(record_of(problem))
        twins += index < options.twins and problem.twin is not None
        try:
            if index < options.solved:
                check_problem(problem)
        except AssertionError as error:
            faults.append(f"{problem.id}: {error!r}")
    return [*faults[:5], *ways_round(records)], chance(records), twins, seconds / options.n


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("tasks", nargs="*", default=bundled.suites()["all"])
    parser.add_argument("-n", type=int, default=2000)
    parser.add_argument("--solved", type=int, default=200)
    parser.add_argument("--twins", type=int, default=20)
    parser.add_argument("--levels", type=int, nargs="+", default=[1, 2, 3, 4, 5])
    options = parser.parse_args()
    loop, has_failed = pillow_seconds(), False
    print(f"{options.n} problems a level. The loop takes {loop * 1000:.2f} ms.\n")
    print("| Task | Chance at each level | With a twin | Time |\n| --- | --- | --- | --- |")
    for task in options.tasks:
        faults, chances, twins, seconds = zip(
            *(measure(task, level, options) for level in options.levels), strict=True
        )
        share = sum(twins) / max(1, min(options.n, options.twins) * len(twins))
        print(
            f"| {task} | {', '.join(f'{one:.0%}' for one in chances)} | {share:.0%} | {seconds[-1] / loop:.1f} |",
            flush=True,
        )
        for level, found in zip(options.levels, faults, strict=True):
            for fault in found:
                has_failed = True
                print(f"FAILED {task} at level {level}: {fault}", flush=True)
    sys.exit(has_failed)


if __name__ == "__main__":
    main()
