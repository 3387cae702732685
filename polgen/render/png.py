"""A PNG encoder for flat pictures: unfiltered rows, which suit them best, compressed by ISA-L."""

from __future__ import annotations

import struct
from typing import Any

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray
from PIL import Image

from polgen.render.painter import Painting

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_GREY, _RGB = 0, 2


def encode_painting(painting: Painting) -> bytes:
    (width, height), (left, top), figure = painting.size, painting.corner, painting.figure
    rows = np.empty((height, 3 * width + 1), np.uint8)
    rows[:] = np.frombuffer(b"\0" + bytes(painting.background) * width, np.uint8)
    inside = rows[top : top + figure.height, 1 + 3 * left : 1 + 3 * (left + figure.width)]
    inside[:] = np.frombuffer(figure.tobytes(), np.uint8).reshape(inside.shape)
    return _encode(rows.data, painting.size, 8, _RGB)


def encode_image(image: Image.Image) -> bytes:
    """For an RGB image."""
    return encode_painting(Painting(image.size, (0, 0, 0), image, (0, 0), None, {}))


def encode_mask(mask: NDArray[np.unsignedinteger[Any]]) -> bytes:
    rows = np.zeros((len(mask), mask[0].nbytes + 1), np.uint8)
    rows[:, 1:] = mask.astype(mask.dtype.newbyteorder(">"), copy=False).view(np.uint8)
    return _encode(rows.data, mask.shape[::-1], 8 * mask.itemsize, _GREY)


def _encode(rows: memoryview, size: tuple[int, ...], depth: int, color_type: int) -> bytes:
    header = struct.pack(">IIBBBBB", *size, depth, color_type, 0, 0, 0)
    data = isal_zlib.compress(rows, 1)
    return b"".join((_SIGNATURE, _chunk(b"IHDR", header), _chunk(b"IDAT", data), _chunk(b"IEND", b"")))


def _chunk(kind: bytes, data: bytes) -> bytes:
    return b"".join(
        (len(data).to_bytes(4), kind, data, isal_zlib.crc32(data, isal_zlib.crc32(kind)).to_bytes(4))
    )
