"""A PNG encoder for flat pictures: unfiltered rows, which suit them best, compressed by ISA-L."""

from __future__ import annotations

import struct

import numpy as np
from isal import isal_zlib
from PIL import Image

from polgen.pixmaps.pixmap import Pixels
from polgen.pixmaps.png import SIGNATURE
from polgen.render.painter import Mask, Painting

_GREY, _RGB = 0, 2
_ZLIB_HEADER = b"\x78\x01"
# A block that is not the last, its length, and that inverted.
_ONE_STORED_BYTE = struct.pack("<BHH", 0, 1, 0xFFFE)


def encode_painting(painting: Painting) -> bytes:
    return _encode(painting.scanlines, 3, 8)


def encode_image(image: Image.Image) -> bytes:
    """For an RGB image."""
    return _encode(_as_scanlines(np.asarray(image).reshape(image.height, -1)), 3, 8)


def encode_mask(mask: Mask) -> bytes:
    rows = mask.astype(mask.dtype.newbyteorder(">"), copy=False).view(np.uint8)
    return _encode(_as_scanlines(rows), 1, 8 * mask.itemsize)


def _as_scanlines(rows: Pixels) -> Pixels:
    scanlines = np.zeros((rows.shape[0], 1 + rows.shape[1]), np.uint8)
    scanlines[:, 1:] = rows
    return scanlines


def _encode(scanlines: Pixels, bands: int, bits: int) -> bytes:
    height, length = scanlines.shape
    width = (length - 1) * 8 // (bands * bits)
    header = struct.pack(">IIBBBBB", width, height, bits, _RGB if bands == 3 else _GREY, 0, 0, 0)
    data = _compressed(scanlines.ravel().data)
    return b"".join((SIGNATURE, _chunk(b"IHDR", header), _chunk(b"IDAT", data), _chunk(b"IEND", b"")))


def _compressed(data: memoryview) -> bytes:
    return _ZLIB_HEADER + deflated(data) + isal_zlib.adler32(data).to_bytes(4)


def deflated(data: memoryview) -> bytes:
    """A raw deflate stream whose first byte is stored as it is, so that ISA-L starts with a history.

    Starting with none, it hashes its own address in memory, and now and then gives other bytes for the same data.
    """
    first = bytes(data[:1])
    rest = isal_zlib.compressobj(1, wbits=-15, zdict=first)
    return b"".join((_ONE_STORED_BYTE, first, rest.compress(data[1:]), rest.flush()))


def _chunk(kind: bytes, data: bytes) -> bytes:
    return b"".join(
        (len(data).to_bytes(4), kind, data, isal_zlib.crc32(data, isal_zlib.crc32(kind)).to_bytes(4))
    )
