"""Writes a dataset: on this machine, as one shard of several, or on a cluster."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from polgen.dataset.card import Tally, missing_class_warnings
from polgen.dataset.journal import CHUNK, SampleFiles, Task, write_samples
from polgen.dataset.layout import MANIFEST
from polgen.dataset.manifest import Manifest
from polgen.dataset.verify import strays
from polgen.dataset.writer import DatasetMetadata, DatasetReplacer, DatasetWriter
from polgen.errors import Diagnostic, OptionError, Warn, file_errors
from polgen.generation.encoding import encode_sample
from polgen.generation.generator import SampleGenerator
from polgen.generation.metadata import metadata_for
from polgen.generation.recipes import Overrides, Recipe
from polgen.generation.workers import default_workers, run_tasks, shrinking_batches
from polgen.progress import Progress, no_progress
from polgen.raster.loops import ARE_COMPILED
from polgen.render.png import encode_mask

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

    def own_part(self, count: int) -> range:
        """Those of `count` things that fall to this run."""
        index, parts = self.shard or (0, 1)
        return range(count * index // parts, count * (index + 1) // parts)

    def runner(self, usual_workers: int) -> AbstractContextManager[Callable[..., Generator[Any, None, None]]]:
        """Gives a function that takes the work and its tasks, and yields their results."""
        if self.scheduler:
            from polgen.generation.cluster import connect

            return connect(self.scheduler)
        return nullcontext(partial(run_tasks, workers=self.workers or usual_workers))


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
    generator = checked_generator(recipe, overrides, count, run_options, warn)
    return write_dataset(generator, metadata_for(generator, count), out, run_options, warn, progress)


def checked_generator(
    recipe: Recipe, overrides: Overrides, count: int, run_options: RunOptions, warn: Warn
) -> SampleGenerator:
    """Gives the warnings, and finds what cannot be made, before anything is written."""
    generator = recipe.generator(overrides)
    for warning in generator.warnings:
        warn(warning)
    generator.preflight(count)
    label, flow = generator.grammar.class_label, generator.grammar.flow
    if label.question and any(flow.is_drawn(one.wordings.reads) for one in label.question.languages.values()):
        message = f"the class '{label.name}' answers a question that may differ between pictures"
        hint = "a model may need the question as well as the picture; --set can make it the same for all"
        warn(Diagnostic("question-varies", message, hint=hint, severity="warning"))
    if count >= _SAMPLES_WORTH_A_COMPILER and not ARE_COMPILED and not run_options.scheduler:
        message = "polgen was installed without a C compiler, and runs at under half its speed"
        hint = "install one, with Python's headers, and then polgen again; the dataset is the same either way"
        warn(Diagnostic("not-compiled", message, hint=hint, severity="warning"))
    return generator


def write_dataset(
    generator: SampleGenerator | TwinGenerator,
    metadata: DatasetMetadata,
    out: Path,
    run_options: RunOptions,
    warn: Warn,
    progress: Progress,
) -> WrittenDataset:
    if run_options.overwrite and os.path.exists(out / MANIFEST):
        writer: DatasetWriter = DatasetReplacer(out, metadata, warn)
    else:
        shard = run_options.shard and run_options.own_part(metadata.manifest["count"])
        writer = DatasetWriter(out, metadata, warn, run_options.resume, shard)
    written = run_writer(writer, generator, run_options, progress)
    manifest = written.manifest
    with file_errors("read"):
        if manifest and (run_options.resume or run_options.overwrite) and (stray := next(strays(out), None)):
            hint = "polgen removes no file that it did not write; 'polgen verify' lists them all"
            warn(Diagnostic("stray", str(stray), hint=hint, severity="warning"))
    for warning in missing_class_warnings(manifest, written.tally, out) if manifest else ():
        warn(warning)
    return written


def run_writer(
    writer: DatasetWriter,
    generator: SampleGenerator | TwinGenerator,
    run_options: RunOptions,
    progress: Progress,
) -> WrittenDataset:
    done, count = SampleCounts(), len(writer.numbers)
    workers = run_options.workers or default_workers(count)
    with run_options.runner(workers) as run, writer.claimed():  # a cluster is checked first
        if run_options.scheduler or workers == 1:
            results = run(partial(write_task, generator), writer.tasks())
        else:
            groups = shrinking_batches(writer.tasks(), count // CHUNK, workers)
            results = run(partial(_write_tasks, generator), groups)
        with progress("Generating", count) as advance, closing(results):
            for result in results:
                done = _total([done, result])
                advance(result.samples)
        manifest, tally = writer.finish() or (None, {})
    return WrittenDataset(done, manifest, tally, writer.was_complete)


def _total(counts: Iterable[SampleCounts]) -> SampleCounts:
    return SampleCounts(*map(sum, zip(*counts, strict=True)))


def _write_tasks(generator: SampleGenerator | TwinGenerator, tasks: list[Task]) -> SampleCounts:
    return _total([write_task(generator, task) for task in tasks])


def write_task(generator: SampleGenerator | TwinGenerator, task: Task) -> SampleCounts:
    oversize = 0

    def files(number: int) -> SampleFiles:
        nonlocal oversize
        row, png, tree, mask, thrown_away = encode_sample(generator, number, generator.options.masks)
        oversize += thrown_away
        return row, [png, tree] if mask is None else [png, tree, encode_mask(mask)]

    made = write_samples(task, files)
    return SampleCounts(len(task.numbers), made, oversize)
