"""What the recursive network is shown of a sample: a rooted tree of symbols, geometry and colour."""

from __future__ import annotations

import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polgen.colors import parse_color
from polgen.scene import Node, Tree, children, part_edges, terminals

FEATURES = 15
PLACES = 8  # later children share the last place
SCENE = ""  # the symbol of the root that is put above a part graph


class Structure(NamedTuple):
    """An entry for each node, breadth first."""

    symbols: list[str]
    parents: NDArray[np.int64]  # -1 for the root
    depths: NDArray[np.int64]
    places: NDArray[np.int64]  # among its siblings
    features: NDArray[np.float32]


def structure_of(tree: Tree, graph: str) -> Structure:
    """`graph` is "tree" or "parts". Rule names, part names and declared attributes are never read."""
    nodes, canvas = tree["nodes"], tree["canvas"]
    side = max(canvas["width"], canvas["height"])
    below = children(tree) if graph == "tree" else _spanning_tree(tree)
    visits = [(0, -1, 0, 0)]
    for position, (node_id, _, depth, _) in enumerate(visits):  # grows as it is read
        visits += [
            (part, position, depth + 1, min(place, PLACES - 1)) for place, part in enumerate(below[node_id])
        ]
    ids, parents, depths, places = np.array(visits, dtype=np.int64).T

    own = np.array([_features(nodes[node_id], side) for node_id in ids], dtype=np.float32)
    offsets = own[:, :2] - own[parents.clip(0), :2]
    symbols = [nodes[node_id]["symbol"] for node_id in ids]
    if graph == "parts":
        symbols[0] = SCENE
    return Structure(symbols, parents, depths, places, np.hstack([own, offsets]))


def _features(node: Node, side: int) -> list[float]:
    """Centre and size; then, for a terminal, where its pixmap's axes point, its scale and its colour."""
    x0, y0, x1, y1 = (edge / side for edge in node["bbox"] or (0, 0, 0, 0))
    a, b, _, d, e, _ = node.get("transform", [0.0] * 6)
    across, down = math.hypot(a, d) or 1, math.hypot(b, e) or 1
    tint = node["attributes"]["color"] if node["rule"] is None else None
    color = parse_color(tint) if tint else None
    return [
        *((x0 + x1) / 2, (y0 + y1) / 2, x1 - x0, y1 - y0),
        *(a / across, d / across, b / down, e / down, math.sqrt(abs(a * e - b * d)) / side * 256),
        *(level / 255 for level in color or (0, 0, 0)),
        color is not None,
    ]


def _spanning_tree(tree: Tree) -> dict[int, list[int]]:
    """Each piece of the part graph hangs from node 0 by its lowest part. Children go top to bottom."""

    def height(node_id: int) -> tuple[float, float]:
        x0, y0, x1, y1 = tree["nodes"][node_id]["bbox"] or (0, 0, 0, 0)
        return y0 + y1, x0 + x1

    neighbors = defaultdict(list)
    for one, other in part_edges(tree):
        neighbors[one].append(other)
        neighbors[other].append(one)
    below: dict[int, list[int]] = {0: []}
    for lowest in sorted((node["id"] for node in terminals(tree)), key=height, reverse=True):
        if lowest in below:
            continue
        below[0].insert(0, lowest)
        below[lowest], piece = [], [lowest]
        for part in piece:  # grows as it is read
            below[part] = sorted((other for other in neighbors[part] if other not in below), key=height)
            below.update({other: [] for other in below[part]})
            piece += below[part]
    return below
