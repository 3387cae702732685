"""One terminal as it lands on the canvas: smoothed, but not yet tinted."""

from __future__ import annotations

from math import ceil, floor, hypot
from typing import NamedTuple

from PIL import Image

from polgen.geometry import Affine
from polgen.pixmaps import Pixmap
from polgen.render.raster import Plane, raster
from polgen.render.textures import cache, ink, reduced_ink, standard_footprint, texture
from polgen.scene import Node

_TEXELS = 400_000.0  # in the largest texture
_SUBSAMPLES = 4  # each way, for a part too large for a texture
_BAND_PIXELS = 2**18
_FAINTEST_AREA = 1 / 512  # a part that covers less changes no pixel

_AFFINE = Image.Transform.AFFINE
_NEAREST = Image.Resampling.NEAREST


class Sprite(NamedTuple):
    color: Plane  # grey or coloured, and not premultiplied
    alpha: Plane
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
        image = _supersampled(pixmap, size, (p, q, u, r, s, v))
        return Sprite(raster.plane(image), raster.plane(image.getchannel("A")), (left, top, right, bottom))
    steps = 8 if area * 64.0 <= _TEXELS else 4
    x, y, margin = steps / across, steps / down, (steps + 1) / 2
    to_texels = (p * x, q * x, u * x + margin, r * y, s * y, v * y + margin)
    color, alpha = cache.get(texture, pixmap, across, down, steps)
    return Sprite(
        raster.sample(color, size, to_texels),
        raster.sample(alpha, size, to_texels),
        (left, top, right, bottom),
    )


def _supersampled(pixmap: Pixmap, size: tuple[int, int], inverse: Affine) -> Image.Image:
    p, q, u, r, s, v = inverse
    if (
        q == r == 0
        and all(abs(term - round(term)) < 1e-9 for term in (1 / p, 1 / s, u / p, v / s))
        and max(abs(p), abs(s)) <= 1
    ):
        return cache.get(ink, pixmap).transform(size, _AFFINE, inverse, _NEAREST)  # edges fall between pixels
    across = min(pixmap.width, ceil(hypot(p, q) / 2))
    down = min(pixmap.height, ceil(hypot(r, s) / 2))
    source = cache.get(reduced_ink, pixmap, across, down)
    width, height = size
    image = Image.new("RGBA", size)
    rows = max(1, _BAND_PIXELS // width)
    x, y = across * _SUBSAMPLES, down * _SUBSAMPLES
    for top in range(0, height, rows):
        fine_size = (width * _SUBSAMPLES, min(rows, height - top) * _SUBSAMPLES)
        to_source = (p / x, q / x, (u + q * top) / across, r / y, s / y, (v + s * top) / down)
        band = source.transform(fine_size, _AFFINE, to_source, _NEAREST).reduce(_SUBSAMPLES)
        image.paste(band.convert("RGBA"), (0, top))
    return image
