"""Flat shapes with outlines, drawn large and reduced, for pixmaps that take a tint.

A tint multiplies RGB, so white becomes the part's colour, greys its shades, and ink stays dark.
"""

from __future__ import annotations

import math
import re

from PIL import Image, ImageDraw

Point = tuple[float, float]
Paint = tuple[int, int, int, int]

# Pure greys: the painter is quickest with a pixmap that has no colour of its own.
INK: Paint = (24, 24, 24, 255)
DARK: Paint = (62, 62, 62, 255)
SHADE: Paint = (200, 200, 200, 255)
WHITE: Paint = (255, 255, 255, 255)
# A tint can only darken. Highlights let some pale background through, yet are solid enough for a mask.
SHEEN: Paint = (255, 255, 255, 140)

OVERSAMPLING = 8
CURVE_STEPS = 24


def path(text: str) -> list[Point]:
    """The points along a path in SVG's notation, with absolute M, L, Q and C only."""
    points: list[Point] = []
    for command, arguments in re.findall(r"([MLQC])([^MLQC]+)", text):
        numbers = [float(number) for number in arguments.replace(",", " ").split()]
        given = list(zip(numbers[::2], numbers[1::2], strict=True))
        if command in "ML":
            points += given
        else:
            controls = [points[-1], *given]
            points += [_bezier(controls, step / CURVE_STEPS) for step in range(1, CURVE_STEPS + 1)]
    return points


def _bezier(controls: list[Point], t: float) -> Point:
    degree = len(controls) - 1
    weights = [math.comb(degree, k) * t**k * (1 - t) ** (degree - k) for k in range(degree + 1)]
    return (
        sum(weight * x for weight, (x, _) in zip(weights, controls, strict=True)),
        sum(weight * y for weight, (_, y) in zip(weights, controls, strict=True)),
    )


def oval(x: float, y: float, radius: float, radius_y: float | None = None) -> list[Point]:
    turns = [math.tau * step / 96 for step in range(96)]
    return [(x + radius * math.cos(turn), y + (radius_y or radius) * math.sin(turn)) for turn in turns]


def box(left: float, top: float, right: float, bottom: float, corner: float = 0) -> list[Point]:
    """A rectangle, with corners rounded by `corner`."""
    return path(
        f"M {left} {top + corner} Q {left} {top} {left + corner} {top}"
        f"L {right - corner} {top} Q {right} {top} {right} {top + corner}"
        f"L {right} {bottom - corner} Q {right} {bottom} {right - corner} {bottom}"
        f"L {left + corner} {bottom} Q {left} {bottom} {left} {bottom - corner}"
    )


def star(x: float, y: float, outer: float, inner: float, rays: int = 5) -> list[Point]:
    corners = [(math.pi * k / rays, inner if k % 2 else outer) for k in range(2 * rays)]
    return [(x + radius * math.sin(turn), y - radius * math.cos(turn)) for turn, radius in corners]


class Pen:
    """One pixmap in the making. Later strokes replace earlier ones, alpha included."""

    def __init__(self, width: int, height: int, outline: float = 3.5) -> None:
        self.width = width
        self.outline = outline
        self._sheet = Image.new("RGBA", (width * OVERSAMPLING, height * OVERSAMPLING))
        self._draw = ImageDraw.Draw(self._sheet)

    def mirrored(self, points: list[Point]) -> list[Point]:
        return [(self.width - x, y) for x, y in points]

    def pair(self, points: list[Point]) -> tuple[list[Point], list[Point]]:
        """A shape and its mirror image."""
        return points, self.mirrored(points)

    def symmetric(self, half: list[Point]) -> list[Point]:
        """The whole of a shape, from its left half."""
        return half + self.mirrored(half)[::-1]

    def fill(self, points: list[Point], paint: Paint) -> None:
        self._draw.polygon(self._enlarged(points), fill=paint)

    def line(self, points: list[Point], width: float | None = None, paint: Paint = INK) -> None:
        enlarged = self._enlarged(points)
        thickness = (width or self.outline) * OVERSAMPLING
        self._draw.line(enlarged, fill=paint, width=round(thickness))
        radius = thickness / 2 - 0.5
        for x, y in enlarged:
            self._draw.ellipse((x - radius, y - radius, x + radius, y + radius), fill=paint)

    def shape(self, points: list[Point], paint: Paint = WHITE, outline: float | None = None) -> None:
        self.fill(points, paint)
        self.line([*points, points[0]], outline)

    def image(self) -> Image.Image:
        return self._sheet.convert("RGBa").reduce(OVERSAMPLING).convert("RGBA")

    @staticmethod
    def _enlarged(points: list[Point]) -> list[Point]:
        return [(x * OVERSAMPLING - 0.5, y * OVERSAMPLING - 0.5) for x, y in points]
