"""Measures between the outlines and regions of placed terminals, to six decimals."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import product
from typing import Any

import numpy as np
import shapely

from polgen.drawables.drawable import Drawable, scale_of
from polgen.drawables.paths import bounds, mapped
from polgen.drawables.shapes import Rectangle, Shape
from polgen.geometry import Affine, Box, Point, six_decimals
from polgen.raster.filler import Path

Placed = tuple[Drawable, Affine]
Figure = Sequence[Placed] | Point  # a list of terminals, or a tuple that is a point

_TOUCHING = 1e-6  # what is nearer than this is the same place, since points are rounded to it


class _Piece:
    """One terminal's outline, or a point, in the frame in which it is measured."""

    circle: tuple[float, float, float] | None = None  # a true circle, or a point, is measured exactly
    is_box = False  # whether its region is all of its box

    def __init__(self, paths: list[Path], is_closed: bool, affine: Affine, box: Box) -> None:
        self._own_paths, self.is_closed, self._affine, self.box = paths, is_closed, affine, box
        self.exact_area: float | None = None

    @cached_property
    def paths(self) -> list[Path]:
        return [mapped(path, self._affine) for path in self._own_paths]

    @cached_property
    def corners(self) -> Path:
        return np.concatenate(self.paths)

    @cached_property
    def line(self) -> Any:
        lines: list[Any] = [shapely.linestrings(path) for path in self.paths]
        line = lines[0] if len(lines) == 1 else shapely.multilinestrings(lines)
        if not shapely.length(line):
            return shapely.points(self.corners[0])
        shapely.prepare(line)
        return line

    @cached_property
    def region(self) -> Any:
        """What the paths wind round, which is also what is filled."""
        if not self.is_closed or len(self.corners) < 4:
            return shapely.Polygon()
        if len(self.paths) == 1 and shapely.is_valid(polygon := shapely.polygons(self.paths[0])):
            return polygon
        faces = shapely.get_parts(shapely.polygonize([shapely.union_all(self.line)]))
        within = shapely.get_coordinates(shapely.point_on_surface(faces))
        starts, ends = (
            np.concatenate([path[part] for path in self.paths]) for part in (slice(-1), slice(1, None))
        )
        return shapely.union_all(
            [face for face, at in zip(faces, within, strict=True) if _winding(starts - at, ends - at)]
        )

    def reach(self, x: float, y: float) -> tuple[float, float]:
        """The least and the greatest distance from a point."""
        if self.circle:
            apart = math.dist((x, y), self.circle[:2])
            return abs(apart - self.circle[2]), apart + self.circle[2]
        offsets = self.corners - (x, y)
        return float(shapely.distance(self.line, shapely.points(x, y))), math.sqrt(
            (offsets**2).sum(axis=1).max()
        )


def _winding(starts: Path, ends: Path) -> int:
    """Of some edges round (0, 0)."""
    sides = starts[:, 0] * ends[:, 1] - starts[:, 1] * ends[:, 0]
    turns = (starts[:, 1] <= 0).astype(int) - (ends[:, 1] <= 0)
    return int(turns[sides * turns > 0].sum())


@lru_cache(maxsize=2048)
def _piece(drawable: Drawable, affine: Affine) -> _Piece | None:
    paths, is_closed, radius = drawable.outline(scale_of(affine))
    if not paths:
        return None
    a, b, c, d, e, f = affine
    box = drawable.path_box(affine) if isinstance(drawable, Shape) else bounds(np.concatenate(paths), affine)
    piece = _Piece(paths, is_closed, affine, box)
    piece.is_box = isinstance(drawable, Rectangle) and not (b or d)
    if radius is not None:
        piece.exact_area = math.pi * radius * radius * abs(a * e - b * d)
        if min(abs(a - e) + abs(b + d), abs(a + e) + abs(b - d)) < 1e-9 * (abs(a) + abs(b)):
            piece.circle = (c, f, radius * math.sqrt(a * a + d * d))
    return piece


_NOWHERE = [np.zeros((2, 2))]


def _pieces(figure: Any) -> list[_Piece]:
    if type(figure) is not tuple:
        return [piece for placed in figure if (piece := _piece(*placed))]
    x, y = figure
    point = _Piece(_NOWHERE, False, (1.0, 0.0, x, 0.0, 1.0, y), (x, y, x, y))
    point.circle = (x, y, 0.0)
    return [point]


def cost(figure: Figure) -> int:
    """In steps of a derivation, for its part in one measure."""
    placed: Any = figure
    return 16 if type(figure) is tuple else 16 + sum(drawable.cost for drawable, _ in placed)


def gap(first: Figure, second: Figure) -> float | None:
    """None where one has no outline."""
    pairs = list(product(_pieces(first), _pieces(second)))
    if len(pairs) > 1:
        pairs.sort(key=lambda pair: _box_gap(*pair))
    least = math.inf
    for one, other in pairs:
        if least < math.inf and _box_gap(one, other) >= least:
            break
        least = min(least, _gap(one, other))
    return six_decimals(least) if pairs else None


def _box_gap(one: _Piece, other: _Piece) -> float:
    (x0, y0, x1, y1), (u0, v0, u1, v1) = one.box, other.box
    return max(u0 - x1, x0 - u1, v0 - y1, y0 - v1, 0)


def _gap(one: _Piece, other: _Piece) -> float:
    for round_one, any_one in ((one, other), (other, one)):
        if round_one.circle:
            x, y, radius = round_one.circle
            nearest, farthest = any_one.reach(x, y)
            if nearest < radius < farthest and not any_one.circle and len(any_one.paths) > 1:
                break  # the circle may pass between two of its rings
            return max(nearest - radius, radius - farthest, 0)
    return float(shapely.distance(one.line, other.line))


def crossings(first: Figure, second: Figure) -> list[Point]:
    return list(_crossings(tuple(_pieces(first)), tuple(_pieces(second))))


@lru_cache(maxsize=1024)
def _crossings(first: tuple[_Piece, ...], second: tuple[_Piece, ...]) -> list[Point]:
    points: list[Point] = []
    stretches = []
    for one, other in product(first, second):
        if _box_gap(one, other) > _TOUCHING:
            continue
        if other.circle and not (one.circle and one.circle[2] < other.circle[2]):
            one, other = other, one
        if one.circle and not one.circle[2]:
            points += [one.circle[:2]] if _gap(one, other) < _TOUCHING else []
        elif one.circle and not (other.circle and math.dist(one.circle, other.circle) < _TOUCHING):
            points += _circle_crossings(one.circle, other)
        elif shapely.dwithin(one.line, other.line, _TOUCHING):
            met = shapely.intersection(one.line, other.line, grid_size=_TOUCHING)
            for part in shapely.get_parts(met):
                if part.length:
                    stretches.append(part)
                else:
                    points += part.coords
    if stretches:
        shared = shapely.line_merge(shapely.union_all(stretches, grid_size=_TOUCHING))
        points = [
            point for point in points if not shapely.dwithin(shared, shapely.points(point), 2 * _TOUCHING)
        ]
        for part in shapely.get_parts(shared):
            points += [min(part.coords)] if part.is_closed else [part.coords[0], part.coords[-1]]
    return _distinct(points)


def _circle_crossings(circle: tuple[float, float, float], other: _Piece) -> Iterator[Point]:
    x, y, radius = circle
    if other.circle:
        u, v, other_radius = other.circle
        apart = math.dist((x, y), (u, v))
        overlap = min(radius + other_radius - apart, apart - abs(radius - other_radius))
        if apart and overlap > -_TOUCHING:
            along = (apart * apart + radius * radius - other_radius * other_radius) / (2 * apart)
            aside = math.sqrt(max(radius * radius - along * along, 0)) if overlap > _TOUCHING else 0
            du, dv = (u - x) / apart, (v - y) / apart
            yield from ((x + along * du - side * dv, y + along * dv + side * du) for side in (aside, -aside))
        return
    for path in other.paths:
        (u, v), (du, dv) = (path[:-1] - (x, y)).T, np.diff(path, axis=0).T
        lengths = np.sqrt(du * du + dv * dv)
        du, dv = du / np.maximum(lengths, 1e-100), dv / np.maximum(lengths, 1e-100)
        foot = -(u * du + v * dv)
        aside = np.sqrt((u + foot * du) ** 2 + (v + foot * dv) ** 2)
        half = np.sqrt(np.where(aside < radius - _TOUCHING, radius * radius - aside * aside, 0))
        for along in (np.clip(foot - half, 0, lengths), np.clip(foot + half, 0, lengths)):
            at_u, at_v = u + along * du, v + along * dv
            is_on = abs(np.sqrt(at_u * at_u + at_v * at_v) - radius) <= _TOUCHING
            yield from zip((at_u[is_on] + x).tolist(), (at_v[is_on] + y).tolist(), strict=True)


def _distinct(points: list[Point]) -> list[Point]:
    """Sorted. Two ways to one point may differ in the last decimal."""
    kept: list[Point] = []
    for point in sorted({(six_decimals(x), six_decimals(y)) for x, y in points}):
        if all(math.dist(point, earlier) > 5 * _TOUCHING for earlier in kept[-8:]):
            kept.append(point)
    return kept


def inside(first: Figure, second: Figure) -> bool:
    """The edge of a region is part of it."""
    pieces, holders = _pieces(first), tuple(piece for piece in _pieces(second) if piece.is_closed)
    return bool(pieces and holders) and all(_is_inside(piece, holders) for piece in pieces)


def _is_inside(piece: _Piece, holders: tuple[_Piece, ...]) -> bool:
    x0, y0, x1, y1 = piece.box
    for holder in holders:
        u0, v0, u1, v1 = holder.box
        if max(u0 - x0, v0 - y0, x1 - u1, y1 - v1) > _TOUCHING:
            continue
        if holder.is_box:
            return True
        if holder.circle:
            if piece.reach(*holder.circle[:2])[1] <= holder.circle[2] + _TOUCHING:
                return True
        elif _covers((holder,), piece):
            return True
    return len(holders) > 1 and _covers(holders, piece)


def _covers(holders: tuple[_Piece, ...], piece: _Piece) -> bool:
    region = _widened_region(holders)
    if not piece.circle:
        return bool(
            shapely.covers(region, piece.line)
            and (piece.region.is_empty or shapely.covers(region, piece.region))
        )
    x, y, radius = piece.circle
    return bool(
        shapely.intersects_xy(region, x, y)
        and shapely.distance(region.boundary, shapely.points(x, y)) >= radius
    )


@lru_cache(maxsize=512)
def _widened_region(holders: tuple[_Piece, ...]) -> Any:
    """By a hair, so that what lies on its edge is inside however it was rounded."""
    regions = shapely.buffer([holder.region for holder in holders], _TOUCHING, join_style="mitre")
    region = regions[0] if len(regions) == 1 else shapely.union_all(regions)
    shapely.prepare(region)
    return region


def area(figure: Figure) -> float:
    """What regions share is counted once."""
    pieces = [piece for piece in _pieces(figure) if piece.is_closed]
    total = sum(piece.region.area if piece.exact_area is None else piece.exact_area for piece in pieces)
    if len(pieces) > 1:
        regions = [piece.region for piece in pieces]
        apart, together = shapely.area(regions).sum(), shapely.union_all(regions).area
        total = total if apart - together < _TOUCHING else together
    return six_decimals(float(total))
