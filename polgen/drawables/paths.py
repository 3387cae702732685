"""Paths as arrays of points. Only arithmetic that is the same on every platform goes into them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from polgen import native
from polgen.geometry import Affine, Box, Point, linear_map
from polgen.raster.filler import Path

NO_PATH: Path = np.empty((0, 2))

_LIFT: Path = np.full((1, 2), np.nan)
_MOST_CURVE_POINTS = 100_000


def joined(paths: Iterable[Path]) -> Path:
    """With the pen lifted between them."""
    return np.concatenate([NO_PATH, *(piece for path in paths for piece in (_LIFT, path))])[1:]


def mapped(path: Path, affine: Affine) -> Path:
    a, b, c, d, e, f = affine
    return path[:, :1] * (a, d) + path[:, 1:] * (b, e) + (c, f)


def bounds(points: Sequence[Sequence[float]] | Path, affine: Affine) -> Box:
    """Of the images of some points."""
    if native.compiled:
        return native.compiled.bounds(points, affine)
    a, b, c, d, e, f = affine
    if isinstance(points, np.ndarray):
        u, v = points.T
        x, y = a * u + b * v, d * u + e * v
        return (float(x.min()) + c, float(y.min()) + f, float(x.max()) + c, float(y.max()) + f)
    x0 = y0 = math.inf
    x1 = y1 = -math.inf
    for u, v in points:  # several times quicker than min and max
        x, y = a * u + b * v, d * u + e * v
        x0, y0 = x if x < x0 else x0, y if y < y0 else y0
        x1, y1 = x if x > x1 else x1, y if y > y1 else y1
    return (x0 + c, y0 + f, x1 + c, y1 + f)


@lru_cache(maxsize=256)
def regular_polygon(sides: int) -> Path:
    """Of radius 1, clockwise as seen, from the corner straight up and back to it."""
    turns = [linear_map(1.0, 1.0, False, 360 * corner / sides) for corner in range(sides + 1)]
    return np.array([(sin, -cos) for cos, sin, _, _ in turns])


def sides_for(radius: float) -> int:
    """Enough for a polygon to pass as a circle of this many pixels, to about 1/30 of one."""
    sides = 64
    while sides * sides < 150 * radius and sides < 1024:
        sides *= 2
    return sides


def cubic(start: Path, first: Path, second: Path, end: Path, steps: int) -> Path:
    """Points along a Bezier curve, without its start."""
    t = (np.arange(1, steps + 1) / steps)[:, None]
    s = 1 - t
    return s * s * (s * start + 3 * t * first) + t * t * (3 * s * second + t * end)


def spline(through: Sequence[Point], is_closed: bool, scale: float) -> Path:
    """A centripetal Catmull-Rom spline, as chords that stray about 1/30 of a pixel when enlarged by `scale`.

    An open one leaves each end towards the next point.
    """
    points = [point for point, after in zip(through, [*through[1:], None], strict=True) if point != after]
    if is_closed and len(points) > 1 and points[0] == points[-1]:
        points.pop()
    if len(points) < 3:
        return np.array([*points, points[0]] if is_closed else [points[0], points[-1]], float)
    knots = np.array(
        [points[-1], *points, *points[:2]] if is_closed else [points[0], *points, points[-1]], float
    )
    if not is_closed:
        knots[0], knots[-1] = 2 * knots[1] - knots[2], 2 * knots[-2] - knots[-3]
    chords = knots[1:] - knots[:-1]
    lengths = np.sqrt(chords[:, :1] * chords[:, :1] + chords[:, 1:] * chords[:, 1:])
    times = np.maximum(np.sqrt(lengths), 1e-100)
    speeds = chords / times
    tangents = (speeds[:-1] * times[1:] + speeds[1:] * times[:-1]) / (times[:-1] + times[1:])
    steps = 4 * math.ceil(math.sqrt(float(lengths.max()) * scale) * 0.75)
    steps = min(max(steps, 16), 256, _MOST_CURVE_POINTS // len(points))
    t = (np.arange(steps) / steps)[:, None]
    start, chord = knots[1:-2, None], chords[1:-1, None]
    leaving, arriving = (tangents[:-1] * times[1:-1])[:, None], (tangents[1:] * times[1:-1])[:, None]
    spans = start + t * (chord + (1 - t) * ((1 - t) * (leaving - chord) - t * (arriving - chord)))
    return np.concatenate([spans.reshape(-1, 2), knots[-2:-1]])


def distances_along(path: Path) -> Path:
    steps = np.diff(path, axis=0, prepend=path[:1])
    return np.cumsum(np.sqrt(steps[:, 0] * steps[:, 0] + steps[:, 1] * steps[:, 1]))


def dashed(path: Path, on: float, off: float) -> Path:
    """The first dash starts at the first point."""
    along = distances_along(path)
    starts = np.arange(max(1, math.ceil(along[-1] / (on + off) - 1e-9))) * (on + off)
    if not on and along[-1] - starts[-1] > off - 1e-9:
        starts = np.append(starts, along[-1])  # a dot that falls on the very end
    ends = np.minimum(np.array([starts, starts + on]), along[-1])
    after = along.searchsorted(ends, "right").clip(1, len(path) - 1)
    shares = (ends - along[after - 1]) / np.maximum(along[after] - along[after - 1], 1e-100)
    firsts, lasts = path[after - 1] + shares[..., None] * (path[after] - path[after - 1])
    # Each dash is its first point, the path's own points within it, its last point, and a lift.
    sizes = after[1] - after[0] + 3
    stops = sizes.cumsum()
    dashes: Path = path.take(np.arange(stops[-1]) + (after[1] + 2 - stops).repeat(sizes), axis=0, mode="clip")
    dashes[stops - sizes], dashes[stops - 2], dashes[stops - 1] = firsts, lasts, np.nan
    return dashes[:-1]
