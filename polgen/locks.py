"""Keeps two runs off the same folder, or the same samples in it.

The system frees these locks however their holder ends. Byte N + 1 of the lock file is sample N. Byte 0 is the
guard, which a run waits for, and holds while it sets a folder up or finishes it.
"""

from __future__ import annotations

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from polgen.errors import PolgenError

WORK = ".polgen"  # in a folder, only while polgen has unfinished work there
EVERY_SAMPLE = range(2**31 - 2)
_GUARD = range(-1, 0)
_NAME = "lock"


@contextmanager
def exclusive(root: Path) -> Iterator[None]:
    """Claims a whole dataset, and refuses one that another run is writing."""
    with closing(Locks(root)) as locks:
        with locks.guard():
            if not locks.claim(EVERY_SAMPLE):
                raise PolgenError(f"another run of polgen is writing '{root}'", hint="wait for it to end")
        try:
            yield
        finally:
            with locks.guard():
                locks.release(EVERY_SAMPLE)
                locks.remove_if_idle()


class Locks:
    """Unless they are `required`, a file system that has no locks grants them all."""

    def __init__(self, root: Path, *, required: bool = True) -> None:
        self._required = required
        self._path = root / WORK / _NAME
        self._descriptor: int | None = None

    @contextmanager
    def guard(self) -> Iterator[None]:
        while not self._take_guard():
            time.sleep(0.02)
        try:
            yield
        finally:
            self.release(_GUARD)

    def claim(self, numbers: range) -> bool:
        return not numbers or self._set(numbers, held=True)

    def release(self, numbers: range) -> None:
        if numbers and self._descriptor is not None:
            self._set(numbers, held=False)

    def is_alone(self) -> bool:
        """Whether no other run is at work. For use under the guard, with no samples claimed."""
        alone = self.claim(EVERY_SAMPLE)
        if alone:
            self.release(EVERY_SAMPLE)
        return alone

    def remove_if_idle(self) -> None:
        """Takes the work folder away if it holds only the lock. For use as `is_alone` is."""
        if os.listdir(self._path.parent) == [_NAME] and self.is_alone():
            if sys.platform == "win32":
                self.close()
            with suppress(OSError):
                self._path.unlink()
                self.close()
                self._path.parent.rmdir()

    def close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None

    def _take_guard(self) -> bool:
        try:
            if self._descriptor is None:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._descriptor = os.open(self._path, os.O_RDWR | os.O_CREAT, 0o666)
            if not self.claim(_GUARD):
                return False
            if os.path.samestat(os.fstat(self._descriptor), os.stat(self._path)):
                return True
        except FileNotFoundError:
            pass
        self.close()  # a run that finished meanwhile took the file away
        return False

    def _set(self, numbers: range, *, held: bool) -> bool:
        assert self._descriptor is not None
        try:
            if sys.platform == "win32":
                import msvcrt

                os.lseek(self._descriptor, numbers.start + 1, os.SEEK_SET)
                msvcrt.locking(self._descriptor, msvcrt.LK_NBLCK if held else msvcrt.LK_UNLCK, len(numbers))
            else:
                import fcntl

                how = fcntl.LOCK_EX | fcntl.LOCK_NB if held else fcntl.LOCK_UN
                fcntl.lockf(self._descriptor, how, len(numbers), numbers.start + 1)
        except OSError as error:
            if error.errno in (errno.EACCES, errno.EAGAIN):
                return False
            if self._required:
                why = f"{error.strerror} (polgen needs file locks)"
                raise OSError(error.errno, why, str(self._path)) from None
        return True
