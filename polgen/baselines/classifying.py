"""Trains `recursive` or `cnn` to give a dataset's class."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from polgen.baselines.cnn import SmallCnn
from polgen.baselines.context import TrainingContext
from polgen.baselines.fitting import Guesses, batches, fit, measure
from polgen.baselines.pictures import read_picture
from polgen.baselines.recursive import RecursiveNetwork
from polgen.baselines.runs import Run
from polgen.baselines.settings import Settings
from polgen.baselines.splits import Division, divide
from polgen.baselines.structures import structure_of
from polgen.dataset.layout import Row
from polgen.dataset.reader import DatasetFolder
from polgen.errors import PolgenError


class _Learner(NamedTuple):
    network: nn.Module
    logits: Callable[[Sequence[int]], Tensor]  # of the rows at these positions
    inputs: dict[str, Any]


def train_classifier(root: Path, settings: Settings, bench: TrainingContext) -> Run:
    folder = DatasetFolder(root)
    rows = list(folder.rows())
    division = divide([row.split for row in rows], range(len(rows)), settings)
    torch.manual_seed(settings.seed)
    if settings.model == "cnn":
        network, logits, inputs = _on_pixels(folder, rows, settings, bench)
    else:
        network, logits, inputs = _on_structures(folder, rows, division, settings, bench)
    network.to(bench.device)
    numbers = {name: number for number, name in enumerate(folder.classes)}
    targets = torch.tensor([numbers[row.label] for row in rows], device=bench.device)

    def guess(batch: Sequence[int]) -> Guesses:
        return Guesses(logits(batch), targets[list(batch)])

    bench.say(division.describe("sample"))
    history = fit(network, guess, division, settings, bench)
    measures = {split: measure(network, guess, members) for split, members in division.predicted.items()}
    with torch.no_grad():
        predictions = [
            {"id": rows[position].id, "label": folder.classes[number]}
            for batch in batches(sorted(p for members in division.predicted.values() for p in members))
            for position, number in zip(batch, logits(batch).argmax(1).tolist(), strict=True)
        ]
    return Run(settings, network, {"classes": folder.classes, **inputs}, history, measures, predictions)


def _on_pixels(
    folder: DatasetFolder, rows: list[Row], settings: Settings, bench: TrainingContext
) -> _Learner:
    pictures = torch.empty(len(rows), 3, settings.size, settings.size, dtype=torch.uint8)
    with bench.progress("Reading", len(rows), "pictures") as advance:
        for position, row in enumerate(rows):
            pictures[position] = read_picture(folder.root / row.image, settings.size)
            advance(1)
    network = SmallCnn(len(folder.classes), settings.width)
    return _Learner(network, lambda batch: network(pictures[list(batch)].to(bench.device)), {})


def _on_structures(
    folder: DatasetFolder, rows: list[Row], division: Division, settings: Settings, bench: TrainingContext
) -> _Learner:
    structures = []
    with bench.progress("Reading", len(rows), "trees") as advance:
        for row in rows:
            try:
                structures.append(structure_of(folder.tree(row), settings.graph))
            except (LookupError, TypeError, ValueError):
                raise PolgenError(
                    f"'{folder.root / row.tree}' is damaged", hint="run 'polgen verify'"
                ) from None
            advance(1)
    training = [structures[position] for position in division.train]
    symbols = sorted({symbol for structure in training for symbol in structure.symbols})
    network = RecursiveNetwork(symbols, len(folder.classes), settings.width)
    network.standardize_on(training)
    return _Learner(network, lambda batch: network([structures[p] for p in batch]), {"symbols": symbols})
