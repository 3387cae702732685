"""Finds where one sheet's edge is seen to cut across another, and orders the sheets by that alone."""

import re
from itertools import pairwise, permutations

import networkx as nx
from shapely import Polygon, box, union_all

from tests.tasks.shapes import of_kind

_SHORTEST_CUT = 20  # pixels of edge
_LEAST_SHOWN = 5  # pixels of the lower sheet beside it


def solve(shapes, question):
    sheets = _sheets(shapes)
    lies_on = nx.DiGraph()
    lies_on.add_nodes_from(sheets)
    shown = {
        name: seen.buffer(-_LEAST_SHOWN / 2).buffer(_LEAST_SHOWN / 2 + 0.1)
        for name, (_, seen) in sheets.items()
    }
    for upper, lower in permutations(sheets, 2):
        (whole, seen), under = sheets[upper], sheets[lower][0]
        cut = whole.exterior & seen.buffer(0.1) & shown[lower] & under.buffer(-1)
        if cut.length >= _SHORTEST_CUT:
            lies_on.add_edge(upper, lower)
    order = list(nx.topological_sort(lies_on))
    assert all(lies_on.has_edge(*pair) for pair in pairwise(order)), "another order would look the same"
    return order[_rank(question) - 1]


def _rank(question):
    return int(re.search(r"\d+", question)[0])


def _sheets(shapes):
    """Each letter's sheet, and the part of it that is seen."""
    rects, sheets = of_kind(shapes, "rect"), {}
    for rect in rects:
        whole = Polygon(rect.corners)
        seen = whole - union_all([Polygon(other.corners) for other in rects if other.layer > rect.layer])
        (letter,) = [text for text in of_kind(shapes, "text") if seen.contains(box(*text.box))]
        assert letter.layer > rect.layer
        sheets[letter.text] = whole, seen
    return sheets


def clues(shapes, question):
    letters = of_kind(shapes, "text")
    return {"the letter at that place down the page": letters[_rank(question) - 1].text}
