"""Measures the results in docs/baselines.md through the real commands, and writes them into that page.

    python benchmarks/baselines.py --work baseline-runs

The most important runs go first, and the page is brought up to date after each. A finished run is kept
in the work folder and not done again, so the script can be stopped and started.
"""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from importlib.metadata import version
from pathlib import Path

from baselines_plan import DATASETS, QUESTIONED, TASK_DATASETS, plan
from baselines_tables import write_tables

PAGE = Path(__file__).parent.parent / "docs" / "baselines.md"
EVERY_DATASET = DATASETS | TASK_DATASETS
ONE_THREAD = {"OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


def polgen(*arguments):
    command = [sys.executable, "-m", "polgen", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | ONE_THREAD)
    if done.returncode:
        raise RuntimeError(f"polgen {' '.join(command[3:])}\n{done.stderr[-2000:]}")
    return done.stdout


def machine():
    cpu_info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", cpu_info.read_text()) if cpu_info.exists() else None
    processor = named[1] if named else platform.processor() or platform.machine()
    return (
        f"{processor}, {os.cpu_count()} cores, Python {platform.python_version()}, PyTorch {version('torch')}"
    )


class Work:
    """The datasets, runs and results in the work folder."""

    def __init__(self, folder, scale):
        self.folder = folder
        self.counts = {name: round(count * scale) for name, (count, *_) in EVERY_DATASET.items()}
        self.locks = {name: threading.Lock() for name in EVERY_DATASET}

    def dataset(self, name):
        path = self.folder / "data" / f"{name}-{self.counts[name]}"
        ready = path.with_suffix(".ready")
        with self.locks[name]:
            if not ready.exists():
                options = ["-n", self.counts[name], *EVERY_DATASET[name][1:], *["--resume"] * path.exists()]
                polgen("generate", *name.split(), *options, "--workers", 1, "--out", path)
                if name == QUESTIONED:
                    polgen("questions", path, "--lang", "en,zh")
                ready.touch()
        return path

    def run_folder(self, job):
        return self.folder / "runs" / f"{job.dataset}-{self.counts[job.dataset]}" / job.name

    def result(self, job):
        path = self.run_folder(job) / "result.json"
        return json.loads(path.read_bytes()) if path.exists() else None

    def measure(self, job):
        data, out = self.dataset(job.dataset), self.run_folder(job)
        started = time.monotonic()
        options = [*job.learner.split(), "--seed", job.seed, "--cache", self.folder / "cache"]
        polgen("train", data, "--model", *options, "--out", out, "--overwrite")
        seconds = time.monotonic() - started
        measures = json.loads((out / "run.json").read_bytes())["measures"]
        tested = ",".join(split for split in measures if split.startswith("test"))

        def score(path):
            return json.loads(polgen("score", data, path, "--split", tested, "--format", "json"))

        control = out / "predictions-shuffled.jsonl"
        result = {
            "seconds": seconds,
            "machine": machine(),
            "splits": json.loads((data / "dataset.json").read_bytes())["splits"],
            "classes": json.loads((data / "dataset.json").read_bytes())["classes"],
            "measures": measures,
            "score": score(out / "predictions.jsonl"),
            "control": score(control) if control.exists() else None,
        }
        (out / "result.part").write_text(json.dumps(result))
        (out / "result.part").replace(out / "result.json")
        return result


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--work", type=Path, required=True, help="the folder for datasets and runs")
    parser.add_argument("--jobs", type=int, default=2, help="runs at once, of one thread each (default: 2)")
    parser.add_argument("--seeds", type=int, default=2, help="seeds for each mQA variant (default: 2)")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the datasets' sizes, for a trial")
    parser.add_argument("--page", type=Path, default=PAGE, help="the page to write the tables into")
    parser.add_argument("--tables-only", action="store_true", help="write the finished runs, and start none")
    parser.add_argument(
        "--tasks", nargs="+", metavar="TASK", help="run only these tasks, and write only their table"
    )
    options = parser.parse_args()

    work, jobs, failed = Work(options.work, options.scale), plan(options.seeds), False
    results = {job: result for job in jobs if (result := work.result(job))}
    write_tables(options.page, results, only_tasks=bool(options.tasks))
    waiting = [] if options.tables_only else [job for job in jobs if job not in results]
    waiting = [job for job in waiting if not options.tasks or job.dataset.split()[0] in options.tasks]
    pool = ThreadPoolExecutor(options.jobs)
    try:
        started = {pool.submit(work.measure, job): job for job in waiting}
        for future in as_completed(started):
            job = started[future]
            try:
                results[job] = result = future.result()
            except RuntimeError as error:
                print(f"FAILED: {error}", file=sys.stderr, flush=True)
                failed = True
                continue
            write_tables(options.page, results, only_tasks=bool(options.tasks))
            outcome = f"{result['score']['accuracy']:.1%} in {result['seconds']:.0f} s"
            print(f"[{len(results)}/{len(jobs)}] {job.dataset} {job.name}: {outcome}", flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    return failed


if __name__ == "__main__":
    sys.exit(main())
