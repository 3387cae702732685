"""Reads XPM, the X pixmap, in its three versions.

Each version comes down to the same lines: a header, one line for each colour, one for each row.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

import numpy as np

from polgen.pixmaps.c_source import defined_number, strings
from polgen.pixmaps.faults import PixmapError, check_size, ends_early, quoted
from polgen.pixmaps.pixmap import Pixels, blank
from polgen.pixmaps.x11_colors import RGBA, parse_x11_color

_XPM2 = re.compile(rb"\s*+![ \t]*+XPM2")
_XPM_IN_C = re.compile(rb"/\*\s*+XPM|\bchar\s*+(?:const\s*+)?\*")
_HEADER = re.compile(rb"\s*+(\d{1,18})\s++(\d{1,18})\s++(\d{1,18})\s++(\d{1,18})(?!\S)")
_VISUALS = (b"c", b"g", b"g4", b"m")  # colour, grey, four greys, monochrome: the best comes first
_SYMBOL = b"s"


def is_xpm(data: bytes) -> bool:
    return bool(_XPM2.match(data) or (_XPM_IN_C.search(data) and (b'"' in data or b"XPM" in data)))


def read_xpm(data: bytes) -> Pixels:
    if _XPM2.match(data):
        return _read_lines(_xpm2_lines(data))
    if defined_number(data[: data.find(b"{")], b"_format") == 1:
        return _read_lines(_xpm1_lines(data))
    try:
        return _read_lines(strings(data))
    except PixmapError as error:
        if b"\\" not in data:
            raise
        cause = str(error)
    # To X11 a backslash is a pixel like any other, but a file meant for a C compiler escapes with it.
    try:
        return _read_lines(strings(data, escapes=True))
    except PixmapError:
        raise PixmapError(cause) from None


def _xpm2_lines(data: bytes) -> Iterator[bytes]:
    """`!` starts a comment, but after the header it may also be a pixel."""
    in_preamble = True
    for match in re.finditer(rb"[^\r\n]++", data):
        line = match[0]
        in_preamble = in_preamble and line.strip()[:1] in (b"!", b"")
        if not in_preamble and line not in (b"! colors", b"! pixels"):
            yield line


def _xpm1_lines(data: bytes) -> Iterator[bytes]:
    header = [defined_number(data, name) for name in (b"_width", b"_height", b"_ncolors")]
    colors, pixels = (re.search(rb"_%b\s*+\[" % name, data) for name in (b"colors", b"pixels"))
    if None in header or not colors or not pixels:
        raise PixmapError("the XPM1 file lacks its width, height, ncolors, colors or pixels")
    yield " ".join(map(str, [*header, defined_number(data, b"_chars_per_pixel") or 1])).encode()
    pairs = strings(data[colors.end() : pixels.start()])
    for code, color in islice(zip(pairs, pairs, strict=False), header[2]):
        yield code + b" c " + color
    yield from strings(data[pixels.end() :])


def _read_lines(lines: Iterator[bytes]) -> Pixels:
    first = next(lines, None)
    if first is None:
        raise PixmapError("the XPM file ends before its header")
    header = _HEADER.match(first)
    if not header:
        raise PixmapError(
            f"the XPM header should be width, height, colours and characters per pixel, not {quoted(first)}"
        )
    width, height, color_count, code_length = map(int, header.groups())
    check_size(width, height)
    if not color_count or not code_length:
        raise PixmapError(f"the XPM header {quoted(first)} allows no colours")
    palette = _read_palette(lines, color_count, code_length)
    return _read_rows(lines, palette, width, height, code_length)


def _read_palette(lines: Iterator[bytes], count: int, code_length: int) -> dict[bytes, RGBA]:
    palette = {}
    for number in range(1, count + 1):
        line = next(lines, None)
        if line is None:
            raise PixmapError(f"the file ends in colour {number} of {count}")
        name = _color_name(line[code_length:].split())
        if not name:
            raise PixmapError(f"colour {number} of {count} should read like 'x c red', not {quoted(line)}")
        color = parse_x11_color(name.decode("latin-1"))
        if color is None:
            raise PixmapError(f"colour {number} of {count}, {quoted(name)}, is not an X11 colour")
        palette[line[:code_length]] = color
    return palette


def _color_name(words: list[bytes]) -> bytes | None:
    """The colour for the best visual in, say, `s sky m white c light blue`."""
    values: dict[bytes, list[bytes]] = {}
    value: list[bytes] | None = None
    for word in words:
        if (word in _VISUALS or word == _SYMBOL) and value != []:
            value = values[word] = []
        elif value is None:
            return None
        else:
            value.append(word)
    for visual in _VISUALS:
        if values.get(visual):
            return b" ".join(values[visual])
    return b"None" if b"".join(values.get(_SYMBOL, ())).lower() == b"none" else None


def _read_rows(
    lines: Iterator[bytes], palette: dict[bytes, RGBA], width: int, height: int, code_length: int
) -> Pixels:
    """As in X11, whatever follows the last pixel of a row, or the last row, is passed over."""
    codes = np.frombuffer(b"".join(palette), {1: "u1", 2: "u2"}.get(code_length, f"S{code_length}"))
    order = codes.argsort()
    codes, colors = codes[order], np.array(list(palette.values()), np.uint8)[order]
    rgba = blank(width, height)
    for number in range(height):
        line = next(lines, None)
        if line is None:
            raise ends_early(number, height)
        if len(line) < width * code_length:
            raise PixmapError(f"row {number + 1} has {len(line) // code_length} of its {width} pixels")
        row = np.frombuffer(line, codes.dtype, width)
        places = codes.searchsorted(row).clip(max=len(codes) - 1)
        if (unknown := codes[places] != row).any():
            start = int(unknown.argmax()) * code_length
            code = line[start : start + code_length]
            raise PixmapError(f"row {number + 1} has the pixel {quoted(code)}, which has no colour")
        rgba[number] = colors.take(places, axis=0)
    return rgba
