"""Writes a dataset from Python, without ever running the caller's script again."""

from __future__ import annotations

import multiprocessing
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from polgen.api import arguments, dataset
from polgen.api.arguments import Conditions, Fractions, GlobalValues
from polgen.api.dataset import Dataset
from polgen.api.grammar import Grammar
from polgen.errors import PolgenError, Warn
from polgen.generation import job
from polgen.generation.workers import can_fork, default_workers
from polgen.language.limits import MAX_ATTEMPTS


def generate(
    grammar: Grammar | arguments.PathLike,
    n: int | None = None,
    *,
    out: arguments.PathLike,
    seed: int | None = None,
    balance: bool | None = None,
    masks: bool | None = None,
    size: int | None = None,
    split: Fractions | None = None,
    set: GlobalValues | None = None,
    where: Conditions | None = None,
    label: str | None = None,
    max_attempts: int = MAX_ATTEMPTS,
    workers: int | None = None,
    resume: bool = False,
    overwrite: bool = False,
) -> Dataset:
    """Writes the very files that `polgen generate` does, and opens them. The keywords are its flags."""
    overrides = arguments.overrides(seed, balance, masks, size, split, set, where, label, max_attempts)
    folder = arguments.path("out", out)
    loaded = grammar if isinstance(grammar, Grammar) else Grammar(grammar)
    count = loaded._recipe.count_with(arguments.count(n))
    workers = default_workers(count) if workers is None else arguments.whole("workers", workers, 1)
    run_options = job.RunOptions(
        arguments.truth("resume", resume), arguments.truth("overwrite", overwrite), workers
    )
    write = partial(job.generate, loaded._recipe, overrides, count, folder, run_options)
    run_job(write, workers, folder, loaded._warn)
    return dataset.open(folder)


def run_job(write: Callable[[Warn], object], workers: int, folder: Path, warn: Warn) -> None:
    if workers == 1 or (can_fork() and not multiprocessing.current_process().daemon):
        write(warn)
    else:
        _write_apart(write, folder, warn)


def _write_apart(write: object, folder: Path, warn: Warn) -> None:
    """A spawned worker imports its parent's script. So their parent is a new Python that has none."""
    finished = subprocess.run(
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
        input=pickle.dumps(write),
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(os.path.abspath(entry) for entry in sys.path)},
    )
    if finished.returncode:
        message = f"the process that was writing '{folder}' ended with status {finished.returncode}"
        raise PolgenError(message, hint="to go on, make the same call with resume=True")
    for said in pickle.loads(finished.stdout):
        if isinstance(said, BaseException):
            raise said
        warn(said)


def serve() -> None:
    """The other side of `_write_apart`: a job on standard input, its warnings and failure on standard output."""
    output, sys.stdout = sys.stdout.buffer, sys.stderr
    said: list[object] = []
    try:
        pickle.load(sys.stdin.buffer)(said.append)
    except (PolgenError, KeyboardInterrupt) as failure:
        said.append(failure)
    pickle.dump(said, output)
    output.flush()
