"""Reads Netpbm's PBM, PGM, PPM and PAM, at any depth.

Pillow has no PAM, and decodes text and most depths a sample at a time, in Python.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from polgen.pixmaps.faults import PixmapError, check_size, ends_early, quoted
from polgen.pixmaps.pixmap import Pixels, Pixmap, blank, stencil

_HEADER_NUMBER = re.compile(rb"(?:\s|#[^\r\n]*+)*+(\d{1,18})(?:#[^\r\n]*+)?(?=\s)")
_COMMENT = re.compile(rb"#[^\r\n]*+")
_TEXT_BLOCK = re.compile(rb".{1,500000}+\S*+", re.DOTALL)
_SPACE = b" \t\r\n\v\f"
# Which samples of a pixel give red, green, blue and alpha, by how many it has.
_CHANNEL_ORDER = {1: [0, 0, 0], 2: [0, 0, 0, 1], 3: [0, 1, 2], 4: [0, 1, 2, 3]}


def is_bitmap(data: bytes) -> bool:
    return re.match(rb"P[14][\s#]", data) is not None


def is_pnm(data: bytes) -> bool:
    return re.match(rb"P[2356][\s#]|P7\r?\n", data) is not None


def read_pbm(data: bytes) -> Pixmap:
    (width, height), start = _header(data, 2)
    check_size(width, height)
    if data.startswith(b"P4"):
        packed = _binary_rows(data, start, (width + 7) // 8, height)
        return stencil(np.unpackbits(packed, axis=1, count=width))
    digits = _COMMENT.sub(b"", data[start:]).translate(None, _SPACE)[: width * height]
    if stray := digits.translate(None, b"01"):
        raise PixmapError(f"a PBM file holds only 0 and 1, not {quoted(stray[:1])}")
    return stencil(_rows(digits, 0, width, height) & np.uint8(1))


def read_pnm(data: bytes) -> Pixels:
    kind = data[:2]
    if kind == b"P7":
        (width, height, channels, white), start = _pam_header(data)
    else:
        (width, height, white), start = _header(data, 3)
        channels = 3 if kind in (b"P3", b"P6") else 1
    check_size(width, height)
    if not 0 < white < 65536:
        raise PixmapError(f"the header's greatest level is {white}, which is not within 1..65535")
    if kind in (b"P2", b"P3"):
        rows = _text_rows(data, start, width * channels, height)
    elif white > 255:
        rows = iter(_binary_rows(data, start, 2 * width * channels, height).view(">u2"))
    else:
        rows = iter(_binary_rows(data, start, width * channels, height))

    levels = ((np.arange(white + 1) * 255 + white // 2) // white).astype(np.uint8)
    order = _CHANNEL_ORDER[channels]
    rgba = blank(width, height)
    for number, row in enumerate(rows):
        if row.max() > white:
            raise PixmapError(f"row {number + 1} has a level above the header's greatest, {white}")
        rgba[number, :, 3] = 255
        rgba[number, :, : len(order)] = levels[row].reshape(width, channels)[:, order]
    return rgba


def _header(data: bytes, count: int) -> tuple[list[int], int]:
    """The header's numbers, and the place of the white space that ends it."""
    numbers, position = [], 2
    for name in ("width", "height", "greatest level")[:count]:
        match = _HEADER_NUMBER.match(data, position)
        if not match:
            raise PixmapError(f"the PNM header has no {name}")
        numbers.append(int(match[1]))
        position = match.end()
    return numbers, position


def _pam_header(data: bytes) -> tuple[list[int], int]:
    end = re.search(rb"\nENDHDR(?=\s)", data)
    if not end:
        raise PixmapError("the PAM header has no ENDHDR")
    header = data[: end.end()]
    numbers = []
    for name in (b"WIDTH", b"HEIGHT", b"DEPTH", b"MAXVAL"):
        match = re.search(rb"\n[ \t]*+%b[ \t]++(\d{1,18})\s" % name, header)
        if not match:
            raise PixmapError(f"the PAM header has no {name.decode()}")
        numbers.append(int(match[1]))
    if numbers[2] not in _CHANNEL_ORDER or re.search(rb"\nTUPLTYPE\s++CMYK", header):
        raise PixmapError("the PAM file is neither grey nor RGB")
    return numbers, end.end()


def _binary_rows(data: bytes, start: int, row_bytes: int, height: int) -> Pixels:
    # One byte of white space ends the header, but some Windows programs write CRLF.
    has_crlf = data.startswith(b"\r\n", start) and len(data) - start - 2 >= row_bytes * height
    return _rows(data, start + (2 if has_crlf else 1), row_bytes, height)


def _rows(data: bytes, start: int, row_bytes: int, height: int) -> Pixels:
    whole_rows = (len(data) - start) // row_bytes
    if whole_rows < height:
        raise ends_early(whole_rows, height)
    return np.frombuffer(data, np.uint8, row_bytes * height, start).reshape(height, row_bytes)


def _text_rows(data: bytes, start: int, row_samples: int, height: int) -> Iterator[NDArray[np.integer]]:
    if data.find(b"#", start) >= 0:
        data, start = _COMMENT.sub(b"", data[start:]), 0
    pending = np.empty(0, np.int64)
    blocks = _TEXT_BLOCK.finditer(data, start)
    for number in range(height):
        while len(pending) < row_samples:
            block = next(blocks, None)
            if block is None:
                raise ends_early(number, height)
            words = block[0].split()[: (height - number) * row_samples - len(pending)]
            if stray := next((word for word in words if not word.isdigit() or len(word) > 18), None):
                raise PixmapError(f"{quoted(stray)} stands where a level should be")
            pending = np.concatenate([pending, np.fromiter(map(int, words), np.int64)])
        yield pending[:row_samples]
        pending = pending[row_samples:]
