"""Puts a complete new dataset in the place of an old one, and removes only what polgen wrote."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from polgen.dataset.checksums import file_digest, read_checksums
from polgen.dataset.index import replace_file
from polgen.dataset.layout import (
    CARD,
    CHECKSUMS,
    LABELS,
    MANIFEST,
    QUESTIONS,
    SAMPLE_FOLDERS,
    SOURCE,
    WORK,
    sample_number,
)
from polgen.dataset.manifest import encode_manifest, read_manifest
from polgen.errors import PolgenError

STAGE = f"{WORK}/new"
_RETIRED = f"{WORK}/retired"  # once this list exists, the exchange is decided, and any later run completes it


def begin_exchange(root: Path) -> None:
    stage = root / STAGE
    old = set(_own_files(root))
    for path, sha256 in _listed(stage):
        if path not in old and os.path.lexists(root / path) and file_digest(root / path) != sha256:
            message = f"the new dataset would replace '{root / path}', which polgen did not write"
            raise PolgenError(message, hint="move that file away")
    retired = sorted(path for path in old if not (stage / path).exists())
    replace_file(root, _RETIRED, "".join(f"{path}\n" for path in retired).encode())


def complete_exchange(root: Path) -> None:
    """Does nothing if none was begun. It may be cut short and run again."""
    stage = root / STAGE
    if not (root / _RETIRED).exists():
        return
    if (stage / MANIFEST).exists():
        unfinished = read_manifest(stage)
        unfinished["complete"] = False
        replace_file(root, MANIFEST, encode_manifest(unfinished))
        folders: set[Path] = set()
        for path in (root / _RETIRED).read_bytes().decode().split("\n")[:-1]:
            (root / path).unlink(missing_ok=True)
            folders.update(Path(path).parents[:-1])
        for folder in sorted(folders, reverse=True):
            with suppress(OSError):  # it holds something else
                (root / folder).rmdir()
        for path, _ in _listed(stage):
            if path != MANIFEST and (stage / path).exists():
                (root / path).parent.mkdir(parents=True, exist_ok=True)
                os.replace(stage / path, root / path)
        with suppress(FileNotFoundError):
            os.replace(stage / CHECKSUMS, root / CHECKSUMS)
        os.replace(stage / MANIFEST, root / MANIFEST)
    (root / _RETIRED).unlink()
    discard_stage(root)


def discard_stage(root: Path) -> None:
    if not (root / _RETIRED).exists():
        shutil.rmtree(root / STAGE, ignore_errors=True)


def _listed(root: Path) -> Iterator[tuple[str, str]]:
    return (line for line in read_checksums(root / CHECKSUMS) if line)


def _own_files(root: Path) -> Iterator[str]:
    manifest = read_manifest(root)
    yield from (MANIFEST, CHECKSUMS)
    yield from (f"{SOURCE}/{name}" for name in manifest["sources"])
    yield from (path for path, _ in _listed(root))
    if (root / QUESTIONS / CHECKSUMS).is_file():
        yield f"{QUESTIONS}/{CHECKSUMS}"
        yield from (f"{QUESTIONS}/{path}" for path, _ in _listed(root / QUESTIONS))
    if manifest["complete"]:
        yield from (CARD, LABELS)
    if not manifest["complete"] or not (root / CHECKSUMS).exists():  # its samples are listed nowhere
        for folder in SAMPLE_FOLDERS:
            for file in (root / folder).glob("*/*/*"):
                path = file.relative_to(root).as_posix()
                if (number := sample_number(path)) is not None and number < manifest["count"]:
                    yield path
