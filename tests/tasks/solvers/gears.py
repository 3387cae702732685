"""Finds which teeth interlock and which axles a belt goes round, and passes the arrow's direction along."""

import math
from itertools import combinations

import networkx as nx
import numpy as np
from shapely import LinearRing, Point, Polygon

from tests.tasks.shapes import of_kind


def solve(shapes, question):
    assert "clockwise" in question and "counter" not in question
    gears = [shape for shape in of_kind(shapes, "polygon") if len(shape.corners) > 3]
    (driver,) = [gear for gear in gears if gear.color == "yellow"]
    train = nx.Graph()
    train.add_nodes_from(gears)
    tips = {gear: np.linalg.norm(gear.corners - gear.origin, axis=1).max() for gear in gears}
    for a, b in combinations(gears, 2):
        gap = math.dist(a.origin, b.origin) - tips[a] - tips[b]
        assert gap > 10 or gap < -7, "neither plainly meshed nor plainly apart"
        if gap < 0:
            assert Polygon(a.corners).intersection(Polygon(b.corners)).area < 5, "teeth collide"
            train.add_edge(a, b, passes=-1)
    bands = [LinearRing(belt.corners) for belt in _belts(shapes)]
    for band in bands:
        ends = [gear for gear in gears if band.convex_hull.distance(Point(gear.origin)) < 15]
        assert len(ends) == 2 and not train.has_edge(*ends), "a belt runs by a third axle"
        assert all(band.convex_hull.contains(Point(gear.origin)) for gear in ends)
        assert all(other is band or other.distance(band.centroid) > 12 for other in bands), (
            "a twist is covered"
        )
        train.add_edge(*ends, passes=1 if band.is_simple else -1)
    assert nx.is_forest(train), "it might jam"
    turns = {driver: _spin(shapes)}
    for a, b in nx.bfs_edges(train, driver):
        turns[b] = turns[a] * train[a][b]["passes"]
    return sum(turn == 1 for turn in turns.values())


def clues(shapes, question):
    belts = [LinearRing(belt.corners).is_simple for belt in _belts(shapes)]
    return {
        "arrow": _spin(shapes),
        "open belts": sum(belts),
        "arrow and open belts": (_spin(shapes), sum(belts)),
    }


def _belts(shapes):
    return [line for line in of_kind(shapes, "line") if line.is_closed]


def _spin(shapes):
    """1 if the arrow runs clockwise towards its head."""
    (shaft,) = [line for line in of_kind(shapes, "line") if not line.is_closed]
    (head,) = [shape for shape in of_kind(shapes, "polygon") if len(shape.corners) == 3]
    path = shaft.corners
    if math.dist(path[0], head.center) < math.dist(path[-1], head.center):
        path = path[::-1]
    return 1 if LinearRing(path).is_ccw else -1  # y runs down
