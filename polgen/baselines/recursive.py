"""A recursive network: one cell, applied from the leaves up, gives each node a state from its children's."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from polgen.colors import parse_color
from polgen.graphs import GraphKind, extent, graph_of
from polgen.scene import Node, Tree

FEATURES = 15
PLACES = 8  # later children share the last place
_LEAST_SPREAD = 0.02  # so that a feature that hardly varies in training is not blown up later


class Structure(NamedTuple):
    """What the network is shown of a sample: an entry for each node, parents before their children."""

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


class RecursiveNetwork(nn.Module):
    mean: Tensor
    spread: Tensor

    def __init__(self, symbols: Sequence[str], classes: int, width: int) -> None:
        super().__init__()
        self.numbers = {symbol: number for number, symbol in enumerate(symbols, 1)}
        self.symbol = nn.Embedding(len(symbols) + 1, width, padding_idx=0)  # 0 is any unknown symbol
        self.place = nn.Embedding(PLACES, width)
        self.geometry = nn.Linear(FEATURES, width)
        self.from_children = nn.Linear(width, width, bias=False)
        self.cell = nn.Sequential(nn.ReLU(), nn.Linear(width, width))
        self.classifier = nn.Sequential(nn.Linear(width, width), nn.ReLU(), nn.Linear(width, classes))
        self.register_buffer("mean", torch.zeros(FEATURES))
        self.register_buffer("spread", torch.ones(FEATURES))
        with torch.no_grad():
            self.symbol.weight *= 0.5
            self.place.weight *= 0.5

    def standardize_on(self, structures: Sequence[Structure]) -> None:
        features = torch.from_numpy(np.concatenate([structure.features for structure in structures]))
        self.mean.copy_(features.mean(0))
        self.spread.copy_(features.std(0, correction=0).clamp(min=_LEAST_SPREAD))

    def forward(self, structures: Sequence[Structure]) -> Tensor:
        """All the nodes of one depth, in all the trees, go through the cell at once."""
        sizes = [len(structure.symbols) for structure in structures]
        depths = np.concatenate([structure.depths for structure in structures])
        order = depths.argsort(kind="stable")
        level_sizes = np.bincount(depths)
        # Each node's parent, as a position within the level above.
        within_level = order.argsort() - (level_sizes.cumsum() - level_sizes)[depths]
        first_nodes = np.repeat(np.cumsum(sizes) - sizes, sizes)
        parents = within_level[np.concatenate([structure.parents for structure in structures]) + first_nodes]

        symbols = [self.numbers.get(symbol, 0) for structure in structures for symbol in structure.symbols]
        places = np.concatenate([structure.places for structure in structures])
        features = np.concatenate([structure.features for structure in structures])
        symbol, place, feature, parent = (
            torch.from_numpy(values[order]).to(self.mean.device)
            for values in (np.array(symbols, dtype=np.int64), places, features, parents)
        )
        inputs = self.symbol(symbol) + self.place(place) + self.geometry((feature - self.mean) / self.spread)

        widths = level_sizes.tolist()
        levels = list(zip(torch.split(inputs, widths), torch.split(parent, widths), strict=True))
        states, parents_below = inputs[:0], parent[:0]
        for level, level_parents in reversed(levels):
            sums = torch.zeros_like(level).index_add(0, parents_below, states)
            states, parents_below = self.cell(level + self.from_children(sums)).tanh(), level_parents
        logits: Tensor = self.classifier(states)
        return logits
