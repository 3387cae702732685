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
    _check_plain(ink)
    before = min(ink, key=lambda point: math.dist(point, _pin(shapes, question).origin))
    (here,) = ink[before]
    while ink.degree(here) > 1:
        before, here = here, max(ink[here], key=lambda onward: _straightness(before, here, onward))
    return nearest(of_kind(shapes, "text"), here).text


def clues(shapes, question):
    start = _pin(shapes, question).origin
    numbers = [text for text in of_kind(shapes, "text") if text.text.isdigit()]
    wire = min(of_kind(shapes, "line"), key=lambda line: math.dist(line.path[0], start))
    first_bend = next(point for point in wire.path if abs(point[1] - start[1]) > 1)
    return {"opposite": nearest(numbers, start).text, "first bend's place": float(first_bend[0])}


def _pin(shapes, question):
    (letter,) = re.findall(r"\b[A-Z]\b", question)
    (name,) = (text for text in of_kind(shapes, "text") if text.text == letter)
    return nearest(of_kind(shapes, "circle"), name.center)


def _straightness(before, here, onward):
    one, other = np.subtract(here, before), np.subtract(onward, here)
    return one @ other / np.hypot(*one) / np.hypot(*other)


def _check_plain(ink):
    """Wires meet two at a time and squarely, and no two straight stretches run close together."""
    for point in (point for point in ink if ink.degree(point) > 2):
        turns = sorted(
            round(_straightness(one, point, other), 1) for one, other in combinations(ink[point], 2)
        )
        assert turns == [0, 0, 0, 0, 1, 1]
    for axis in (0, 1):
        tracks = sorted({one[axis] for one, other in ink.edges if one[axis] == other[axis]})
        assert all(np.diff(tracks) >= 9)
