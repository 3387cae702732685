"""One terminal as it lands on the canvas: smoothed, but not yet tinted."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, floor, hypot
from typing import NamedTuple

import numpy as np
from PIL import Image

from polgen.colors import RGB
from polgen.geometry import Affine
from polgen.pixmaps.pixmap import Pixels, Pixmap, blank
from polgen.raster.loops import sample
from polgen.raster.textures import cache, framed_ink, reduced_ink, standard_footprint, texture

_TEXELS = 400_000.0  # in the largest texture
_SUBSAMPLES = 4  # each way, for a part too large for a texture
_BAND_PIXELS = 2**18
_FAINTEST_AREA = 1 / 512  # a part that covers less changes no pixel

_AFFINE = Image.Transform.AFFINE
_NEAREST = Image.Resampling.NEAREST


PixelBox = tuple[int, int, int, int]


class Sprite(NamedTuple):
    pixels: Pixels  # a grey or three colours, not premultiplied, and then alpha
    box: PixelBox
    tint: RGB  # multiplies the colours
    is_veil: bool  # nowhere half opaque, so that what lies under it is still what is seen


def pixel_box(bbox: Sequence[float] | None, width: int, height: int) -> PixelBox | None:
    """The pixels that a box touches on a canvas of this size, if there are any."""
    if bbox is None:
        return None
    x0, y0, x1, y1 = bbox
    left, top, right, bottom = box = floor(x0), floor(y0), ceil(x1), ceil(y1)
    if left < 0 or top < 0 or right > width or bottom > height:
        left, top, right, bottom = box = max(left, 0), max(top, 0), min(right, width), min(bottom, height)
    return box if left < right and top < bottom else None


def resampled(pixmap: Pixmap, affine: Sequence[float], box: PixelBox) -> Pixels | None:
    """What a pixmap gives the pixels of a box, if it gives them anything."""
    left, top, right, bottom = box
    a, b, c, d, e, f = affine
    u0, v0, u1, v1 = pixmap.ink_box or (0, 0, 0, 0)
    determinant = a * e - b * d
    if abs(determinant) * (u1 - u0) * (v1 - v0) < _FAINTEST_AREA:
        return None

    # From the sprite's columns and rows to where their centres lie in the ink box.
    p, q, r, s = e / determinant, -b / determinant, -d / determinant, a / determinant
    x, y = left + 0.5 - c, top + 0.5 - f
    u, v = p * x + q * y - u0, r * x + s * y - v0
    across, down = standard_footprint(hypot(p, q)), standard_footprint(hypot(r, s))
    area = ((u1 - u0) / across + 1.0) * ((v1 - v0) / down + 1.0)
    if area * 16.0 > _TEXELS:
        return _supersampled(pixmap, (right - left, bottom - top), (p, q, u, r, s, v))
    steps = 8 if area * 64.0 <= _TEXELS else 4
    x, y, margin = steps / across, steps / down, (steps + 1) / 2
    texels = cache.get(texture, pixmap, across, down, steps)
    pixels = np.empty((bottom - top, right - left, texels.shape[2]), np.uint8)
    sample(pixels, texels, (p * x, q * x, u * x + margin, r * y, s * y, v * y + margin))
    return pixels


def _supersampled(pixmap: Pixmap, size: tuple[int, int], inverse: Affine) -> Pixels:
    p, q, u, r, s, v = inverse
    u, v = u - (p + q) / 2, v - (r + s) / 2  # of the first pixel's corner
    width, height = size
    pixels = blank(width, height)
    if (
        q == r == 0
        and all(abs(term - round(term)) < 1e-9 for term in (1 / p, 1 / s, u / p, v / s))
        and max(abs(p), abs(s)) <= 1
    ):
        # Its edges fall between pixels, so nothing needs smoothing.
        sample(pixels, cache.get(framed_ink, pixmap), (p, q, u + p / 2 + 1, r, s, v + s / 2 + 1))
        return pixels
    across = min(pixmap.width, ceil(hypot(p, q) / 2))
    down = min(pixmap.height, ceil(hypot(r, s) / 2))
    source = cache.get(reduced_ink, pixmap, across, down)
    rows = max(1, _BAND_PIXELS // width)
    x, y = across * _SUBSAMPLES, down * _SUBSAMPLES
    for top in range(0, height, rows):
        fine_size = (width * _SUBSAMPLES, min(rows, height - top) * _SUBSAMPLES)
        to_source = (p / x, q / x, (u + q * top) / across, r / y, s / y, (v + s * top) / down)
        band = source.transform(fine_size, _AFFINE, to_source, _NEAREST).reduce(_SUBSAMPLES)
        pixels[top : top + rows] = np.asarray(band.convert("RGBA"))
    return pixels
