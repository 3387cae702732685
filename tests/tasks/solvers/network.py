"""Joins the discs at the ends of each line, and asks networkx."""

import math
from itertools import combinations

import networkx as nx
import numpy as np
import shapely

from tests.tasks.shapes import of_kind


def solve(shapes, question):
    graph, red, blue = _graph(shapes)
    discs = list(graph)
    centers = shapely.points([disc.origin for disc in discs])
    strokes = {edge: shapely.LineString([disc.origin for disc in edge]) for edge in graph.edges}
    for stroke in strokes.values():
        assert sum(shapely.distance(centers, stroke) < red.radius + 5) == 2, "a link grazes a third node"
    for one, other in combinations(strokes, 2):
        turn = abs(math.sin(_heading(*one) - _heading(*other)))
        assert turn > math.sin(math.radians(15)) or not strokes[one].crosses(strokes[other])
    return nx.shortest_path_length(graph, red, blue)


def clues(shapes, question):
    graph, red, blue = _graph(shapes)
    return {
        "straight line": math.dist(red.origin, blue.origin),
        "links at the ends": graph.degree(red) + graph.degree(blue),
        "leaves": sum(degree == 1 for _, degree in graph.degree),
    }


def _graph(shapes):
    discs, graph = of_kind(shapes, "circle"), nx.Graph()
    centers = np.array([disc.origin for disc in discs])
    for line in of_kind(shapes, "line"):
        graph.add_edge(*(discs[np.hypot(*(centers - end).T).argmin()] for end in line.path))
    (red,), (blue,) = ([disc for disc in discs if disc.color == color] for color in ("red", "blue"))
    return graph, red, blue


def _heading(one, other):
    return math.atan2(*(other.origin - one.origin))
