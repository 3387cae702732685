"""Sources, spans and diagnostics: everything that polgen says about a fault, and how it is printed."""

from __future__ import annotations

import difflib
import json
import os
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, Literal, NamedTuple

MAX_FILE_MEGABYTES = 1024
MAX_RECORD_MEGABYTES = 64  # dataset.json and the like
MAX_YAML_MEGABYTES = 2

_PLAIN_SPACES = str.maketrans("\u00a0\u2007\u202f", "   ")
_EXCERPT_WIDTH = 120


@dataclass(frozen=True, eq=False)
class Source:
    """A text and the name that messages call it by. `host` is where it stands in another file."""

    name: str
    text: str = field(repr=False)
    host: Span | None = None

    @classmethod
    def read(cls, path: Path, megabytes: int = MAX_FILE_MEGABYTES) -> Source:
        return cls.decode(str(path), read_file(path, megabytes))

    @classmethod
    def decode(cls, name: str, data: bytes) -> Source:
        """Reads UTF-8 or UTF-16, and evens out what editors differ in."""
        encoding = json.detect_encoding(data)
        try:
            return cls(name, clean_text(data.decode(encoding)))
        except UnicodeDecodeError as error:
            start = len(clean_text(error.object[: error.start].decode(error.encoding, "replace")))
            span = Span(cls(name, clean_text(data.decode(encoding, "replace"))), start, start + 1)
            message = f"byte 0x{error.object[error.start]:02X} is not valid {error.encoding.upper()}"
            hint = "the file's encoding may be Windows-1252: save it as UTF-8"
            raise PolgenError(Diagnostic("encoding", message, span, hint)) from None

    @property
    def whole(self) -> Span:
        return Span(self, 0, len(self.text))

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    def line(self, number: int) -> Span:
        """The span of a whole line, counted from 1. Past the end, that of the last."""
        start = self.line_starts[min(number, len(self.line_starts)) - 1]
        end = self.text.find("\n", start)
        return Span(self, start, len(self.text) if end < 0 else end)


def clean_text(text: str) -> str:
    """Gives one spelling to line ends, accents and spaces that look alike."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text).translate(_PLAIN_SPACES)


class Span(NamedTuple):
    """Characters `start` to `end` of a source."""

    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int:
        return bisect_right(self.source.line_starts, self.start)

    @property
    def column(self) -> int:
        return self.start - self.source.line_starts[self.line - 1] + 1

    @property
    def place(self) -> str:
        span = self.in_file()
        return f"{span.source.name}:{span.line}:{span.column}"

    def to(self, last: Span) -> Span:
        return Span(self.source, self.start, last.end)

    def brief(self, width: int = 60) -> str:
        """The text on one line, cut to fit a message."""
        text = " ".join(self.text.split())
        return text if len(text) <= width else text[: width - 3] + "..."

    def in_file(self) -> Span:
        """The same place in the file that the user wrote, for a source that is part of another."""
        host = self.source.host
        if host is None:
            return self
        offset = host.text.find(self.source.text)
        if offset < 0:
            return host
        return Span(host.source, host.start + offset + self.start, host.start + offset + self.end)


@dataclass(frozen=True)
class Diagnostic:
    """One error or warning. `code` names its kind, for editors and tests."""

    code: str
    message: str
    span: Span | None = None
    hint: str | None = None
    notes: tuple[str, ...] = ()
    severity: Literal["error", "warning"] = "error"

    def noting(self, *notes: str) -> Diagnostic:
        return replace(self, notes=self.notes + notes)

    def as_warning(self) -> Diagnostic:
        return replace(self, severity="warning")

    def to_json(self) -> dict[str, Any]:
        span = self.span and self.span.in_file()
        end = span and Span(span.source, span.end, span.end)
        return {
            "file": span and span.source.name,
            "line": span and span.line,
            "column": span and span.column,
            "end_line": end and end.line,
            "end_column": end and end.column,
            "severity": self.severity,
            "code": self.code,
            "message": self.message,
            "notes": list(self.notes),
            "hint": self.hint,
        }

    def __str__(self) -> str:
        lines = [f"{self.severity}: {self.message}"]
        margin = " "
        if self.span:
            span = self.span.in_file()
            number = f"{span.line:>4}"
            margin = " " * len(number)
            text, carets = _excerpt(span)
            lines = [f"{span.place}: {lines[0]}", f"{number} | {text}".rstrip(), f"{margin} | {carets}"]
        lines += [f"{margin} = note: {note}" for note in self.notes]
        if self.hint:
            lines.append(f"{margin} = hint: {self.hint}")
        return "\n".join(printable(line) for line in lines)


Warn = Callable[[Diagnostic], object]


class PolgenError(Exception):
    """A fault in the user's files or arguments. `diagnostics` says what and where."""

    def __init__(self, *faults: Diagnostic | str, hint: str | None = None) -> None:
        self.diagnostics = tuple(
            Diagnostic("error", fault, hint=hint) if isinstance(fault, str) else fault for fault in faults
        )
        super().__init__(*self.diagnostics)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))

    def noting(self, *notes: str) -> PolgenError:
        return PolgenError(*(diagnostic.noting(*notes) for diagnostic in self.diagnostics))


class OptionError(PolgenError, ValueError):
    """A wrong call. Each {} in the message is one of `options`, which are keywords in Python and flags in a shell."""

    def __init__(self, message: str | Diagnostic, *options: str) -> None:
        super().__init__(str(message).format(*map(repr, options)) if options else message)
        flags = (f"-{name}" if len(name) == 1 else f"--{name.replace('_', '-')}" for name in options)
        self.with_flags = str(message).format(*flags) if options else self.diagnostics[0].message


class FileError(PolgenError, OSError):
    """The system refused a file. A caller may catch it as either of the two."""

    def noting(self, *notes: str) -> PolgenError:
        self.args = self.diagnostics = super().noting(*notes).diagnostics
        return self


@contextmanager
def file_errors(verb: str, path: object = None, otherwise: object = None) -> Iterator[None]:
    """Turns an OSError into "cannot VERB 'PATH': why". With no path: the error's own, or `otherwise`."""
    try:
        yield
    except (PolgenError, BrokenPipeError):
        raise
    except OSError as error:
        name = path or error.filename2 or error.filename or otherwise
        what = f"'{name}'" if name else "a file"
        named = FileError(f"cannot {verb} {what}: {error.strerror or error}")
        named.errno, named.strerror, named.filename = error.errno, error.strerror, name and str(name)
        raise named from None


def read_file(path: Path, megabytes: int = MAX_FILE_MEGABYTES) -> bytes:
    """For a file that is read whole, and that no checksum vouches for."""
    most = megabytes * 2**20
    with file_errors("read", path), path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size  # 0 for a pipe
        data = b"" if size > most else file.read() if size else file.read(most + 1)
    if max(size, len(data)) > most:
        raise PolgenError(f"'{path}' is larger than {megabytes:,} MB, which is the limit for such a file")
    return data


class WrongType(PolgenError, TypeError):
    pass


class WrongValue(PolgenError, ValueError):
    pass


def in_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Each once, by file and then by place."""
    files: dict[str, int] = {}

    def position(diagnostic: Diagnostic) -> tuple[int, int]:
        span = diagnostic.span and diagnostic.span.in_file()
        return (files.setdefault(span.source.name, len(files)), span.start) if span else (-1, 0)

    return sorted(dict.fromkeys(diagnostics), key=position)


def did_you_mean(word: str, known: Iterable[str]) -> str | None:
    """A hint that names the nearest known word, if one is near."""
    by_lower = {name.lower(): name for name in islice(known, 2000) if name != word and len(name) < 100}
    lower = word.lower()[:100]
    near = difflib.get_close_matches(lower, by_lower, n=1, cutoff=0.66)
    near = [name for name in by_lower if sorted(name) == sorted(lower)] or near  # letters swapped, or case
    return f"did you mean '{by_lower[near[0]]}'?" if near else None


def listing(names: Iterable[str], last: str = "and", most: int = 12) -> str:
    """Names in quotes, as a sentence would give them: 'a', 'b' and 'c'."""
    quoted = [f"'{name}'" for name in names]
    if len(quoted) > most:
        quoted[most - 1 :] = [f"{len(quoted) - most + 1} more"]
    return f"{', '.join(quoted[:-1])} {last} {quoted[-1]}" if len(quoted) > 1 else "".join(quoted)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def printable(text: str) -> str:
    """Keeps control characters in users' text from acting on the terminal."""
    return "".join("\ufffd" if unicodedata.category(char) in ("Cc", "Cs") else char for char in text)


def _excerpt(span: Span) -> tuple[str, str]:
    """The span's first line, cut round the span if long, and the carets to print under it."""
    line = span.source.line(span.line).text
    start = span.column - 1
    end = min(len(line), start + span.end - span.start, start + _EXCERPT_WIDTH)
    before, marked, after = line[:start], line[start:end], line[end:]
    if len(before) > _EXCERPT_WIDTH:
        before = "..." + before[-_EXCERPT_WIDTH // 2 :]
    if len(after) > _EXCERPT_WIDTH:
        after = after[: _EXCERPT_WIDTH // 2] + "..."
    before, marked, after = (part.replace("\t", "    ") for part in (before, marked, after))
    return before + marked + after, " " * display_width(before) + "^" * max(1, display_width(marked))


def display_width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)
