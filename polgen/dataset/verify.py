"""Finds what is missing, altered or astray in a dataset."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from polgen.dataset.checksums import file_digest, read_checksums
from polgen.dataset.layout import CARD, CHECKSUMS, LABELS, MANIFEST, SAMPLE_FOLDERS, SOURCE
from polgen.dataset.reader import DatasetFolder
from polgen.errors import PolgenError

_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}  # left by file managers, and read by no loader


class Damage(NamedTuple):
    path: str
    kind: Literal["missing", "altered", "stray"]

    def __str__(self) -> str:
        return {
            "missing": f"'{self.path}' is missing",
            "altered": f"'{self.path}' is altered or truncated",
            "stray": f"'{self.path}' is a stray among the samples",
        }[self.kind]


def find_damage(
    folder: DatasetFolder, advance: Callable[[int], None] = lambda files: None
) -> Iterator[Damage]:
    """For a finished dataset."""
    root, manifest = folder.root, folder.manifest
    expected = {MANIFEST, CARD, LABELS, *(f"{SOURCE}/{name}" for name in manifest["sources"])}
    listed = set()
    lines_are_whole = True
    for line in read_checksums(root / CHECKSUMS):
        if line is None:
            lines_are_whole = False
            continue
        listed.add(line[0])
        yield from check_file(root, *line)
        advance(1)
    try:
        folder.check_file(MANIFEST)
        samples = {path for row in folder.rows() for path in row.paths(folder.has_masks)}
    except PolgenError:  # it, labels.csv or their sums are damaged, and that is reported
        samples = listed
    if not (root / CHECKSUMS).is_file():
        yield Damage(CHECKSUMS, "missing")
    elif not lines_are_whole or not listed >= expected | samples:
        yield Damage(CHECKSUMS, "altered")
    if samples and lines_are_whole and MANIFEST in listed:
        yield from _strays(root, samples)


def check_file(root: Path, path: str, sha256: str) -> Iterator[Damage]:
    found = file_digest(root / path)
    if found != sha256:
        yield Damage(path, "missing" if found is None else "altered")


def strays(root: Path) -> Iterator[Damage]:
    """For a dataset that has just been finished. The files are counted first, to spare a list of them all."""
    folder = DatasetFolder(root, strict=False)
    if sum(1 for _ in _files_among_samples(root)) > folder.manifest["count"] * (2 + folder.has_masks):
        yield from _strays(root, {path for row in folder.rows() for path in row.paths(folder.has_masks)})


def _strays(root: Path, samples: set[str]) -> list[Damage]:
    return sorted(
        Damage(path, "stray") for path in _files_among_samples(root, samples) if path not in samples
    )


def _files_among_samples(root: Path, expected: Iterable[str] = ()) -> Iterator[str]:
    pending = [top for top in SAMPLE_FOLDERS if (root / top).is_dir()]
    while pending:
        folder = pending.pop()
        is_bare = True
        with os.scandir(root / folder) as entries:
            for entry in entries:
                is_bare = is_bare and entry.name in _LITTER
                if entry.is_dir(follow_symlinks=False):
                    pending.append(f"{folder}/{entry.name}")
                elif entry.name not in _LITTER:
                    yield f"{folder}/{entry.name}"
        if is_bare and not any(path.startswith(f"{folder}/") for path in expected):
            yield f"{folder}/"  # a loader would take it for a class
