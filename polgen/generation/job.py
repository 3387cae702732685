"""Writes a dataset: on this machine, as one shard of several, or on a cluster."""

from __future__ import annotations

import sys
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol

from polgen.dataset.card import Tally
from polgen.dataset.journal import SampleFiles, Task, write_samples
from polgen.dataset.layout import MANIFEST, Row
from polgen.dataset.manifest import Manifest
from polgen.dataset.trees import encode_tree
from polgen.dataset.writer import DatasetMetadata, DatasetReplacer, DatasetWriter
from polgen.errors import PolgenError
from polgen.generation.generator import GeneratedSample
from polgen.generation.options import Options
from polgen.generation.workers import default_workers, run_tasks
from polgen.pixmaps import Pixmap
from polgen.render.painter import paint
from polgen.render.png import encode_mask, encode_painting


class GeneratesSamples(Protocol):
    @property
    def options(self) -> Options: ...

    @property
    def pixmaps(self) -> Mapping[str, Pixmap]: ...

    def make(self, number: int) -> GeneratedSample: ...


@dataclass(frozen=True)
class RunOptions:
    """How a job is run. None of this bears on a byte of the dataset."""

    resume: bool = False
    overwrite: bool = False
    workers: int | None = None
    shard: tuple[int, int] | None = None
    scheduler: str | None = None

    def share(self, count: int) -> range:
        index, shards = self.shard or (0, 1)
        return range(count * index // shards, count * (index + 1) // shards)


class Done(NamedTuple):
    """Of one task, or of all."""

    samples: int = 0
    made: int = 0  # the others were already whole
    oversize: int = 0


_Run = Callable[[Callable[[Task], Done], Iterator[Task]], Generator[Done, None, None]]


class Outcome(NamedTuple):
    done: Done
    manifest: Manifest | None  # None where this shard was not the last
    tally: Tally
    was_complete: bool  # before this shard began


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with a word on how to go on."""


def write_dataset(
    generator: GeneratesSamples,
    metadata: DatasetMetadata,
    out: Path,
    run_options: RunOptions,
    advance: Callable[[int], None] = lambda samples: None,
) -> Outcome:
    if run_options.overwrite and (run_options.resume or run_options.shard):
        raise PolgenError("--overwrite cannot go with --resume or --shard")
    share = run_options.share(metadata.manifest["count"])
    replacing = run_options.overwrite and (out / MANIFEST).exists()
    if replacing:
        writer: DatasetWriter = DatasetReplacer(
            out, metadata, lambda warning: print(warning, file=sys.stderr)
        )
    else:
        writer = DatasetWriter(
            out,
            metadata,
            lambda warning: print(warning, file=sys.stderr),
            run_options.resume,
            share if run_options.shard else None,
        )
    if replacing:
        state = f"the old dataset in '{out}' is kept"
        to_go_on, to_start_again = f"{state}; run the same command again", state
    else:
        to_go_on = f"'{out}' is unfinished: to go on, run the same command with --resume"
        to_start_again = f"{to_go_on}; if you change the grammar or the options, with --overwrite"

    done = Done()
    try:
        with (
            _runner(run_options, len(share)) as run,
            writer.claimed(),
        ):  # a cluster is checked before anything is written
            try:
                with closing(run(partial(write_task, generator), writer.tasks())) as results:
                    for result in results:
                        done = Done(*map(sum, zip(done, result, strict=True)))
                        advance(result.samples)
                manifest, tally = writer.finish() or (None, {})
            except PolgenError as error:
                raise error.noting(to_start_again if error.diagnostics[0].span else to_go_on) from None
    except OSError as error:
        message = f"cannot write '{error.filename or out}': {error.strerror or error}"
        raise PolgenError(message, hint=to_go_on if (out / MANIFEST).exists() else None) from None
    except KeyboardInterrupt:
        raise Interrupted(to_go_on) from None
    return Outcome(done, manifest, tally, writer.was_complete)


@contextmanager
def _runner(run_options: RunOptions, samples: int) -> Iterator[_Run]:
    if run_options.scheduler:
        from polgen.generation.cluster import connect

        with connect(run_options.scheduler) as cluster:
            yield cluster.run
    else:
        yield partial(run_tasks, workers=run_options.workers or default_workers(samples))


def write_task(generator: GeneratesSamples, task: Task) -> Done:
    oversize = 0

    def files(number: int) -> SampleFiles:
        nonlocal oversize
        tree, derivation, thrown_away = generator.make(number)
        derivation.release()
        oversize += thrown_away
        painting = paint(tree, generator.pixmaps, with_mask=generator.options.masks)
        for node_id, fraction in painting.visible.items():
            tree["nodes"][node_id]["visible"] = fraction
        contents = [encode_painting(painting), encode_tree(tree)]
        if painting.mask is not None:
            contents.append(encode_mask(painting.mask))
        return Row(tree["id"], tree["split"], tree["label"], tree["labels"]), contents

    made = write_samples(task, files)
    return Done(len(task.numbers), made, oversize)
