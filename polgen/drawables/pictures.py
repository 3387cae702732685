"""A terminal that is a pixmap."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from polgen.colors import parse_rgba
from polgen.drawables.drawable import Drawable, Outline, points_of, rounded_box
from polgen.geometry import Affine, Box, Point, mapped_box
from polgen.pixmaps import Pixmap
from polgen.raster.sprites import PixelBox, Sprite, resampled

_WHITE = (255, 255, 255, 255)
_BLACK = (0, 0, 0, 255)


class Picture(Drawable):
    pixmap: Pixmap
    size: Point

    def __init__(self, pixmap: Pixmap) -> None:
        self.pixmap = pixmap
        self.size = (pixmap.width, pixmap.height)
        self.points = points_of((0.0, 0.0, float(pixmap.width), float(pixmap.height)))
        self.cost = len(pixmap.outline)
        self.hull = (np.array(pixmap.outline), 1.0, 1.0, 0.0, 0.0) if pixmap.outline else None

    def box(self, affine: Affine) -> Box | None:
        pixmap = self.pixmap
        if pixmap.ink_box is None:
            return None
        a, b, c, d, e, f = affine
        if b or d:
            xs = [a * u + b * v for u, v in pixmap.outline]
            ys = [d * u + e * v for u, v in pixmap.outline]
            return rounded_box(min(xs) + c, min(ys) + f, max(xs) + c, max(ys) + f)
        return rounded_box(*mapped_box(affine, pixmap.ink_box))

    def pixmap_for(self, scale: float) -> tuple[Pixmap, float]:
        """With the number of its pixels to each of the picture's own."""
        return self.pixmap, 1

    def outline(self, scale: float) -> Outline:
        return self._outline

    @cached_property
    def _outline(self) -> Outline:
        from polgen.drawables.tracing import traced

        return Outline(traced(self.pixmap.rgba[..., 3] >= 128), is_closed=True)

    def sprite(self, affine: Sequence[float], box: PixelBox, color: str | None) -> Sprite | None:
        pixmap = self.pixmap
        pixels = resampled(pixmap, affine, box)
        if pixels is None:
            return None
        tint = (color and parse_rgba(color)) or (_BLACK if pixmap.is_stencil else _WHITE)
        if tint[3] == 255:
            return Sprite(pixels, box, tint[:3], pixmap.is_veil)
        faded = ((np.arange(256) * tint[3] + 127) // 255).astype(np.uint8)
        pixels[..., -1] = faded[pixels[..., -1]]
        return Sprite(pixels, box, tint[:3], bool(faded[pixmap.peak_alpha] < 128))

    def solid_area(self, affine: Sequence[float]) -> float:
        a, b, _, d, e, _ = affine
        return self.pixmap.solid_area * abs(a * e - b * d)

    def edge_normals(self, eighths_across: int, eighths_down: int) -> Sequence[Point]:
        return _edge_normals(self.pixmap, eighths_across, eighths_down)


@lru_cache(maxsize=512)
def _edge_normals(pixmap: Pixmap, eighths_across: int, eighths_down: int) -> list[Point]:
    def alpha(u: int, v: int) -> int:
        column, row = (eighths_across + u) // 8, (eighths_down + v) // 8
        return (
            int(pixmap.rgba[row, column, 3]) if 0 <= column < pixmap.width and 0 <= row < pixmap.height else 0
        )

    def side(u: int, v: int) -> int:
        return max(alpha(u + v, v + u), alpha(u - v, v - u))

    return [(u, v) for u, v in ((1, 0), (-1, 0), (0, 1), (0, -1)) if side(u, v) == 0 and side(-u, -v) == 255]
