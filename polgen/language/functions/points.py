"""Arithmetic on points, which are tuples."""

from __future__ import annotations

from polgen.geometry import Point
from polgen.language.functions.numbers import finite
from polgen.language.limits import WHOLE_LIMIT

_LOW, _HIGH = -WHOLE_LIMIT, WHOLE_LIMIT  # between them, `finite` need not be called


def x_of(point: Point) -> float:
    return point[0]


def y_of(point: Point) -> float:
    return point[1]


def add_points(first: Point, second: Point) -> Point:
    x, y = first[0] + second[0], first[1] + second[1]
    return (x, y) if _LOW < x < _HIGH and _LOW < y < _HIGH else (finite(x), finite(y))


def subtract_points(first: Point, second: Point) -> Point:
    x, y = first[0] - second[0], first[1] - second[1]
    return (x, y) if _LOW < x < _HIGH and _LOW < y < _HIGH else (finite(x), finite(y))


def multiply_point(point: Point, factor: float) -> Point:
    x, y = point[0] * factor, point[1] * factor
    return (x, y) if _LOW < x < _HIGH and _LOW < y < _HIGH else (finite(x), finite(y))


def divide_point(point: Point, divisor: float) -> Point:
    x, y = point[0] / divisor, point[1] / divisor
    return (x, y) if _LOW < x < _HIGH and _LOW < y < _HIGH else (finite(x), finite(y))
