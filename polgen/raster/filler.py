"""Fills and strokes paths, in numpy. `filler.h` does the same, many times quicker.

Each row of pixels is cut into 4 slabs, into 16 along a shallow edge, and again at a level one. A slab is
covered as its middle line is, to 1/256 of a pixel. So the ink has its true area, and what overlaps counts once.
Only sums, products and quotients are used, in the same order, so both give the same bytes on every processor.
"""

from __future__ import annotations

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from polgen.geometry import Affine
from polgen.pixmaps.pixmap import Pixels

Path = NDArray[np.float64]  # a row for each point. A row of NaN lifts the pen

_PIXEL = 256
_SLAB, _THIN_SLAB = 64, 16


def fill(sprite: Pixels, filled: Path, stroked: Path, pen: Path, affine: Affine, colors: bytes) -> None:
    """Writes every pixel of an RGBA sprite.

    Each piece of `filled` ends where it began, and what it winds round is filled. `pen` is a convex polygon,
    clockwise as seen and symmetric about (0, 0), that is drawn along `stroked`. `colors` are RGBA, for where
    there is only the fill, only the stroke, and both.
    """
    height, width, _ = sprite.shape
    layers = [_edges(filled, affine), _edges(_stroke_outline(stroked, pen), affine)]
    x0, y0, x1, y1 = np.concatenate(layers, axis=1)
    is_stroke = np.arange(len(x0)) >= layers[0].shape[1]
    cuts = _cuts(x0, y0, x1, y1, height * _PIXEL)
    middles = (cuts[:-1] + cuts[1:]) / 2
    first, stop = middles.searchsorted(np.minimum(y0, y1)), middles.searchsorted(np.maximum(y0, y1))
    slopes = (x1 - x0) / np.where(first < stop, y1 - y0, 1)
    turns = np.where(y1 > y0, 1, -1)
    rows = max(1, 2**17 // max(width, len(x0)))  # at a time, to bound the memory
    for top in range(0, height, rows):
        band = sprite[top : top + rows]
        low, high = cuts.searchsorted([top * _PIXEL, (top + len(band)) * _PIXEL])
        edge, step = _counted(stop.clip(low, high) - first.clip(low, high))
        slab = first.clip(low, high)[edge] + step
        x = ((x0[edge] + (middles[slab] - y0[edge]) * slopes[edge]).clip(0, width * _PIXEL) + 0.5).astype(int)
        order = np.lexsort((x, slab))
        edge, slab, x = edge[order], slab[order], x[order]
        in_fill, in_stroke = (np.cumsum(turns[edge] * (is_stroke[edge] == layer)) != 0 for layer in (0, 1))
        cell = (cuts[slab] // _PIXEL - top) * (width + 2) + x // _PIXEL
        after = in_fill + 2 * in_stroke
        changes = np.zeros((len(band) * (width + 2), 4), np.int64)
        for column, share in ((cell, _PIXEL - x % _PIXEL), (cell + 1, x % _PIXEL)):
            area = share * (cuts[slab + 1] - cuts[slab])
            np.add.at(changes, (column, after), area)
            np.add.at(changes, (column, np.roll(after, 1)), -area)
        _mix(band, changes.reshape(len(band), -1, 4)[:, :width, 1:].cumsum(axis=1), colors)


def _edges(path: Path, affine: Affine) -> NDArray[np.float64]:
    """Rows of x0, y0, x1 and y1."""
    a, b, c, d, e, f = affine
    u, v = path.T
    x, y = (a * u + b * v + c) * _PIXEL, (d * u + e * v + f) * _PIXEL
    edges = np.array([x[:-1], y[:-1], x[1:], y[1:]])
    return edges[:, ~np.isnan(edges).any(axis=0)]


def _cuts(x0: Path, y0: Path, x1: Path, y1: Path, end: int) -> NDArray[np.int64]:
    """Where slabs begin and end."""
    run, rise, top, bottom = abs(x1 - x0), abs(y1 - y0), np.minimum(y0, y1), np.maximum(y0, y1)
    shallow = (run > _SLAB // _THIN_SLAB * rise) & (top < end) & (bottom > 0)
    level = shallow & (rise < 1) & (run >= _PIXEL / 2)
    first, last = (np.sort(y[shallow & ~level].clip(0, end - 1)) // _SLAB for y in (top, bottom))
    thin = np.arange(0, end + 1, _THIN_SLAB)
    is_wanted = first.searchsorted(thin // _SLAB, "right") > last.searchsorted(thin // _SLAB)
    return np.union1d(thin[is_wanted | (thin % _SLAB == 0)], (top[level].clip(0) + 0.5).astype(np.int64))


def _stroke_outline(path: Path, pen: Path) -> Path:
    """There and back along each piece, by the pen's corner that lies farthest to one side.

    At a bend it goes round the pen to the next such corner, backwards on the inner side. That winds round
    just the points that the pen passes over.
    """
    corners, half = len(pen), len(pen) // 2
    pen_du, pen_dv = np.diff(pen[: half + 1], axis=0).T
    outlines = [np.empty((0, 2))]
    for start, stop in pairwise([-1, *np.flatnonzero(np.isnan(path[:, 0])), len(path)]):
        points = path[start + 1 : stop]
        if len(points) < 2:
            continue
        du, dv = np.diff(points, axis=0).T[..., None]
        is_rising = du * pen_dv > dv * pen_du
        sides = np.where(is_rising[:, 0], 1, -1) * is_rising.sum(axis=1) % corners
        bends = (np.diff(sides) + half) % corners - half
        stops = np.concatenate([points[1:], points[-2::-1]])
        arrivals = np.concatenate([sides, sides[::-1] + half])
        sweeps = np.concatenate([bends, [-half], -bends[::-1], [-half]])
        at, step = _counted(abs(sweeps) + 1)
        outline = stops[at] + pen[(arrivals[at] + step * np.sign(sweeps[at])) % corners]
        outlines += [outline[-1:], outline, np.full((1, 2), np.nan)]
    return np.concatenate(outlines)


def _counted(counts: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For [2, 0, 3], the owners [0, 0, 2, 2, 2] and the steps [0, 1, 0, 1, 2]."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]


def _mix(pixels: Pixels, areas: NDArray[np.int64], colors: bytes) -> None:
    levels = np.frombuffer(colors, np.uint8).reshape(3, 4).astype(np.int64)
    weights = areas * levels[:, 3]
    total = weights.sum(axis=2, keepdims=True)
    pixels[..., :3] = (weights @ levels[:, :3] + total // 2) // np.maximum(total, 1)
    pixels[..., 3:] = (total + _PIXEL**2 // 2) // _PIXEL**2
