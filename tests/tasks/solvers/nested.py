"""Asks of each closed outline whether the dot is in its region."""

from itertools import combinations

import numpy as np
from scipy.spatial import KDTree
from shapely import LineString, Point, Polygon, dwithin, get_coordinates, prepare, segmentize

from tests.tasks.shapes import of_kind


def solve(shapes, question):
    (dot,) = of_kind(shapes, "circle")
    curves, spot = of_kind(shapes, "curve"), Point(dot.origin)
    assert dot.color == "red" and all(curve.is_closed for curve in curves)
    regions = [Polygon(curve.path) for curve in curves]
    edges, room = [region.exterior for region in regions], curves[0].thickness + 3
    prepare(edges)
    assert not any(dwithin(one, other, room) for one, other in combinations(edges, 2))
    assert not any(dwithin(edge, spot, dot.radius + room) for edge in edges)
    for curve in curves:
        # Two points of one outline are near only if they are near along it too.
        points = get_coordinates(segmentize(LineString(curve.path), 2))
        along = np.cumsum([0, *np.linalg.norm(np.diff(points, axis=0), axis=1)])
        apart = np.diff(along[KDTree(points).query_pairs(room, output_type="ndarray")])
        assert np.minimum(apart, along[-1] - apart).max() < 4 * room
    return sum(region.contains(spot) for region in regions)


def clues(shapes, question):
    """The lines that a ray crosses are odd just when the answer is, so only the rest of their number is a clue."""
    (dot,) = of_kind(shapes, "circle")
    curves, ray = of_kind(shapes, "curve"), LineString([dot.origin, (dot.origin[0] + 1000, dot.origin[1])])
    crossed = (ray.intersection(LineString(curve.path)) for curve in curves)
    return {
        "outlines": len(curves),
        "crossings": sum(len(getattr(met, "geoms", [met])) for met in crossed if not met.is_empty) // 2,
    }
