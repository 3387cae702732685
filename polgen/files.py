"""Writes a file or a folder whole or not at all, and names the file when that fails."""

from __future__ import annotations

import errno
import io
import json
import os
import shutil
import stat
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, Self

from polgen.errors import PolgenError, file_errors
from polgen.locks import WORK, Locks

Notice = tuple[str, str]  # the name and text of a file which says that its folder is unfinished
_NOTICE = ("polgen-unfinished.txt", "polgen has not put all these files in place. Run its command again.\n")


def write_file(path: Path, data: bytes) -> None:
    """For a file that the user named. A link is followed, and a pipe or a device is written to as it is."""
    with file_errors("write", path):
        place: Path | int | None = _stream_at(path)
        if place is None:
            real = Path(os.path.realpath(path))
            if real.exists() and not os.access(real, os.W_OK):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
            try:
                with replacing(real, real.with_name(f".polgen-{os.urandom(6).hex()}.tmp"), path) as file:
                    file.write(data)
                return
            except OSError as error:  # a file may be writable where its folder is not, or be a mount point
                if error.errno not in (errno.EACCES, errno.EPERM, errno.EBUSY):
                    raise
        with open(place or path, "wb", closefd=not isinstance(place, int)) as file:
            file.write(data)


def _stream_at(path: Path) -> Path | int | None:
    """What to open, if renaming a file over this path would not reach whoever reads it."""
    try:
        found = path.stat()
    except FileNotFoundError:
        return None
    for descriptor in (1, 2):
        with suppress(OSError):
            if found.st_ino and os.path.samestat(found, os.fstat(descriptor)):
                return descriptor
    return None if stat.S_ISREG(found.st_mode) and not path.parent.match("/dev/fd") else path


class _Draft(io.FileIO):
    shown: Path

    def write(self, data: Any) -> int:
        with file_errors("write", self.shown):
            return super().write(data)


@contextmanager
def replacing(path: Path, draft: Path, shown: Path | None = None) -> Iterator[BinaryIO]:
    """Opens `draft`, which takes the place and permissions of `path` if the block ends well."""
    with file_errors("write", shown or path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            raw = _Draft(draft, "w")
            raw.shown = shown or path
            with io.BufferedWriter(raw, 2**16) as file:
                _copy_permissions(path, draft)
                yield file
            os.replace(draft, path)
        finally:
            with suppress(OSError):
                draft.unlink()


def _copy_permissions(old: Path | str, new: Path | str) -> None:
    with suppress(OSError):  # there is no old file, or the file system keeps none
        before, now = os.stat(old), os.stat(new)
        if before.st_mode != now.st_mode:
            os.chmod(new, stat.S_IMODE(before.st_mode))
        if (before.st_uid, before.st_gid) != (now.st_uid, now.st_gid):
            os.chown(new, before.st_uid if os.geteuid() == 0 else -1, before.st_gid)


@contextmanager
def staged_folder(root: Path, overwrite: bool) -> Iterator[Stage]:
    """A stage for a folder that the user named, once no other run is writing there.

    A folder that is not there yet is made beside its place, and so appears by one rename.
    """
    absent = [one for one in (root, *root.parents) if not os.path.lexists(one)]
    if not os.path.isdir(nearest := absent[-1].parent if absent else root):
        raise PolgenError(f"'{nearest}' is not a folder")
    beside = root.parent / f"{WORK}-{zlib.crc32(os.fsencode(root.name)):08x}"
    with file_errors("write", root), ExitStack() as stack:
        stack.callback(remove_empty, [beside, *absent[1:]])
        with suppress(FileNotFoundError):
            root.stat()  # a name that is too long is refused before the work is done
        for home in (beside, root):
            if root.exists() == (home is root):  # asked twice: the run that this one waited for may make it
                locks = stack.enter_context(closing(Locks(home, required=False)))
                stack.enter_context(locks.guard())
                stack.callback(locks.remove_if_idle)
                stage = stack.enter_context(Stage(root, home))
        if root.exists() and set(os.listdir(root)) - {WORK} and not (overwrite or stage.follows_killed_run):
            hint = "choose another folder, or give --overwrite, which replaces only what polgen wrote"
            raise PolgenError(f"'{root}' is not empty", hint=hint)
        yield stage


class Stage:
    """`path` is an empty folder, whose files `commit` moves to `root`. The caller holds the folder's lock."""

    def __init__(self, root: Path, home: Path | None = None) -> None:
        self.root = root
        self._home = home or root
        self.path = self._home / WORK / "new"

    def __enter__(self) -> Self:
        self.follows_killed_run = recover(self._home)
        self.path.mkdir()
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        try:
            if isinstance(error, OSError) and (path := self._failed_file(error)):
                with file_errors("write", path):
                    raise OSError(error.errno, error.strerror or str(error))
        finally:
            if not is_half_replaced(self._home):
                recover(self._home)

    def _failed_file(self, error: OSError) -> Path | None:
        """A staged file, under the name that it was to have. A failed write carries no name, but leaves a size."""
        path = Path(error.filename2 or error.filename or self.path)
        if error.errno == errno.EFBIG and not error.filename:
            path = max(self.path.rglob("*"), key=lambda one: one.is_file() * one.stat().st_size, default=path)
        absolute, stage = Path(os.path.abspath(path)), os.path.abspath(self.path)
        return self.root / absolute.relative_to(stage) if absolute.is_relative_to(stage) else None

    def check(self, old: Iterable[str], through_links: bool = False) -> set[str]:
        """Refuses to put a staged file in the place of any but `old`. Gives those that none replaces."""
        root, own = self.root, set(old)
        if not through_links:  # what lies behind one may be anyone's, such as a dataset's own pictures
            links = tuple(f"{folder}/" for folder in _folders_of(own) if (root / folder).is_symlink())
            own = {path for path in own if not path.startswith(links)}
        for path, is_folder in _walk(self.path):
            target = f"{root}/{path}"
            if is_folder and os.path.islink(target) and not through_links:
                hint = "remove the link, or choose another folder"
                raise PolgenError(f"'{target}' is a link, and polgen would write through it", hint=hint)
            if os.path.lexists(target) and not (is_folder if os.path.isdir(target) else path in own):
                hint = "move it away, or choose another folder"
                raise PolgenError(f"this would replace '{target}', which polgen did not write", hint=hint)
            if path in own and not is_folder:
                own.remove(path)
                _copy_permissions(target, f"{self.path}/{path}")
        return own

    def commit(
        self, old: Iterable[str], last: Sequence[str], notice: Notice = _NOTICE, through_links: bool = False
    ) -> None:
        """Puts the staged files in the place of `old`, which polgen wrote, and touches no other file.

        Every old file leaves before a new one comes. Those in `last`, which say that the folder is whole, leave
        first and come last, and meanwhile the folder has `notice`. A failure is undone, and what a killed
        run began is completed by the next.
        """
        root = self.root
        if self._home != root:
            os.rename(self.path, root)
            return
        retired = sorted(self.check(old, through_links))
        noticed = root / notice[0]
        before = noticed.read_bytes() if noticed.is_file() else None
        moved: list[tuple[str, str]] = []
        try:
            plan_replacement(root, retired, last, notice)
            _carry_out(root, moved)
        except BaseException:
            if is_half_replaced(root):
                for source, target in reversed(moved):
                    if not os.path.lexists(source):
                        os.makedirs(os.path.dirname(source), exist_ok=True)
                        os.replace(target, source)
                _put(root, notice[0], before)
                _plan_file(root).unlink()
            raise


def plan_replacement(root: Path, retired: list[str], last: Sequence[str], notice: Notice) -> None:
    """From here on `recover` completes it. `retired` are the old files that have no new one of their name."""
    with replacing(_plan_file(root), root / WORK / "draft") as file:
        file.write(json.dumps([retired, last, notice]).encode())


def is_half_replaced(root: Path) -> bool:
    return os.path.exists(_plan_file(root))


def recover(root: Path) -> bool:
    """Completes the replacement that a killed run began, says if there was one, and clears what else it left."""
    if begun := is_half_replaced(root):
        _carry_out(root, [])
    for name in ("new", "old", "export", "new-questions"):  # the last two are release 1's
        shutil.rmtree(root / WORK / name, ignore_errors=True)
    (root / WORK / "draft").unlink(missing_ok=True)
    return begun


def remove_empty(folders: Iterable[Path]) -> None:
    """Those that are empty, or hold only others of these."""
    for folder in sorted(folders, key=lambda folder: -len(folder.parts)):
        with suppress(OSError):
            folder.rmdir()


def _plan_file(root: Path) -> Path:
    return root / WORK / "replacement.json"


def _carry_out(root: Path, moved: list[tuple[str, str]]) -> None:
    """It may be cut short and run again: while a file is still staged, the one in its place is the old one."""
    new, old = root / WORK / "new", root / WORK / "old"
    retired, last, (notice, text) = json.loads(_plan_file(root).read_bytes())
    if any(os.path.isabs(path) or ".." in path.split("/") for path in (*retired, notice)):
        raise PolgenError(f"'{_plan_file(root)}' names a file outside '{root}'", hint="remove it")

    def move(source: str, target: str) -> None:
        moved.append((source, target))
        os.replace(source, target)

    def order(path: str) -> int:
        return int(last.index(path)) if path in last else -1

    if staged := [path for path, is_folder in _walk(new) if not is_folder]:
        old.mkdir(exist_ok=True)
        _put(root, notice, text.encode())
        for number, path in enumerate(sorted(staged + retired, key=order, reverse=True)):
            if path != notice and os.path.lexists(source := f"{root}/{path}") and not os.path.isdir(source):
                move(source, f"{old}/{number}")
        remove_empty(root / folder for folder in _folders_of(retired) if not (new / folder).is_dir())
        for path in sorted((path for path, _ in _walk(new, root)), key=order):
            move(f"{new}/{path}", f"{root}/{path}")
    if notice not in last:
        _put(root, notice, None)
    _plan_file(root).unlink()


def _put(root: Path, path: str, data: bytes | None) -> None:
    if data is None:
        (root / path).unlink(missing_ok=True)
    else:
        with replacing(root / path, root / WORK / "draft") as file:
            file.write(data)


def _walk(top: Path, target: Path | None = None, prefix: str = "") -> Iterator[tuple[str, bool]]:
    """Each path below, and whether it is a folder. With `target`, just those to rename to merge the two."""
    with suppress(FileNotFoundError), os.scandir(top / prefix) as entries:
        for entry in entries:
            path, is_folder = prefix + entry.name, entry.is_dir(follow_symlinks=False)
            enters = is_folder and (target is None or (target / path).is_dir())
            if not (enters and target):
                yield path, is_folder
            if enters:
                yield from _walk(top, target, f"{path}/")


def _folders_of(paths: Iterable[str]) -> set[str]:
    parents = {path.rpartition("/")[0] for path in paths} - {""}
    return parents and parents | _folders_of(parents)
