"""Lays a grid over the walls, and searches it from the dot."""

import math

import networkx as nx
import numpy as np
import shapely

from tests.tasks.shapes import nearest, of_kind


def solve(shapes, question):
    lines = of_kind(shapes, "line")
    walls = shapely.MultiLineString([line.path for line in lines if line.color == "black"])
    shapely.prepare(walls)
    xs, ys = (_middles([point[axis] for line in lines for point in line.path]) for axis in (0, 1))
    grid = nx.grid_2d_graph(xs, ys)
    grid.remove_edges_from([edge for edge in grid.edges if walls.intersects(shapely.LineString(edge))])
    (dot,) = of_kind(shapes, "circle")
    steps = nx.shortest_path_length(grid, min(grid, key=lambda cell: math.dist(cell, dot.origin)))
    reached = []
    for name in of_kind(shapes, "text"):
        cell = min(grid, key=lambda cell: math.dist(cell, name.origin))
        assert not walls.intersects(shapely.LineString([cell, name.origin])), "a letter has no opening"
        if cell in steps:
            reached.append((name.text, steps[cell]))
    ((letter, count),) = reached
    return count if "steps" in question else letter


def clues(shapes, question):
    (dot,) = of_kind(shapes, "circle")
    return {"nearest exit": nearest(of_kind(shapes, "text"), dot.origin).text}


def _middles(edges):
    edges = np.unique(np.round(edges, 3))
    assert np.ptp(np.diff(edges)) < 0.01
    return ((edges[1:] + edges[:-1]) / 2).tolist()
