"""The little of C that XPM and XBM files are written in."""

from __future__ import annotations

import re
from collections.abc import Iterator

_COMMENT = rb"/\*.*?(?:\*/|\Z)|//[^\r\n]*+"
_LITERAL_STRINGS = re.compile(_COMMENT + rb'|"([^"\r\n]*+)"?', re.DOTALL)
_ESCAPED_STRINGS = re.compile(_COMMENT + rb'|"((?:[^"\\\r\n]++|\\.)*+)"?', re.DOTALL)
_ESCAPE = re.compile(rb"\\([0-3][0-7]{2}|\r\n|.)", re.DOTALL)
_ESCAPED = {b"t": b"\t", b"\n": b"", b"\r\n": b""}


def strings(source: bytes, *, escapes: bool = False) -> Iterator[bytes]:
    """The strings outside comments, one at a time. One that the end of the file cuts is left out."""
    for match in (_ESCAPED_STRINGS if escapes else _LITERAL_STRINGS).finditer(source):
        if match[1] is not None and match.end(1) < len(source):
            yield _ESCAPE.sub(_unescaped, match[1]) if escapes else match[1]


def _unescaped(match: re.Match[bytes]) -> bytes:
    return bytes([int(match[1], 8)]) if len(match[1]) == 3 else _ESCAPED.get(match[1], match[1])


def without_comments(source: bytes) -> bytes:
    """For source that has no strings."""
    return re.sub(_COMMENT, b" ", source, flags=re.DOTALL)


def defined_number(source: bytes, suffix: bytes) -> int | None:
    """The N of `#define name_SUFFIX N`."""
    match = re.search(rb"#[ \t]*+define[ \t]++\S{0,255}?%b[ \t]++(\d{1,18})\b" % suffix, source)
    return int(match[1]) if match else None
