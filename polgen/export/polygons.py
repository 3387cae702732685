"""COCO's polygons. They follow the edges of the pixels, so that pycocotools fills the very same mask."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

_Edge = tuple[int, int, int]  # one pixel long: where it starts, and its heading
_EAST, _SOUTH, _WEST, _NORTH = range(4)
_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))


def trace_polygons(patch: NDArray[np.bool_], left: int, top: int) -> list[list[int]]:
    """x and y of each corner in turn, for each piece of a mask that is empty outside `patch`.

    COCO has no holes, so a cut of no width leads from each hole up to the next edge.
    """
    framed = np.pad(patch, 1)
    # The four pixels that meet at each corner, clockwise from the one below and to the right.
    around = [framed[1:, 1:], framed[1:, :-1], framed[:-1, :-1], framed[:-1, 1:]]
    edges = {
        (x, y, heading)
        for heading in range(4)
        for y, x in np.argwhere(around[heading] & ~around[heading - 1]).tolist()  # the mask is on the right
    }
    outlines = list(_outlines(edges))
    holes = [(x, y) for (x, y, heading), *_ in outlines if heading == _SOUTH]
    for x, y in holes:
        while around[2][y, x] and around[3][y, x]:
            edges |= {(x, y, _NORTH), (x, y - 1, _SOUTH)}
            y -= 1
    return [
        [number for x, y, _ in corners for number in (x + left, y + top)]
        for corners in (_outlines(edges) if holes else outlines)
    ]


def _outlines(edges: set[_Edge]) -> Iterator[list[_Edge]]:
    """The edges that leave each outline's corners, from its top left: east for a piece, south for a hole."""
    unvisited = set(edges)
    for edge in sorted(edges, key=lambda edge: (edge[1], edge[0], edge[2])):
        corners: list[_Edge] = []
        while edge in unvisited:
            unvisited.remove(edge)
            x, y, heading = edge
            if not corners or corners[-1][2] != heading:
                corners.append(edge)
            x, y = x + _STEPS[heading][0], y + _STEPS[heading][1]
            # Turning right first keeps apart the pieces that touch only at a corner.
            edge = next(way for turn in (1, 0, 3) if (way := (x, y, (heading + turn) % 4)) in edges)
        if corners:
            yield corners
