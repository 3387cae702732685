"""Terminals that are paths, filled and stroked."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from polgen.colors import RGBA, over
from polgen.drawables.drawable import Drawable, Outline, points_of, rounded_box, scale_of
from polgen.drawables.paths import NO_PATH, bounds, dashed, regular_polygon, sides_for, spline
from polgen.geometry import IDENTITY, Affine, Box, Point
from polgen.raster.filler import Path
from polgen.raster.loops import fill
from polgen.raster.sprites import PixelBox, Sprite

CLEAR = (0, 0, 0, 0)

_UNTINTED = (255, 255, 255)
_FEW_POINTS = 40  # a loop is quicker than numpy for these


class Style(NamedTuple):
    fill: RGBA  # CLEAR for none
    stroke: RGBA
    thickness: float  # 0 for no stroke
    dash: tuple[float, float] | None = None

    def sprite(
        self, filled: Path, stroked: Path, affine: Sequence[float], box: PixelBox, scale: float
    ) -> Sprite:
        left, top, right, bottom = box
        a, b, c, d, e, f = affine
        pixels = np.empty((bottom - top, right - left, 4), np.uint8)
        colors, is_veil = _mixtures(self.fill, self.stroke)
        pen = _pen(
            self.thickness, 32 if self.thickness * scale <= 4 else sides_for(self.thickness * scale / 2)
        )
        fill(pixels, filled, stroked, pen, (a, b, c - left, d, e, f - top), colors)
        return Sprite(pixels, box, _UNTINTED, is_veil)

    def widened(self, box: Box, affine: Affine) -> Box:
        """The box of a stroke, from that of its path."""
        a, b, _, d, e, _ = affine
        x, y = self.thickness / 2 * math.sqrt(a * a + b * b), self.thickness / 2 * math.sqrt(d * d + e * e)
        return rounded_box(box[0] - x, box[1] - y, box[2] + x, box[3] + y)


@lru_cache(maxsize=1024)
def _mixtures(filled: RGBA, stroked: RGBA) -> tuple[bytes, bool]:
    both = over(stroked, filled)
    return bytes((*filled, *stroked, *both)), both[3] < 128


@lru_cache(maxsize=256)
def _pen(thickness: float, sides: int) -> Path:
    return regular_polygon(sides)[:-1] * (thickness / 2)


class Shape(Drawable):
    style: Style
    is_closed = True

    @abstractmethod
    def path(self, scale: float) -> Path:
        """Fine enough to be enlarged by `scale`. A closed one ends where it began."""

    @abstractmethod
    def path_box(self, affine: Affine) -> Box: ...

    def box(self, affine: Affine) -> Box | None:
        style = self.style
        if not style.thickness:
            return rounded_box(*self.path_box(affine)) if style.fill[3] else None
        if not style.dash:
            return style.widened(self.path_box(affine), affine)
        dashes = dashed(self.path(scale_of(affine)), *style.dash)
        x0, y0, x1, y1 = box = style.widened(bounds(dashes[~np.isnan(dashes[:, 0])], affine), affine)
        if not style.fill[3]:
            return box
        left, top, right, bottom = self.path_box(affine)
        return rounded_box(min(x0, left), min(y0, top), max(x1, right), max(y1, bottom))

    def outline(self, scale: float) -> Outline:
        return Outline([self.path(scale)], self.is_closed)

    def sprite(self, affine: Sequence[float], box: PixelBox, color: str | None) -> Sprite:
        style, scale = self.style, scale_of(affine)
        path = self.path(scale)
        stroked = NO_PATH if not style.thickness else dashed(path, *style.dash) if style.dash else path
        return style.sprite(path if style.fill[3] else NO_PATH, stroked, affine, box, scale)


class Circle(Shape):
    cost = 8

    def __init__(self, radius: float, style: Style) -> None:
        self.radius, self.style = radius, style
        self.points = points_of((-radius, -radius, radius, radius))

    def path(self, scale: float) -> Path:
        return regular_polygon(sides_for(self.radius * scale)) * self.radius

    def path_box(self, affine: Affine) -> Box:
        a, b, c, d, e, f = affine
        x, y = self.radius * math.sqrt(a * a + b * b), self.radius * math.sqrt(d * d + e * e)
        return (c - x, f - y, c + x, f + y)

    def outline(self, scale: float) -> Outline:
        return Outline([regular_polygon(360) * self.radius], True, self.radius)


class Polyline(Shape):
    def __init__(self, corners: Sequence[Point], is_closed: bool, style: Style) -> None:
        self.is_closed, self.style = is_closed, style
        self._corners = corners if len(corners) <= _FEW_POINTS else np.array(corners, float)
        self.points = points_of(bounds(self._corners, IDENTITY))
        self.cost = 8 + len(corners)

    def path(self, scale: float) -> Path:
        return np.array([*self._corners, self._corners[0]] if self.is_closed else self._corners, float)

    def path_box(self, affine: Affine) -> Box:
        return bounds(self._corners, affine)


class Curve(Shape):
    def __init__(self, through: Sequence[Point], is_closed: bool, style: Style) -> None:
        self.through, self.is_closed, self.style = through, is_closed, style
        self._plain = spline(through, is_closed, 1)
        self.points = points_of(bounds(self._plain, IDENTITY))
        self.cost = 32 + len(self._plain) // 8

    def path(self, scale: float) -> Path:
        return self._plain if scale <= 1 else spline(self.through, self.is_closed, scale)

    def path_box(self, affine: Affine) -> Box:
        return bounds(self.path(scale_of(affine)), affine)
