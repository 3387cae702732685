"""Terminals that are paths, filled and stroked."""

from __future__ import annotations

import math
from abc import abstractmethod
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from polgen.colors import RGBA, over
from polgen.drawables.drawable import Drawable, Hull, Outline, Strokes, points_of, rounded_box, scale_of
from polgen.drawables.paths import NO_PATH, bounds, dashed, regular_polygon, sides_for, spline
from polgen.geometry import IDENTITY, Affine, Box, Point
from polgen.raster.filler import Path
from polgen.raster.loops import fill
from polgen.raster.sprites import PixelBox, Sprite

CLEAR = (0, 0, 0, 0)

_UNTINTED = (255, 255, 255)
_SQUARE: Path = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)], float)
_FEW_POINTS = 40  # a loop is quicker than numpy for these


class Style:
    def __init__(
        self, fill: RGBA, stroke: RGBA, thickness: float, dash: tuple[float, float] | None = None
    ) -> None:
        """`fill` is CLEAR for none. `stroke` is CLEAR, and `thickness` 0, for none."""
        self.is_filled, self.thickness, self.dash = fill[3] > 0, thickness, dash
        both = over(stroke, fill)
        self._colors, self._is_veil = bytes((*fill, *stroke, *both)), both[3] < 128
        self._fine_pen = _pen(thickness, 32)

    def strokes(self, path: Path, affine: Sequence[float], scale: float) -> Strokes:
        width = self.thickness * scale
        return (
            path if self.is_filled else NO_PATH,
            NO_PATH if not width else dashed(path, *self.dash) if self.dash else path,
            self._fine_pen if width <= 4 else _pen(self.thickness, sides_for(width / 2)),
            affine,
            self._colors,
        )

    def sprite(self, strokes: Strokes, box: PixelBox) -> Sprite:
        left, top, right, bottom = box
        filled, stroked, pen, (a, b, c, d, e, f), colors = strokes
        pixels = np.empty((bottom - top, right - left, 4), np.uint8)
        fill(pixels, filled, stroked, pen, (a, b, c - left, d, e, f - top), colors)
        return Sprite(pixels, box, _UNTINTED, self._is_veil)

    def hull(self, corners: Sequence[Point] | Path, factor: float = 1.0, radius: float = 0.0) -> Hull | None:
        has_plain_box = not self.dash if self.thickness else self.is_filled
        return (corners, 1.0, factor, radius, self.thickness / 2) if has_plain_box else None

    def widened(self, box: Box, affine: Affine) -> Box:
        """The box of a stroke, from that of its path."""
        a, b, _, d, e, _ = affine
        x, y = self.thickness / 2 * math.sqrt(a * a + b * b), self.thickness / 2 * math.sqrt(d * d + e * e)
        return rounded_box(box[0] - x, box[1] - y, box[2] + x, box[3] + y)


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
            return rounded_box(*self.path_box(affine)) if style.is_filled else None
        if not style.dash:
            return style.widened(self.path_box(affine), affine)
        dashes = dashed(self.path(scale_of(affine)), *style.dash)
        x0, y0, x1, y1 = box = style.widened(bounds(dashes[~np.isnan(dashes[:, 0])], affine), affine)
        if not style.is_filled:
            return box
        left, top, right, bottom = self.path_box(affine)
        return rounded_box(min(x0, left), min(y0, top), max(x1, right), max(y1, bottom))

    def outline(self, scale: float) -> Outline:
        return Outline([self.path(scale)], self.is_closed)

    def sprite(self, affine: Sequence[float], box: PixelBox, color: str | None) -> Sprite:
        return self.style.sprite(self.strokes(affine), box)

    def strokes(self, affine: Sequence[float]) -> Strokes:
        scale = scale_of(affine)
        return self.style.strokes(self.path(scale), affine, scale)


class Circle(Shape):
    cost = 8

    def __init__(self, radius: float, style: Style) -> None:
        self.radius, self.style = radius, style
        self.points = points_of((-radius, -radius, radius, radius))
        self.hull = style.hull(((0.0, 0.0),), radius=radius)

    def path(self, scale: float) -> Path:
        return regular_polygon(sides_for(self.radius * scale)) * self.radius

    def path_box(self, affine: Affine) -> Box:
        a, b, c, d, e, f = affine
        x, y = self.radius * math.sqrt(a * a + b * b), self.radius * math.sqrt(d * d + e * e)
        return (c - x, f - y, c + x, f + y)

    def outline(self, scale: float) -> Outline:
        return Outline([regular_polygon(360) * self.radius], True, self.radius)


class Rectangle(Shape):
    cost = 8

    def __init__(self, across: float, down: float, style: Style) -> None:
        """From its centre to its sides."""
        self.style, self._corner = style, (across, down)
        self.points = points_of((-across, -down, across, down))
        self.hull = style.hull(((-across, -down), (across, -down), (across, down), (-across, down)))

    def path(self, scale: float) -> Path:
        return _SQUARE * self._corner

    def path_box(self, affine: Affine) -> Box:
        a, b, c, d, e, f = affine
        u, v = self._corner
        x, y = abs(a * u) + abs(b * v), abs(d * u) + abs(e * v)
        return (c - x, f - y, c + x, f + y)


class RegularPolygon(Shape):
    def __init__(self, sides: int, radius: float, style: Style) -> None:
        self.sides, self.radius, self.style = sides, radius, style
        self.points = points_of(self.path_box(IDENTITY))
        self.cost = 8 + sides // 8
        self.hull = style.hull(regular_polygon(sides), radius)

    def path(self, scale: float) -> Path:
        return regular_polygon(self.sides) * self.radius

    def path_box(self, affine: Affine) -> Box:
        a, b, c, d, e, f = affine
        x0, y0, x1, y1 = _polygon_box(self.sides, a, b, d, e)
        radius = self.radius
        return (x0 * radius + c, y0 * radius + f, x1 * radius + c, y1 * radius + f)


@lru_cache(maxsize=256)
def _polygon_box(sides: int, a: float, b: float, d: float, e: float) -> Box:
    corners = regular_polygon(sides)
    return bounds(corners.tolist() if sides <= _FEW_POINTS else corners, (a, b, 0.0, d, e, 0.0))


class Polyline(Shape):
    def __init__(self, corners: Sequence[Point], is_closed: bool, style: Style) -> None:
        self.is_closed, self.style = is_closed, style
        self._corners = corners if len(corners) <= _FEW_POINTS else np.array(corners, float)
        self.points = points_of(bounds(self._corners, IDENTITY))
        self.cost = 8 + len(corners)
        self.hull = style.hull(self._corners)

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
