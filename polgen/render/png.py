"""A PNG encoder for flat pictures: one filter for all rows, and ISA-L to compress them."""

from __future__ import annotations

import struct
from typing import Any

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_GREY, _RGB = 0, 2
_UP_FILTER = 2


def encode_image(image: Image.Image) -> bytes:
    """For an RGB image."""
    rows = np.frombuffer(image.tobytes(), np.uint8).reshape(image.height, -1)
    return _encode(rows, image.width, 8, _RGB)


def encode_mask(mask: NDArray[np.unsignedinteger[Any]]) -> bytes:
    rows = mask.astype(mask.dtype.newbyteorder(">"), copy=False).view(np.uint8)
    return _encode(rows, mask.shape[1], 8 * mask.itemsize, _GREY)


def _encode(rows: NDArray[np.uint8], width: int, depth: int, color_type: int) -> bytes:
    filtered = np.empty((len(rows), rows.shape[1] + 1), np.uint8)
    filtered[:, 0] = _UP_FILTER
    filtered[0, 1:] = rows[0]
    np.subtract(rows[1:], rows[:-1], out=filtered[1:, 1:])
    header = struct.pack(">IIBBBBB", width, len(rows), depth, color_type, 0, 0, 0)
    data = isal_zlib.compress(filtered.data, 1)
    return b"".join((_SIGNATURE, _chunk(b"IHDR", header), _chunk(b"IDAT", data), _chunk(b"IEND", b"")))


def _chunk(kind: bytes, data: bytes) -> bytes:
    return b"".join(
        (len(data).to_bytes(4), kind, data, isal_zlib.crc32(data, isal_zlib.crc32(kind)).to_bytes(4))
    )
