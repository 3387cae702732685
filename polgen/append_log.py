"""A file of JSON lines that only grows, in which a line is on disk before `append` returns."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from polgen.errors import Diagnostic, PolgenError, Source, Span, read_file

# Of our lines, so that no other file loses its end. A power cut can leave zeros.
_BEGINNINGS = (b'{"format": ', b'{"judge": ', b'{"id": ', b"\0")
_WINDOWS_LOCK_BYTE = 2**31 - 2  # past the end, since a locked byte cannot be read


class LogLine(NamedTuple):
    fields: dict[str, Any]
    span: Span

    def fault(self, message: str, hint: str | None = None) -> PolgenError:
        return PolgenError(Diagnostic("log", message, self.span, hint))

    def has(self, kinds: Mapping[str, Any]) -> bool:
        return all(key in self.fields and isinstance(self.fields[key], kinds[key]) for key in kinds)


def read_lines(path: Path, command: str) -> tuple[list[LogLine], bool]:
    """The whole lines, and whether a torn one follows them. `command` is the one that writes the file."""
    data = read_file(path)
    whole = _whole(data)
    return list(_lines(path, whole, command)), len(whole) < len(data)


class AppendLog:
    """Holds the file's lock. Nothing in the file changes before the first `append`."""

    def __init__(self, path: Path, command: str) -> None:
        self.path = path
        path.parent.mkdir(parents=True, exist_ok=True)
        self._file = path.open("a+b", buffering=0)
        try:
            self._lock(command)
            self._file.seek(0)
            whole = _whole(self._file.read())
            self.lines = list(_lines(path, whole, command))
        except BaseException:
            self.close()
            raise
        self._size = len(whole)
        self._is_open_ended = bool(whole) and not whole.endswith(b"\n")
        if sys.platform != "win32":
            # A new file's name is safe only once its folder is synced.
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    def append(self, fields: Mapping[str, Any]) -> None:
        if not (self.path.exists() and os.path.samestat(os.fstat(self._file.fileno()), self.path.stat())):
            raise OSError(0, "the file was moved or replaced while in use", str(self.path))
        text = "\n" * self._is_open_ended + json.dumps(fields, ensure_ascii=False) + "\n"
        data = rest = text.encode(errors="backslashreplace")
        self._file.truncate(self._size)  # takes off what a crash or a full disk left of a line
        while rest:
            rest = rest[self._file.write(rest) :]
        os.fsync(self._file.fileno())
        self._size += len(data)
        self._is_open_ended = False

    def close(self) -> None:
        self._file.close()

    def _lock(self, command: str) -> None:
        try:
            if sys.platform == "win32":
                import msvcrt

                self._file.seek(_WINDOWS_LOCK_BYTE)
                msvcrt.locking(self._file.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            message = f"another 'polgen {command}' is writing '{self.path}'"
            raise PolgenError(message, hint="stop it, or give this one another --out") from None


def _whole(data: bytes) -> bytes:
    """Less a last line that was begun and not finished."""
    last = data.rpartition(b"\n")[2]
    is_begun = last and any(beginning.startswith(last[: len(beginning)]) for beginning in _BEGINNINGS)
    if not is_begun or json.detect_encoding(data).startswith(("utf-16", "utf-32")):
        return data
    try:
        json.loads(last)
    except (ValueError, RecursionError):
        return data[: -len(last)]
    return data


def _lines(path: Path, data: bytes, command: str) -> Iterator[LogLine]:
    source = Source.decode(str(path), data)
    for number, text in enumerate(source.text.split("\n"), 1):
        if text.strip():
            try:
                fields = json.loads(text)
            except (ValueError, RecursionError):
                fields = None
            if not isinstance(fields, dict):
                message = f"this line is damaged, or the file was not written by 'polgen {command}'"
                raise PolgenError(Diagnostic("log", message, source.line(number)))
            yield LogLine(fields, source.line(number))
