"""Writes a dataset from Python, without ever running the caller's script again."""

from __future__ import annotations

import multiprocessing
import os
import pickle
import subprocess
import sys
from pathlib import Path

from polgen.api import arguments, on_disk
from polgen.api.choices import Conditions, Fractions, Settings, checked_choices, checked_count
from polgen.api.dataset import Dataset
from polgen.api.grammar import Grammar
from polgen.errors import PolgenError
from polgen.generation.generator import SampleGenerator
from polgen.generation.job import RunOptions, write_dataset
from polgen.generation.metadata import metadata_for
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
    set: Settings | None = None,
    where: Conditions | None = None,
    label: str | None = None,
    max_attempts: int = MAX_ATTEMPTS,
    workers: int | None = None,
    resume: bool = False,
    overwrite: bool = False,
) -> Dataset:
    """Writes the very files that `polgen generate` does, and opens them. The keywords are its flags."""
    choices = checked_choices(seed, balance, masks, size, split, set, where, label, max_attempts)
    folder = arguments.path("out", out)
    resume, overwrite = arguments.truth("resume", resume), arguments.truth("overwrite", overwrite)
    if resume and overwrite:
        raise arguments.WrongValue("give 'resume' or 'overwrite', not both")
    loaded = grammar if isinstance(grammar, Grammar) else Grammar(grammar)
    count = checked_count(n, loaded._recipe)
    workers = default_workers(count) if workers is None else arguments.whole("workers", workers, 1)
    generator = loaded._generator(choices)
    generator.preflight(count)
    is_safe_here = workers == 1 or (can_fork() and not multiprocessing.current_process().daemon)
    (_write if is_safe_here else _write_apart)(
        generator, count, folder, RunOptions(resume, overwrite, workers)
    )
    return on_disk.open(folder)


def _write(generator: SampleGenerator, count: int, folder: Path, run_options: RunOptions) -> None:
    write_dataset(generator, metadata_for(generator, count), folder, run_options)


def _write_apart(generator: SampleGenerator, count: int, folder: Path, run_options: RunOptions) -> None:
    """A spawned worker imports its parent's script. So their parent is a new Python that has none."""
    finished = subprocess.run(
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
        input=pickle.dumps((generator, count, folder, run_options)),
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(os.path.abspath(entry) for entry in sys.path)},
    )
    if finished.returncode:
        message = f"the process that was writing '{folder}' ended with status {finished.returncode}"
        raise PolgenError(message, hint="to go on, call generate again with resume=True")
    if finished.stdout:
        raise pickle.loads(finished.stdout)


def serve() -> None:
    """The other side of `_write_apart`: a job on standard input, and any failure on standard output."""
    failures, sys.stdout = sys.stdout.buffer, sys.stderr
    try:
        _write(*pickle.load(sys.stdin.buffer))
    except (PolgenError, KeyboardInterrupt) as failure:
        failures.write(pickle.dumps(failure))
        failures.flush()
