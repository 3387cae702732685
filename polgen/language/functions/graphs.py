"""Searches of a graph, which is given as each vertex's list of neighbours. Vertices count from 0."""

from __future__ import annotations

from collections.abc import Sequence

from polgen.errors import counted
from polgen.language.functions.function import Function, Table
from polgen.language.runtime import Undefined
from polgen.language.types import ANY_NUMBER, NUMBER, Constraint, list_of, shown

_Graph = Sequence[Sequence[float]]


def _vertex(neighbors: _Graph, number: float) -> int:
    if number != int(number) or not 0 <= number < len(neighbors):
        why = f"{shown(number)} is not a vertex of a graph of {counted(len(neighbors), 'list')}"
        raise Undefined("index-range", f"has no value: {why}", "vertices count from 0")
    return int(number)


def _search(neighbors: _Graph, start: float) -> dict[int, int]:
    """Breadth first. For each vertex in the order reached, the one before it; for the start, -1."""
    queue = [_vertex(neighbors, start)]
    previous = {queue[0]: -1}
    for vertex in queue:
        for neighbor in neighbors[vertex]:
            if neighbor not in previous:
                queue.append(_vertex(neighbors, neighbor))
                previous[queue[-1]] = vertex
    return previous


def _path_lengths(neighbors: _Graph, start: float) -> list[int]:
    lengths = [-1] * len(neighbors)
    for vertex, before in _search(neighbors, start).items():
        lengths[vertex] = 0 if before < 0 else lengths[before] + 1
    return lengths


def _shortest_path(neighbors: _Graph, start: float, end: float) -> list[int]:
    previous, vertex, path = _search(neighbors, start), _vertex(neighbors, end), []
    while vertex in previous:
        path.append(vertex)
        vertex = previous[vertex]
    return path[::-1]


_FROM = {"neighbors": Constraint(list_of(list_of(NUMBER))), "from": ANY_NUMBER}

TABLE: Table = {
    "path_lengths": Function(_FROM, list_of(NUMBER), _path_lengths, is_sized=True),
    "shortest_path": Function(_FROM | {"to": ANY_NUMBER}, list_of(NUMBER), _shortest_path, is_sized=True),
}
