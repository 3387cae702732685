"""Reads PNG. Pillow undoes the filters and the interlacing.

The chunks are read here because Pillow's own reader matches a tRNS colour at the wrong depth,
passes pixel data that stops early, and refuses sound pictures for their metadata.
"""

from __future__ import annotations

import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from polgen.pixmaps.faults import PixmapError, check_size
from polgen.pixmaps.pillow import decoding, to_rgba, turn_upright
from polgen.pixmaps.pixmap import Pixels, strips

SIGNATURE = b"\x89PNG\r\n\x1a\n"

_GREY, _RGB, _INDEXED, _GREY_ALPHA, _RGBA = 0, 2, 3, 4, 6
_CHANNELS = {_GREY: 1, _RGB: 3, _INDEXED: 1, _GREY_ALPHA: 2, _RGBA: 4}
# For each colour type and depth, Pillow's names for the image and for the bytes in the file.
_MODES = {
    _GREY: {1: ("1", "1"), 2: ("L", "L;2"), 4: ("L", "L;4"), 8: ("L", "L"), 16: ("I;16", "I;16B")},
    _RGB: {8: ("RGB", "RGB"), 16: ("RGB", "RGB;16B")},
    _INDEXED: {1: ("P", "P;1"), 2: ("P", "P;2"), 4: ("P", "P;4"), 8: ("P", "P")},
    _GREY_ALPHA: {8: ("LA", "LA"), 16: ("RGBA", "LA;16B")},
    _RGBA: {8: ("RGBA", "RGBA"), 16: ("RGBA", "RGBA;16B")},
}
# Left, top, step across and step down of each interlaced pass.
_ADAM7 = ((0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2))
_NEEDED_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"eXIf")


@dataclass(frozen=True)
class _Png:
    width: int
    height: int
    depth: int
    color_type: int
    interlaced: bool
    chunks: dict[bytes, list[memoryview]]

    def body(self, name: bytes) -> bytes:
        return b"".join(self.chunks.get(name, ()))

    def decode(self, mode: str, layout: str) -> Image.Image:
        size = (self.width, self.height)
        image = Image.frombytes(mode, size, self.body(b"IDAT"), "zip", layout, self.interlaced)
        if b"eXIf" in self.chunks:
            image.info["exif"] = self.body(b"eXIf")
            turn_upright(image)
        return image


def read_png(data: bytes) -> Pixels:
    png = _parse(data)
    with decoding("PNG"):
        _check_pixel_data(png)
        hidden = _keyed_pixels(png)
        image = png.decode(*_MODES[png.color_type][png.depth])
        rgba = _look_up(image, png) if png.color_type == _INDEXED else to_rgba(image)
    if hidden is not None:
        np.copyto(rgba[..., 3], 0, where=hidden)
    return rgba


def _parse(data: bytes) -> _Png:
    walk = _chunks(memoryview(data))
    name, header = next(walk, (b"", b""))
    if name != b"IHDR" or len(header) != 13:
        raise PixmapError("the PNG file has no header")
    width, height, depth, color_type, compression, filtering, interlace = struct.unpack(">2I5B", header)
    check_size(width, height)
    if depth not in _MODES.get(color_type, ()) or compression or filtering or interlace > 1:
        raise PixmapError("the PNG file's header is damaged")
    chunks: dict[bytes, list[memoryview]] = {}
    for name, body in walk:
        chunks.setdefault(name, []).append(body)
    return _Png(width, height, depth, color_type, bool(interlace), chunks)


def _chunks(data: memoryview) -> Iterator[tuple[bytes, memoryview]]:
    start = len(SIGNATURE)
    while start + 12 <= len(data):
        length, name = struct.unpack_from(">I4s", data, start)
        if name == b"IEND":
            return
        end = start + 8 + length
        if end + 4 > len(data):
            break
        if name in _NEEDED_CHUNKS:
            if zlib.crc32(data[start + 4 : end]) != int.from_bytes(data[end : end + 4]):
                raise PixmapError(f"the PNG file is damaged: its {name.decode()} chunk fails its checksum")
            yield name, data[start + 8 : end]
        start = end + 4
    raise PixmapError("the PNG file is truncated")


def _check_pixel_data(png: _Png) -> None:
    bits = png.depth * _CHANNELS[png.color_type]
    missing = 0
    for left, top, across, down in _ADAM7 if png.interlaced else ((0, 0, 1, 1),):
        if columns := len(range(left, png.width, across)):
            missing += len(range(top, png.height, down)) * (1 + (columns * bits + 7) // 8)
    inflater = zlib.decompressobj()
    stream = png.body(b"IDAT")
    for start in range(0, len(stream), 8192):  # small bites, since each may swell a thousandfold
        missing -= len(inflater.decompress(stream[start : start + 8192]))
        if missing <= 0:
            return
        if inflater.eof:
            break
    raise PixmapError(f"the PNG file has too little data for its {png.width} x {png.height} pixels")


def _keyed_pixels(png: _Png) -> NDArray[np.bool_] | None:
    """Where a grey or RGB picture has the colour that tRNS makes see-through, at its full depth."""
    key = png.body(b"tRNS")
    if png.color_type not in (_GREY, _RGB) or len(key) != 2 * _CHANNELS[png.color_type]:
        return None
    mode, layout = _MODES[png.color_type][png.depth]
    high, low = list(key[0::2]), list(key[1::2])
    if layout == "RGB;16B":
        # Pillow keeps one byte of each sample; told the other byte order, it keeps the other.
        return _matching(png.decode(mode, layout), high) & _matching(png.decode(mode, "RGB;16L"), low)
    if png.depth == 16:
        return _matching(png.decode(mode, layout), [int.from_bytes(key)])
    white = 2**png.depth - 1
    stretch = 1 if mode == "1" else 255 // white
    return _matching(png.decode(mode, layout), [(level & white) * stretch for level in low])


def _matching(image: Image.Image, color: list[int]) -> NDArray[np.bool_]:
    matches = np.ones((image.height, image.width), bool)
    for rows in strips(image.height):
        samples = np.atleast_3d(np.asarray(image.crop((0, rows.start, image.width, rows.stop))))
        for channel, level in enumerate(color):
            matches[rows] &= samples[..., channel] == level
    return matches


def _look_up(image: Image.Image, png: _Png) -> Pixels:
    colors, alphas = png.body(b"PLTE"), png.body(b"tRNS")
    if not colors or len(colors) % 3:
        raise PixmapError("the PNG file's palette is missing or damaged")
    # As in browsers, an index beyond the palette is opaque black.
    palette = np.empty((256, 4), np.uint8)
    palette[:, :3] = np.frombuffer(colors[:768].ljust(768, b"\0"), np.uint8).reshape(256, 3)
    palette[:, 3] = np.frombuffer(alphas[:256].ljust(256, b"\xff"), np.uint8)
    image.putpalette(palette.tobytes(), "RGBA")
    return to_rgba(image)
