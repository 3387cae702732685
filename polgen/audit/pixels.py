"""A digest of a picture's pixels, which is the same however the file was saved."""

from __future__ import annotations

import hashlib
import io
import struct

import numpy as np
from isal import isal_zlib
from PIL import Image

DIGEST_SIZE = 16

_HEAD = struct.Struct(">12x4sII5s4xI4s")  # a PNG file as far as the data of its second chunk
_PLAIN_RGB = bytes([8, 2, 0, 0, 0])
_NO_FILTER = 0


def pixel_digest(data: bytes) -> bytes:
    """Of the rows as an unfiltered PNG has them, so that polgen's own files need only be inflated."""
    width, rows = _inflated(data) or _decoded(data)
    digest = hashlib.sha256(b"%d," % width)
    digest.update(rows)
    return digest.digest()[:DIGEST_SIZE]


def _inflated(data: bytes) -> tuple[int, bytes] | None:
    try:
        first, width, height, form, length, second = _HEAD.unpack_from(data)
        if (first, form, second) != (b"IHDR", _PLAIN_RGB, b"IDAT"):
            return None
        rows = isal_zlib.decompress(data[_HEAD.size : _HEAD.size + length])
    except (struct.error, isal_zlib.error):  # type: ignore[misc]  # its stub calls the class an instance
        return None
    stride = 1 + 3 * width
    return (width, rows) if len(rows) == stride * height and set(rows[::stride]) == {_NO_FILTER} else None


def _decoded(data: bytes) -> tuple[int, bytes]:
    with Image.open(io.BytesIO(data)) as image:
        rows = np.asarray(image.convert("RGB")).reshape(image.height, -1)
    return image.width, np.insert(rows, 0, _NO_FILTER, axis=1).tobytes()
