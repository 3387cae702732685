"""A recursive network: one cell, applied from the leaves up, gives each node a state from its children's."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from polgen.baselines.structures import FEATURES, PLACES, Structure

_LEAST_SPREAD = 0.02  # so that a feature that hardly varies in training is not blown up later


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
