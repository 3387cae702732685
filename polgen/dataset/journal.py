"""Writes samples, and the journal that says which of them are whole.

A sample is entered only after its files are written, with their sums, and is trusted later only
if the files still have those sums. So a run may stop at any moment.
"""

from __future__ import annotations

import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, count, takewhile
from pathlib import Path
from typing import NamedTuple

import orjson

from polgen.dataset.checksums import digest, file_digest
from polgen.dataset.layout import Row, format_id
from polgen.locks import WORK

SampleFiles = tuple[Row, list[bytes]]  # with its image, its tree, and its mask if it has one

CHUNK = 32  # samples to a task; a journal file has some of one chunk's
_BATCH_SECONDS = 1
_BATCH_BYTES = 2**21
_SUFFIX = ".journal"
_TO_WRITE = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)


class JournalEntry(NamedTuple):
    row: Row
    sums: list[str]  # of the image, the tree, and the mask if there is one

    def paths(self) -> tuple[str, ...]:
        return self.row.paths(masks=len(self.sums) > 2)

    def is_intact(self, root: Path) -> bool:
        return [file_digest(root / path) for path in self.paths()] == self.sums


class Task(NamedTuple):
    """Samples of one chunk to write, and any unnumbered journals of it."""

    root: Path
    numbers: range
    journals: Sequence[str]


def _listed_journals(root: Path) -> Iterator[tuple[int, str]]:
    with os.scandir(root / WORK) as files:
        yield from (
            (int(file.name.partition("-")[0]), file.name) for file in files if file.name.endswith(_SUFFIX)
        )


def unnumbered_journals(root: Path) -> dict[int, list[str]]:
    """By chunk, those with the random names that release 1 gave. The rest need no list, which would grow with n."""
    found = defaultdict(list)
    for chunk, name in _listed_journals(root):
        if "-part" not in name:
            found[chunk].append(name)
    return found


def _numbered_journals(root: Path, chunk: int) -> Iterator[str]:
    """Without end. A chunk's journals take these paths in turn."""
    return (f"{root}/{WORK}/{chunk}-part{number}{_SUFFIX}" for number in count())


def tasks_for(root: Path, numbers: range) -> Iterator[Task]:
    journals = unnumbered_journals(root)
    for chunk in range(numbers.start // CHUNK, -(-numbers.stop // CHUNK)):
        part = range(max(numbers.start, chunk * CHUNK), min(numbers.stop, (chunk + 1) * CHUNK))
        yield Task(root, part, journals.get(chunk, ()))


def read_entries(root: Path, chunk: int, unnumbered: Iterable[str]) -> dict[int, JournalEntry]:
    entries = {}
    numbered = takewhile(os.path.exists, _numbered_journals(root, chunk))
    for path in chain((root / WORK / name for name in unnumbered), map(Path, numbered)):
        for line in path.read_bytes().splitlines():
            try:
                number, split, label, labels, sums = orjson.loads(line)
                entries[number] = JournalEntry(Row(format_id(number), split, label, labels), sums)
            except (ValueError, TypeError):
                continue  # a line cut short by a crash
    return entries


def write_entries(root: Path, chunk: int, entries: Iterable[JournalEntry]) -> None:
    lines = (
        orjson.dumps([int(sample_id), *row, sums], option=orjson.OPT_APPEND_NEWLINE)
        for (sample_id, *row), sums in entries
    )
    data = b"".join(lines)
    for path in _numbered_journals(root, chunk):
        with suppress(FileExistsError):  # two shards may share a chunk
            write_in_place(path, data, _TO_WRITE | os.O_EXCL)
            break


def write_samples(task: Task, make: Callable[[int], SampleFiles]) -> int:
    """Makes those of the task's samples that are not whole on disk, and says how many they were."""
    known = read_entries(task.root, task.numbers.start // CHUNK, task.journals)
    missing = [
        number for number in task.numbers if not (number in known and known[number].is_intact(task.root))
    ]
    root = os.fspath(task.root)
    for batch in _batches(map(make, missing)):
        entries = [JournalEntry(row, [*map(digest, contents)]) for row, contents in batch]
        for entry, (_, contents) in zip(entries, batch, strict=True):
            for path, data in zip(entry.paths(), contents, strict=True):
                write_in_place(f"{root}/{path}", data)
        write_entries(task.root, missing[0] // CHUNK, entries)
    return len(missing)


def _batches(samples: Iterator[SampleFiles]) -> Iterator[list[SampleFiles]]:
    """Making and writing are each quicker when done many times running. A crash loses at most one batch."""
    batch: list[SampleFiles] = []
    size, deadline = 0, time.monotonic() + _BATCH_SECONDS
    for sample in samples:
        batch.append(sample)
        size += sum(map(len, sample[1]))
        if size > _BATCH_BYTES or time.monotonic() > deadline:
            yield batch
            batch, size, deadline = [], 0, time.monotonic() + _BATCH_SECONDS
    if batch:
        yield batch


def write_in_place(path: str, data: bytes, flags: int = _TO_WRITE) -> None:
    """The quickest way, for files that a sum vouches for."""
    try:
        descriptor = os.open(path, flags, 0o666)
    except FileNotFoundError:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        descriptor = os.open(path, flags, 0o666)
    try:
        while data:
            data = data[os.write(descriptor, data) :]
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    finally:
        os.close(descriptor)


def clear_journals(root: Path, first: int = 0) -> None:
    """Forgets the samples from this one on."""
    cut = first // CHUNK
    entries = read_entries(root, cut, unnumbered_journals(root).get(cut, ()))
    for chunk, name in _listed_journals(root):
        if chunk >= cut:
            (root / WORK / name).unlink(missing_ok=True)
    if kept := [entry for number, entry in entries.items() if number < first]:
        write_entries(root, cut, kept)
