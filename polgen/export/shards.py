"""What the formats that come in shards share: which samples go in each, and writing one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

from polgen.dataset.checksums import file_digest
from polgen.dataset.layout import Row
from polgen.dataset.trees import encode_tree
from polgen.errors import file_errors
from polgen.export.formats import SHARD_SIZE, ExportOptions
from polgen.export.job import Job, Legend, numbered
from polgen.generation.encoding import EncodedSample
from polgen.generation.workers import default_workers, run_tasks
from polgen.sample import SampleSource


class Contents(NamedTuple):
    """What all the shards of an export have in common."""

    labels: list[str]
    masks: bool
    options: ExportOptions


class ShardFormat(NamedTuple):
    suffix: str
    write: Callable[[BinaryIO, Iterable[tuple[EncodedSample, int]], Contents], None]  # with class numbers
    describe: Callable[[Job, Contents], None]  # writes the card
    always_masks: bool = False
    # Copies a shard with other class numbers, given by the old ones. None where a shard holds no such numbers.
    renumber: Callable[[Path, BinaryIO, Mapping[int, int]], None] | None = None

    def contents(self, labels: list[str], has_masks: bool, options: ExportOptions) -> Contents:
        return Contents(labels, has_masks or self.always_masks, options)


class Shard(NamedTuple):
    name: str
    split: str
    places: range  # in its split


class WrittenShard(NamedTuple):
    sha256: str
    classes: dict[str, int]  # those in it, with the numbers that it gives them


def plan_shards(splits: Mapping[str, int], options: ExportOptions, suffix: str) -> list[Shard]:
    size = options.shard_size or SHARD_SIZE
    return [
        Shard(f"{split}-{number:06}{suffix}", split, range(start, min(count, start + size)))
        for split, count in splits.items()
        for number, start in enumerate(range(0, count, size))
    ]


def usual_workers(shards: list[Shard]) -> int:
    return max(1, min(len(shards), default_workers(sum(len(shard.places) for shard in shards))))


@dataclass
class ShardWriter:
    """It pickles, so that it reaches each worker once."""

    form: ShardFormat
    contents: Contents
    source: SampleSource
    encode: Callable[[int, bool], EncodedSample]  # by id, with its mask or not
    classes: list[str]  # as far as they are known: any other is numbered after them

    def write(self, shard: Shard, path: Path, shown: Path) -> WrittenShard:
        numbers, used = numbered(self.classes), {}

        def samples() -> Iterator[tuple[EncodedSample, int]]:
            for place in shard.places:
                sample = self.encode(self.source.number(shard.split, place), self.contents.masks)
                used[sample.row.label] = numbers.setdefault(sample.row.label, len(numbers))
                yield sample, used[sample.row.label]

        with file_errors("write", shown), path.open("wb", 2**18) as file:
            self.form.write(file, samples(), self.contents)
        return WrittenShard(file_digest(path) or "", used)


def write_shards(form: ShardFormat, job: Job) -> Legend:
    source, manifest = job.source, job.source.manifest
    contents = form.contents(manifest["labels"], bool(manifest["options"].get("masks")), job.options)
    writer = ShardWriter(form, contents, source, partial(_read_sample, source), source.classes)
    shards = plan_shards(source.splits, job.options, form.suffix)
    work = partial(_write_staged, writer, job.stage, job.out)
    results = run_tasks(work, shards, job.options.workers or usual_workers(shards))
    with job.progress("Exporting", source.count, "samples") as advance, closing(results):
        for shard, written in zip(shards, results, strict=True):
            job.add(shard.name, written.sha256)
            advance(len(shard.places))
    return describe_shards(form, contents, shards, job)


def describe_shards(form: ShardFormat, contents: Contents, shards: list[Shard], job: Job) -> Legend:
    form.describe(job, contents)
    last = {shard.split: shard.name.removeprefix(f"{shard.split}-")[: -len(form.suffix)] for shard in shards}
    return {"shards": {split: f"{split}-{{000000..{end}}}{form.suffix}" for split, end in last.items()}}


def _write_staged(writer: ShardWriter, stage: Path, out: Path, shard: Shard) -> WrittenShard:
    return writer.write(shard, stage / shard.name, out / shard.name)


def _read_sample(source: SampleSource, number: int, with_mask: bool) -> EncodedSample:
    sample = source.sample(number)
    tree = sample.tree
    return EncodedSample(Row.of(tree), sample.png, encode_tree(tree), sample.mask if with_mask else None)
