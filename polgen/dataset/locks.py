"""Keeps two runs off the same samples. The system frees these locks however their holder ends.

Byte 0 of the lock file is the gate, held while a dataset is set up or finished. Byte N + 1 is sample N.
"""

from __future__ import annotations

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from polgen.dataset.layout import WORK

EVERY_SAMPLE = range(2**31 - 2)
_GATE = range(-1, 0)
_NAME = "lock"


class Locks:
    def __init__(self, root: Path) -> None:
        self._path = root / WORK / _NAME
        self._descriptor: int | None = None

    @contextmanager
    def gate(self) -> Iterator[None]:
        while not self._enter_gate():
            time.sleep(0.02)
        try:
            yield
        finally:
            self.release(_GATE)

    def claim(self, numbers: range) -> bool:
        return not numbers or self._set(numbers, held=True)

    def release(self, numbers: range) -> None:
        if numbers and self._descriptor is not None:
            self._set(numbers, held=False)

    def is_alone(self) -> bool:
        """Whether no other run is at work. For use inside the gate, with no samples claimed."""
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

    def _enter_gate(self) -> bool:
        try:
            if self._descriptor is None:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._descriptor = os.open(self._path, os.O_RDWR | os.O_CREAT, 0o666)
            if not self.claim(_GATE):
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
            raise OSError(
                error.errno, f"{error.strerror} (polgen needs file locks)", str(self._path)
            ) from None
        return True
