"""Makes an export appear whole or not at all, and removes only what an earlier export wrote."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

from polgen.dataset.checksums import checksum_line, file_digest, read_checksums
from polgen.dataset.layout import QUESTIONS, SAMPLE_FOLDERS, SOURCE, WORK
from polgen.dataset.locks import Locks
from polgen.dataset.reader import enclosing_dataset
from polgen.errors import PolgenError

SUMS = "polgen-export.sha256"

# PyTorch Geometric would go on reading its cache of the old graphs, and never look at the new.
_CACHES = {
    "polgen/raw/polgen_A.txt": [
        f"polgen/processed/{name}.pt" for name in ("data", "pre_filter", "pre_transform")
    ]
}


@contextmanager
def staged(out: Path, overwrite: bool) -> Iterator[Path]:
    """Gives an empty folder, whose files move to `out` if the block ends well."""
    _check_place(out)
    absent = [folder for folder in (out, *out.parents) if not os.path.lexists(folder)]
    work = out / WORK / "export"
    try:
        with closing(Locks(out)) as locks, locks.gate():
            try:
                if not overwrite and set(os.listdir(out)) - {WORK}:
                    hint = "choose another folder, or give --overwrite, which replaces only an earlier export"
                    raise PolgenError(f"'{out}' is not empty", hint=hint)
                shutil.rmtree(work, ignore_errors=True)  # left by a run that was killed
                (work / "new").mkdir(parents=True)
                yield work / "new"
                _exchange(out, work / "new", work / "old")
            finally:
                shutil.rmtree(work, ignore_errors=True)
                locks.remove_if_idle()
    except BaseException:
        _remove_if_empty(absent)
        raise


def _check_place(out: Path) -> None:
    if os.path.lexists(out) and not out.is_dir():
        raise PolgenError(f"'{out}' is not a folder", hint="--out names the folder to write the export in")
    real = Path(os.path.realpath(out))
    for place in (real, Path(os.path.abspath(out))):  # a dataset's images/ may itself be a link
        if dataset := enclosing_dataset(place):
            top = place.relative_to(dataset).parts[:1]
            if not top or top[0].lower() in (*SAMPLE_FOLDERS, SOURCE, QUESTIONS, WORK):
                message = f"an export in '{out}' would lie among the dataset's own files"
                raise PolgenError(message, hint=f"choose another folder, such as '{dataset / 'exports'}'")


def _exchange(out: Path, new: Path, old: Path) -> None:
    files = sorted(path.relative_to(new).as_posix() for path in new.rglob("*") if path.is_file())
    earlier = {line[0] for line in read_checksums(out / SUMS) if line} - {SUMS}
    earlier.update(*(_CACHES[path] for path in _CACHES if path in earlier or path in files))

    @cache
    def is_linked(folder: Path) -> bool:
        """What lies behind a link may be anyone's, such as the dataset's own pictures."""
        return folder != out and (folder.is_symlink() or is_linked(folder.parent))

    with (new / SUMS).open("wb") as sums:
        for path in files:
            if is_linked((out / path).parent):
                message = f"the export would write '{out / path}' through a link"
                raise PolgenError(message, hint="remove the link, or choose another folder")
            if path not in earlier and os.path.lexists(out / path):
                message = f"the export would replace '{out / path}', which no export wrote"
                raise PolgenError(message, hint="move it away, or choose another folder")
            sums.write(checksum_line(path, file_digest(new / path) or ""))
    # The old list leaves last and the new comes first, so that even a killed run leaves no file unlisted.
    retired = [
        path
        for path in (*sorted(earlier), SUMS)
        if (out / path).is_file() and not is_linked((out / path).parent)
    ]
    try:
        _move_all([(out, old, retired), (new, out, [SUMS, *files])])
    finally:
        folders = {folder for path in (*retired, *files) for folder in Path(path).parents[:-1]}
        _remove_if_empty([out / folder for folder in sorted(folders, reverse=True)])


def _move_all(moves: list[tuple[Path, Path, list[str]]]) -> None:
    """If one fails, or is interrupted, the others are taken back."""
    begun: list[tuple[Path, Path, str]] = []
    try:
        for source, target, paths in moves:
            for path in paths:
                (target / path).parent.mkdir(parents=True, exist_ok=True)
                begun.append((source, target, path))
                os.replace(source / path, target / path)
    except BaseException:
        for source, target, path in reversed(begun):
            if not os.path.lexists(source / path):
                os.replace(target / path, source / path)
        raise


def _remove_if_empty(folders: list[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()
