"""Points, boxes and affine maps. x runs right and y down."""

from __future__ import annotations

import math
from collections.abc import Sequence

Point = tuple[float, float]
Box = tuple[float, float, float, float]
Linear = tuple[float, float, float, float]
Affine = tuple[float, float, float, float, float, float]  # (u, v) lands at (au + bv + c, du + ev + f)

IDENTITY: Affine = (1.0, 0.0, 0.0, 0.0, 1.0, 0.0)
MAX_SIDE = 8192  # of a canvas or a pixmap
MAX_BLUR = 100

# Adding and then taking away this number rounds to a whole one, several times faster than round().
ROUNDER = 1.5 * 2**52


def six_decimals(value: float) -> float:
    return (value * 1e6 + ROUNDER - ROUNDER) / 1e6


def linear_map(scale_x: float, scale_y: float, flip: bool, degrees: float) -> Linear:
    """Scales, then flips, then turns counter-clockwise as seen."""
    if flip:
        scale_x = -scale_x
    if not degrees:
        return (scale_x, 0.0, 0.0, scale_y)
    angle = math.radians(degrees % 360)
    # Maths libraries differ in the last digit; twelve decimals are the same on all of them.
    cos = (math.cos(angle) * 1e12 + ROUNDER - ROUNDER) / 1e12
    sin = (math.sin(angle) * 1e12 + ROUNDER - ROUNDER) / 1e12
    return (cos * scale_x, sin * scale_y, -sin * scale_x, cos * scale_y)


def mapped_box(affine: Sequence[float], box: Box) -> Box:
    """The upright box round the image of a box."""
    a, b, c, d, e, f = affine
    u0, v0, u1, v1 = box
    left, right = (u0, u1) if a > 0 else (u1, u0)
    up, down = (v0, v1) if b > 0 else (v1, v0)
    x0, x1 = a * left + b * up + c, a * right + b * down + c
    left, right = (u0, u1) if d > 0 else (u1, u0)
    up, down = (v0, v1) if e > 0 else (v1, v0)
    return (x0, d * left + e * up + f, x1, d * right + e * down + f)


def mapped_points(affine: Affine, points: dict[str, Point]) -> dict[str, list[float]]:
    """To six decimals, as a tree has them."""
    a, b, c, d, e, f = affine
    return {
        name: [
            ((a * u + b * v + c) * 1e6 + ROUNDER - ROUNDER) / 1e6,
            ((d * u + e * v + f) * 1e6 + ROUNDER - ROUNDER) / 1e6,
        ]
        for name, (u, v) in points.items()
    }


def boxes_overlap(first: Sequence[float], second: Sequence[float]) -> bool:
    """Boxes that only touch do not overlap."""
    return first[0] < second[2] and second[0] < first[2] and first[1] < second[3] and second[1] < first[3]
