"""Writes samples, and the journal that says which of them are whole.

A sample is entered only after its files are written, with their sums, and is trusted later only
if the files still have those sums. So a run may stop at any moment.
"""

from __future__ import annotations

import os
import time
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import orjson

from polgen.dataset.checksums import digest, file_digest
from polgen.dataset.layout import WORK, Row, format_id

CHUNK = 32  # samples to a task, and to a journal file
_SUFFIX = ".journal"
_TO_WRITE = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)


class Entry(NamedTuple):
    row: Row
    sums: list[str]  # of the image, the tree, and the mask if there is one

    def files(self) -> Iterator[tuple[str, str]]:
        return zip(self.row.paths(masks=len(self.sums) > 2), self.sums, strict=True)

    def is_intact(self, root: Path) -> bool:
        return all(file_digest(root / path) == sha256 for path, sha256 in self.files())


class Task(NamedTuple):
    """Samples of one chunk to write, and the journals that earlier runs left of it."""

    root: Path
    numbers: range
    journals: Sequence[str]


def journals_by_chunk(root: Path) -> dict[int, list[str]]:
    found = defaultdict(list)
    for name in os.listdir(root / WORK):
        if name.endswith(_SUFFIX):
            found[int(name.partition("-")[0])].append(name)
    return found


def tasks_for(root: Path, numbers: range) -> Iterator[Task]:
    journals = journals_by_chunk(root)
    for chunk in range(numbers.start // CHUNK, -(-numbers.stop // CHUNK)):
        part = range(max(numbers.start, chunk * CHUNK), min(numbers.stop, (chunk + 1) * CHUNK))
        yield Task(root, part, journals.get(chunk, ()))


def read_entries(root: Path, journals: Iterable[str]) -> dict[int, Entry]:
    entries = {}
    for name in journals:
        for line in (root / WORK / name).read_bytes().splitlines():
            with suppress(ValueError, TypeError):  # a line cut short by a crash
                number, split, label, labels, sums = orjson.loads(line)
                entries[number] = Entry(Row(format_id(number), split, label, labels), sums)
    return entries


def write_entries(root: Path, chunk: int, entries: Iterable[Entry]) -> None:
    """A crash loses at most a second's entries."""
    flushed = time.monotonic()
    with (root / WORK / f"{chunk}-{uuid.uuid4().hex[:12]}{_SUFFIX}").open("xb") as journal:
        for (sample_id, *row), sums in entries:
            journal.write(orjson.dumps([int(sample_id), *row, sums], option=orjson.OPT_APPEND_NEWLINE))
            if time.monotonic() - flushed > 1:
                journal.flush()
                flushed = time.monotonic()


def write_samples(task: Task, make: Callable[[int], tuple[Row, list[bytes]]]) -> int:
    """Makes those of the task's samples that are not whole on disk, and says how many they were."""
    known = read_entries(task.root, task.journals)
    missing = [
        number for number in task.numbers if not (number in known and known[number].is_intact(task.root))
    ]
    root = os.fspath(task.root)

    def written(number: int) -> Entry:
        row, contents = make(number)
        for path, data in zip(row.paths(masks=len(contents) > 2), contents, strict=True):
            write_file(f"{root}/{path}", data)
        return Entry(row, [digest(data) for data in contents])

    if missing:
        write_entries(task.root, missing[0] // CHUNK, map(written, missing))
    return len(missing)


def write_file(path: str, data: bytes) -> None:
    try:
        descriptor = os.open(path, _TO_WRITE, 0o666)
    except FileNotFoundError:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        descriptor = os.open(path, _TO_WRITE, 0o666)
    try:
        while data:
            data = data[os.write(descriptor, data) :]
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    finally:
        os.close(descriptor)


def clear_journals(root: Path) -> None:
    for names in journals_by_chunk(root).values():
        for name in names:
            (root / WORK / name).unlink()
