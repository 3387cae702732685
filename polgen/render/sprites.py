"""One terminal as it lands on the canvas: smoothed, but not yet tinted."""

from __future__ import annotations

from math import ceil, floor, hypot
from typing import NamedTuple

import numpy as np
from PIL import Image

from polgen.geometry import Affine
from polgen.pixmaps.pixmap import Pixels, Pixmap, blank
from polgen.render.loops import sample
from polgen.render.raster import UNIT
from polgen.render.textures import cache, ink, reduced_ink, standard_footprint, texture
from polgen.scene import Node

_TEXELS = 400_000.0  # in the largest texture
_SUBSAMPLES = 4  # each way, for a part too large for a texture
_BAND_PIXELS = 2**18
_FAINTEST_AREA = 1 / 512  # a part that covers less changes no pixel
_FARTHEST_TEXEL = 2.0**30  # beyond it, the steps would overflow

_AFFINE = Image.Transform.AFFINE
_NEAREST = Image.Resampling.NEAREST


class Sprite(NamedTuple):
    pixels: Pixels  # a grey or three colours, not premultiplied, and then alpha
    box: tuple[int, int, int, int]


def make_sprite(node: Node, pixmap: Pixmap, width: int, height: int) -> Sprite | None:
    """The part of a terminal that lies on a canvas of this size. It stays within the pixels of its box."""
    bbox, ink_box = node["bbox"], pixmap.ink_box
    if bbox is None or ink_box is None:
        return None
    x0, y0, x1, y1 = bbox
    left, top, right, bottom = floor(x0), floor(y0), ceil(x1), ceil(y1)
    if left < 0 or top < 0 or right > width or bottom > height:
        left, top, right, bottom = max(left, 0), max(top, 0), min(right, width), min(bottom, height)
    a, b, c, d, e, f = node["transform"]
    u0, v0, u1, v1 = ink_box
    determinant = a * e - b * d
    if left >= right or top >= bottom or abs(determinant) * (u1 - u0) * (v1 - v0) < _FAINTEST_AREA:
        return None

    # From the sprite's own pixels back to the ink box's.
    p, q, r, s = e / determinant, -b / determinant, -d / determinant, a / determinant
    u = p * (left - c) + q * (top - f) - u0
    v = r * (left - c) + s * (top - f) - v0
    size = (right - left, bottom - top)
    across, down = standard_footprint(hypot(p, q)), standard_footprint(hypot(r, s))
    area = ((u1 - u0) / across + 1.0) * ((v1 - v0) / down + 1.0)
    if area * 16.0 > _TEXELS:
        return Sprite(_supersampled(pixmap, size, (p, q, u, r, s, v)), (left, top, right, bottom))
    steps = 8 if area * 64.0 <= _TEXELS else 4
    x, y, margin = steps / across, steps / down, (steps + 1) / 2
    u, v = u * x + margin, v * y + margin
    if abs(u) + abs(v) > _FARTHEST_TEXEL:
        return None
    texels = cache.get(texture, pixmap, across, down, steps)
    return Sprite(_looked_up(texels, size, (p * x, q * x, u, r * y, s * y, v)), (left, top, right, bottom))


def _looked_up(texels: Pixels, size: tuple[int, int], to_texels: Affine) -> Pixels:
    """What lies under the centre of each pixel."""
    a, b, c, d, e, f = to_texels
    c, f = c + (a + b) * 0.5, f + (d + e) * 0.5
    pixels = np.empty((size[1], size[0], texels.shape[2]), np.uint8)
    steps = (
        floor(a * UNIT),
        floor(b * UNIT),
        floor(c * UNIT),
        floor(d * UNIT),
        floor(e * UNIT),
        floor(f * UNIT),
    )
    sample(pixels, texels, steps)
    return pixels


def _supersampled(pixmap: Pixmap, size: tuple[int, int], inverse: Affine) -> Pixels:
    p, q, u, r, s, v = inverse
    if (
        q == r == 0
        and all(abs(term - round(term)) < 1e-9 for term in (1 / p, 1 / s, u / p, v / s))
        and max(abs(p), abs(s)) <= 1
    ):
        return _looked_up(ink(pixmap), size, inverse)  # its edges fall between pixels
    across = min(pixmap.width, ceil(hypot(p, q) / 2))
    down = min(pixmap.height, ceil(hypot(r, s) / 2))
    source = cache.get(reduced_ink, pixmap, across, down)
    width, height = size
    pixels = blank(width, height)
    rows = max(1, _BAND_PIXELS // width)
    x, y = across * _SUBSAMPLES, down * _SUBSAMPLES
    for top in range(0, height, rows):
        fine_size = (width * _SUBSAMPLES, min(rows, height - top) * _SUBSAMPLES)
        to_source = (p / x, q / x, (u + q * top) / across, r / y, s / y, (v + s * top) / down)
        band = source.transform(fine_size, _AFFINE, to_source, _NEAREST).reduce(_SUBSAMPLES)
        pixels[top : top + rows] = np.asarray(band.convert("RGBA"))
    return pixels
