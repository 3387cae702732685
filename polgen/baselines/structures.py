"""What the recursive network is shown of a sample: a rooted tree of symbols, geometry and colour."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from polgen.colors import parse_color
from polgen.graphs import GraphKind, extent, graph_of
from polgen.scene import Node, Tree

FEATURES = 15
PLACES = 8  # later children share the last place


class Structure(NamedTuple):
    """An entry for each node, parents before their children."""

    symbols: list[str]
    parents: NDArray[np.int64]  # the root is its own
    depths: NDArray[np.int64]
    places: NDArray[np.int64]  # among its siblings
    features: NDArray[np.float32]


def structure_of(tree: Tree, kind: GraphKind) -> Structure:
    """Rule names, part names and declared attributes are never read."""
    graph = graph_of(tree, kind)
    nodes = graph.nodes or tree["nodes"][:1]  # a scene with no parts still needs a state
    parents, depths, places = np.zeros((3, len(nodes)), dtype=np.int64)
    for parent, child, place in graph.edges():
        parents[child], depths[child], places[child] = parent, depths[parent] + 1, min(place, PLACES - 1)
    own = np.array([_features(tree, node) for node in nodes], dtype=np.float32)
    offsets = own[:, :2] - own[parents, :2]
    return Structure([node["symbol"] for node in nodes], parents, depths, places, np.hstack([own, offsets]))


def _features(tree: Tree, node: Node) -> list[float]:
    """Centre and size; then, for a terminal, where its pixmap's axes point, its scale and its colour."""
    a, b, _, d, e, _ = node.get("transform", [0.0] * 6)
    across, down = math.hypot(a, d) or 1, math.hypot(b, e) or 1
    scale = math.sqrt(across * down) * 256 / tree["canvas"]["width"] if "transform" in node else 0
    tint = node["attributes"]["color"] if "transform" in node else None
    color = parse_color(tint) if tint else None
    return [
        *extent(tree, node),
        *(a / across, d / across, b / down, e / down, scale),
        *(level / 255 for level in color or (0, 0, 0)),
        color is not None,
    ]
