"""Arithmetic on points, which are tuples."""

from __future__ import annotations

from polgen.geometry import Point
from polgen.language.functions.numbers import finite


def add_points(first: Point, second: Point) -> Point:
    return finite(first[0] + second[0]), finite(first[1] + second[1])


def subtract_points(first: Point, second: Point) -> Point:
    return finite(first[0] - second[0]), finite(first[1] - second[1])


def multiply_point(point: Point, factor: float) -> Point:
    return finite(point[0] * factor), finite(point[1] * factor)


def divide_point(point: Point, divisor: float) -> Point:
    return finite(point[0] / divisor), finite(point[1] / divisor)
