"""Cuts the wires into pieces, forgets which belong together, and goes straight on at every crossing."""

import math
import re
from itertools import combinations

import networkx as nx
import numpy as np
import shapely

from tests.tasks.shapes import nearest, of_kind


def solve(shapes, question):
    lines = [shapely.LineString(np.round(line.path, 3)) for line in of_kind(shapes, "line")]
    ink = nx.Graph()
    for piece in shapely.unary_union(lines).geoms:
        nx.add_path(ink, piece.coords)
    _check_plain(ink, lines)
    before = min(ink, key=lambda point: math.dist(point, _pin(shapes, question).origin))
    (here,) = ink[before]
    while ink.degree(here) > 1:
        before, here = here, max(ink[here], key=lambda onward: _straightness(before, here, onward))
    return nearest(of_kind(shapes, "text"), here).text


def clues(shapes, question):
    start = _pin(shapes, question).origin
    numbers = [text for text in of_kind(shapes, "text") if text.text.isdigit()]
    return {"opposite": nearest(numbers, start).text}


def _pin(shapes, question):
    (letter,) = re.findall(r"\b[A-Z]\b", question)
    (name,) = (text for text in of_kind(shapes, "text") if text.text == letter)
    return nearest(of_kind(shapes, "circle"), name.center)


def _straightness(before, here, onward):
    one, other = np.subtract(here, before), np.subtract(onward, here)
    return one @ other / np.hypot(*one) / np.hypot(*other)


def _check_plain(ink, lines):
    """Wires meet two at a time and steeply, and keep apart wherever they do not cross."""
    crossings = [point for point in ink if ink.degree(point) > 2]
    for point in crossings:
        turns = sorted(_straightness(one, point, other) for one, other in combinations(ink[point], 2))
        assert len(turns) == 6 and turns[3] < math.cos(math.radians(40)) and turns[4] > 0.9
    apart = shapely.MultiPoint(crossings).buffer(7, quad_segs=3)
    pieces = shapely.get_parts([line.difference(apart) for line in lines])
    one, other = shapely.STRtree(pieces).query(pieces, "dwithin", 4.8)
    assert all(one == other)
