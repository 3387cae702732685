"""Writes a dataset: on this machine, as one shard of several, or on a cluster."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from polgen.dataset.card import Tally, missing_class_warnings
from polgen.dataset.journal import SampleFiles, Task, write_samples
from polgen.dataset.layout import MANIFEST, Row
from polgen.dataset.manifest import Manifest
from polgen.dataset.trees import encode_tree
from polgen.dataset.verify import strays
from polgen.dataset.writer import DatasetMetadata, DatasetReplacer, DatasetWriter
from polgen.errors import Diagnostic, OptionError, Warn, file_errors
from polgen.generation.generator import SampleGenerator
from polgen.generation.metadata import metadata_for
from polgen.generation.recipes import Overrides, Recipe
from polgen.generation.workers import default_workers, run_tasks
from polgen.progress import Progress, no_progress
from polgen.raster.loops import ARE_COMPILED
from polgen.render.painter import paint
from polgen.render.png import encode_mask, encode_painting

if TYPE_CHECKING:
    from polgen.generation.twins import TwinGenerator

_SAMPLES_WORTH_A_COMPILER = 5000


@dataclass(frozen=True)
class RunOptions:
    """How a job is run. None of this bears on a byte of the dataset."""

    resume: bool = False
    overwrite: bool = False
    workers: int | None = None
    shard: tuple[int, int] | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.resume and self.overwrite:
            raise OptionError("give {} or {}, not both", "resume", "overwrite")
        if self.shard and self.overwrite:
            raise OptionError("{} cannot go with {}: remove the old dataset first", "overwrite", "shard")
        if self.scheduler and self.workers:
            raise OptionError("{} cannot go with {}: the cluster has its own", "workers", "scheduler")


class SampleCounts(NamedTuple):
    """Of one task, or of all."""

    samples: int = 0
    made: int = 0  # the others were already whole
    oversize: int = 0


class WrittenDataset(NamedTuple):
    done: SampleCounts
    manifest: Manifest | None  # None where this shard was not the last
    tally: Tally
    was_complete: bool  # before this shard began


def generate(
    recipe: Recipe,
    overrides: Overrides,
    count: int | None,
    out: Path,
    run_options: RunOptions,
    warn: Warn,
    progress: Progress = no_progress,
) -> WrittenDataset:
    """All that `polgen generate` and `polgen.generate` do, once their arguments are read."""
    count = recipe.count_with(count)
    generator = recipe.generator(overrides)
    for warning in generator.warnings:
        warn(warning)
    generator.preflight(count)
    if count >= _SAMPLES_WORTH_A_COMPILER and not ARE_COMPILED and not run_options.scheduler:
        message = "polgen was installed without a C compiler, and runs at about half its speed"
        hint = "install one, with Python's headers, and then polgen again; the dataset is the same either way"
        warn(Diagnostic("not-compiled", message, hint=hint, severity="warning"))
    return write_dataset(generator, metadata_for(generator, count), out, run_options, warn, progress)


def write_dataset(
    generator: SampleGenerator | TwinGenerator,
    metadata: DatasetMetadata,
    out: Path,
    run_options: RunOptions,
    warn: Warn,
    progress: Progress,
) -> WrittenDataset:
    count, (index, shards) = metadata.manifest["count"], run_options.shard or (0, 1)
    numbers = range(count * index // shards, count * (index + 1) // shards)
    if run_options.overwrite and os.path.exists(out / MANIFEST):
        writer: DatasetWriter = DatasetReplacer(out, metadata, warn)
    else:
        writer = DatasetWriter(out, metadata, warn, run_options.resume, run_options.shard and numbers)
    done = SampleCounts()
    if run_options.scheduler:
        from polgen.generation.cluster import connect

        runner: AbstractContextManager[Callable[..., Generator[Any, None, None]]] = connect(
            run_options.scheduler
        )
    else:
        runner = nullcontext(partial(run_tasks, workers=run_options.workers or default_workers(len(numbers))))
    with runner as run, writer.claimed():  # a cluster is checked first
        results = run(partial(write_task, generator), writer.tasks())
        with progress("Generating", len(numbers)) as advance, closing(results):
            for result in results:
                done = SampleCounts(*map(sum, zip(done, result, strict=True)))
                advance(result.samples)
        manifest, tally = writer.finish() or (None, {})
    with file_errors("read"):
        if manifest and (run_options.resume or run_options.overwrite) and (stray := next(strays(out), None)):
            hint = "polgen removes no file that it did not write; 'polgen verify' lists them all"
            warn(Diagnostic("stray", str(stray), hint=hint, severity="warning"))
    for warning in missing_class_warnings(manifest, tally, out) if manifest else ():
        warn(warning)
    return WrittenDataset(done, manifest, tally, writer.was_complete)


def write_task(generator: SampleGenerator | TwinGenerator, task: Task) -> SampleCounts:
    oversize = 0

    def files(number: int) -> SampleFiles:
        nonlocal oversize
        tree, derivation, thrown_away = generator.make(number)
        derivation.release()
        oversize += thrown_away
        painting = paint(tree, generator.assets, with_mask=generator.options.masks)
        for node_id, fraction in painting.visible.items():
            tree["nodes"][node_id]["visible"] = fraction
        contents = [encode_painting(painting), encode_tree(tree)]
        if painting.mask is not None:
            contents.append(encode_mask(painting.mask))
        return Row.of(tree), contents

    made = write_samples(task, files)
    return SampleCounts(len(task.numbers), made, oversize)
