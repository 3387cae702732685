import math
import re
from itertools import combinations
from typing import NamedTuple

import numpy as np
from shapely import Polygon

from tests.tasks.lettered import only, shape_name
from tests.tasks.shapes import nearest, of_kind

_PLACES = {"nearest": 0, "second nearest": 1, "third nearest": 2, "furthest": -1, "second furthest": -2}


class Figure(NamedTuple):
    number: str
    colour: str
    shape: str
    center: tuple


def _figures(shapes):
    texts = of_kind(shapes, "text")
    return [
        Figure(nearest(texts, one.origin).text, one.color, shape_name(one), tuple(one.corners.mean(axis=0)))
        for one in of_kind(shapes, "polygon")
    ]


def _start(figures, question):
    return only(one for one in figures if f"at the {one.colour} {one.shape} and" in question)


def _moves(question):
    return re.findall(rf"to the ({'|'.join(_PLACES)}) figure(?: of the same (colour|shape))?", question)


def _ranked(figures, here, shared):
    group = [one for one in figures if not shared or getattr(one, shared) == getattr(here, shared)]
    return sorted((math.dist(one.center, here.center), one) for one in group if one != here)


def solve(shapes, question):
    outlines = [Polygon(one.corners) for one in of_kind(shapes, "polygon")]
    assert all(a.distance(b) >= 4 for a, b in combinations(outlines, 2))
    figures = _figures(shapes)
    here = _start(figures, question)
    for rank, shared in _moves(question):
        ranked = _ranked(figures, here, shared)
        length, here = ranked.pop(_PLACES[rank])
        for other, _ in ranked:
            assert abs(other - length) > max(19.9, 0.149 * min(other, length))
    return here.number


def clues(shapes, question):
    figures = _figures(shapes)
    middle = np.mean([one.center for one in figures], axis=0)
    outwards = sorted(figures, key=lambda one: math.dist(one.center, middle))
    return {
        "most central": outwards[0].number,
        "most remote": outwards[-1].number,
        "most crowded": min(
            figures, key=lambda one: sum(far for far, _ in _ranked(figures, one, "")[:2])
        ).number,
    }
