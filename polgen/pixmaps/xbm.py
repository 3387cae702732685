"""Reads XBM, the X bitmap: a C array of bytes (X11) or of 16-bit words (X10)."""

from __future__ import annotations

import re
from itertools import islice

import numpy as np

from polgen.pixmaps.c_source import defined_number, without_comments
from polgen.pixmaps.faults import PixmapError, check_size, ends_early, quoted
from polgen.pixmaps.pixmap import Pixmap, stencil

_WORD = re.compile(rb"[^\s,]++")
_NUMBER = re.compile(rb"0[xX]([0-9a-fA-F]{1,4})|(0|[1-9]\d{0,4})|'\\x([0-9a-fA-F]{1,2})'")


def is_xbm(data: bytes) -> bool:
    return defined_number(data, b"width") is not None


def read_xbm(data: bytes) -> Pixmap:
    source = without_comments(data)
    width, height = defined_number(source, b"width"), defined_number(source, b"height")
    if width is None or height is None:
        raise PixmapError("the XBM file does not define both a width and a height")
    check_size(width, height)
    head, _, body = source.partition(b"{")
    item_bits = 16 if re.search(rb"\bshort\b", head) else 8
    per_row = -(-width // item_bits)
    values = (_number(word[0], item_bits) for word in _WORD.finditer(body.partition(b"}")[0]))
    items = np.fromiter(islice(values, per_row * height), f"<u{item_bits // 8}")
    if len(items) < per_row * height:
        raise ends_early(len(items) // per_row, height)
    if b"}" not in body:
        raise PixmapError("the XBM file ends before its closing brace")
    packed = items.view(np.uint8).reshape(height, -1)
    return stencil(np.unpackbits(packed, axis=1, count=width, bitorder="little"))


def _number(word: bytes, bits: int) -> int:
    if match := _NUMBER.fullmatch(word):
        value = int(match[2]) if match[2] else int(match[1] or match[3], 16)
        if value < 1 << bits:
            return value
    raise PixmapError(f"{quoted(word)} stands where a number of {bits} bits should be")
