"""What layout, the measures and the painter ask of a terminal."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from polgen.geometry import ROUNDER, Affine, Box, Point
from polgen.pixmaps import Pixmap
from polgen.pixmaps.pixmap import blank
from polgen.raster.filler import Path
from polgen.raster.sprites import PixelBox, Sprite

POINT_NAMES = ("origin", "center", "top", "bottom", "left", "right")

_LARGEST_TRIAL = 2048  # pixels a side, of a terminal that is painted only to be looked at


class DrawableError(Exception):
    """The message is the cause alone; the caller knows the place."""

    def __init__(self, message: str, attribute: str | None = None) -> None:
        super().__init__(message)
        self.attribute = attribute  # None where a file is at fault


class Outline(NamedTuple):
    """In a drawable's own frame."""

    paths: list[Path]
    is_closed: bool  # then each path ends where it began, and the region is what they wind round
    radius: float | None = None  # where the one path stands for a circle about (0, 0)


Strokes = tuple[Path, Path, Path, Sequence[float], bytes]  # the arguments of `fill`, after its sprite

# Corners, a size, a factor, a radius and half a pen's width. Their box is that of the corners, under a map that
# is first enlarged by the size and afterwards by the factor, widened by the radius and then by the pen.
Hull = tuple[Sequence[Point] | Path, float, float, float, float]


class Drawable(ABC):
    """It never changes, so nodes share it."""

    points: dict[str, Point]
    cost: int  # in steps of a derivation, to lay it out
    size: Point | None = None  # of a picture from a file
    pixmap: Pixmap | None = None  # of such a picture, perhaps at another resolution than `size`
    hull: Hull | None = None  # from which compiled layout gets the very numbers of `box`, without calling it

    @abstractmethod
    def box(self, affine: Affine) -> Box | None:
        """Round its ink, to six decimals."""

    @abstractmethod
    def outline(self, scale: float) -> Outline:
        """Fine enough to be enlarged by `scale`."""

    @abstractmethod
    def sprite(self, affine: Sequence[float], box: PixelBox, color: str | None) -> Sprite | None:
        """What it gives the pixels of a box, where its node has this colour."""

    def strokes(self, affine: Sequence[float]) -> Strokes | None:
        """Where its sprite is the filler's, untinted: what to fill. The compiled painter then needs no sprite."""
        return None

    def solid_area(self, affine: Sequence[float]) -> float:
        """How many pixels its mask would have on a canvas that cut nothing off."""
        pixmap, zoom = self.painted_alone(affine)
        return pixmap.solid_area / zoom**2

    def edge_normals(self, eighths_across: int, eighths_down: int) -> Sequence[Point]:
        """The outward normals of the straight edges through a point, where a seam may need closing."""
        return ()

    def painted_alone(self, affine: Sequence[float]) -> tuple[Pixmap, float]:
        """Its untinted pixels, and the factor by which they had to be reduced."""
        a, b, c, d, e, f = affine
        x0, y0, x1, y1 = self.box((a, b, c, d, e, f)) or (0, 0, 0, 0)
        zoom = _LARGEST_TRIAL / max(x1 - x0, y1 - y0, _LARGEST_TRIAL)
        left, top = math.floor(x0 * zoom), math.floor(y0 * zoom)
        right, bottom = max(math.ceil(x1 * zoom), left + 1), max(math.ceil(y1 * zoom), top + 1)
        sprite = self.sprite([term * zoom for term in affine], (left, top, right, bottom), None)
        pixels = sprite.pixels if sprite else blank(1, 1)
        return Pixmap(pixels if pixels.shape[2] == 4 else pixels[..., [0, 0, 0, 1]]), zoom


def points_of(box: Box) -> dict[str, Point]:
    x0, y0, x1, y1 = box
    x, y = (x0 + x1) / 2, (y0 + y1) / 2
    return {
        "origin": (0.0, 0.0),
        "center": (x, y),
        "top": (x, y0),
        "bottom": (x, y1),
        "left": (x0, y),
        "right": (x1, y),
    }


def rounded_box(x0: float, y0: float, x1: float, y1: float) -> Box:
    return (
        (x0 * 1e6 + ROUNDER - ROUNDER) / 1e6,
        (y0 * 1e6 + ROUNDER - ROUNDER) / 1e6,
        (x1 * 1e6 + ROUNDER - ROUNDER) / 1e6,
        (y1 * 1e6 + ROUNDER - ROUNDER) / 1e6,
    )


def scale_of(affine: Sequence[float]) -> float:
    """About the most that a map enlarges anything. Turning changes it by nothing, not even by rounding."""
    a, b, _, d, e, _ = affine
    return (math.sqrt(max(a * a + d * d, b * b + e * e)) * 1e6 + ROUNDER - ROUNDER) / 1e6
