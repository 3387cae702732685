import math

from shapely import Point, Polygon

from tests.tasks.lettered import only
from tests.tasks.shapes import nearest, of_kind


def _read(shapes):
    texts = of_kind(shapes, "text")
    dots = {nearest(texts, dot.origin).text: dot for dot in of_kind(shapes, "circle")}
    return only(of_kind(shapes, "curve")), dots


def solve(shapes, question):
    curve, dots = _read(shapes)
    region = Polygon(curve.path[:-1])
    assert curve.is_closed and region.is_valid
    assert region.buffer(-6).geom_type == "Polygon" and not region.buffer(6).interiors  # no lane is pinched
    for dot in dots.values():
        assert region.exterior.distance(Point(dot.origin)) - dot.radius - curve.thickness / 2 >= 2
    return only(name for name, dot in dots.items() if region.contains(Point(dot.origin)))


def clues(shapes, question):
    curve, dots = _read(shapes)
    places = {name: dot.origin for name, dot in dots.items()}
    away = {name: abs((curve.path - place) @ (1, 1j)) for name, place in places.items()}
    return {
        "most central": min(places, key=lambda name: math.dist(places[name], curve.center)),
        "most apart": max(places, key=lambda name: sum(math.dist(places[name], p) for p in places.values())),
        "nearest the curve": min(away, key=lambda name: away[name].min()),
        "furthest from the curve": max(away, key=lambda name: away[name].min()),
    }
