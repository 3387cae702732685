"""Intersects every red segment with every blue one."""

import math
from itertools import combinations, pairwise

import shapely

from tests.tasks.shapes import of_kind


def solve(shapes, question):
    red, blue = _lines(shapes)
    for one, other in ((red, blue), (blue, red)):
        assert one.is_simple
        assert min(shapely.distance(shapely.points(one.coords), other)) >= 5.5, "a corner all but touches"
    points = []
    for first in pairwise(red.coords):
        for second in pairwise(blue.coords):
            if _straddles(first, second) and _straddles(second, first):
                assert abs(math.sin(_heading(first) - _heading(second))) > math.sin(math.radians(15))
                points.append(shapely.LineString(first).intersection(shapely.LineString(second)))
    assert all(one.distance(other) >= 8 for one, other in combinations(points, 2))
    return len(points)


def clues(shapes, question):
    red, blue = _lines(shapes)
    return {"length": red.length + blue.length, "red length": red.length}


def _lines(shapes):
    by_color = {line.color: shapely.LineString(line.path) for line in of_kind(shapes, "line")}
    return by_color["red"], by_color["blue"]


def _heading(segment):
    (x, y), (to_x, to_y) = segment
    return math.atan2(to_y - y, to_x - x)


def _straddles(segment, other):
    (x, y), (to_x, to_y) = segment
    one, two = ((to_x - x) * (v - y) - (to_y - y) * (u - x) for u, v in other)
    return one * two < 0
