"""Trains `recursive` or `cnn` to give a dataset's class."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from polgen.baselines.cnn import SmallCnn
from polgen.baselines.context import TrainingContext
from polgen.baselines.encoder import picture_tensor
from polgen.baselines.fitting import MEASURING_BATCH, Guesses, fit, measure
from polgen.baselines.recursive import RecursiveNetwork, structure_of
from polgen.baselines.runs import TrainingRun
from polgen.baselines.settings import TrainingSettings
from polgen.baselines.splits import Division, divide
from polgen.generation.workers import batched
from polgen.sample import SampleSource


class _Learner(NamedTuple):
    network: nn.Module
    logits: Callable[[Sequence[int]], Tensor]  # of the rows at these positions
    inputs: dict[str, Any]


def train_classifier(
    source: SampleSource, settings: TrainingSettings, context: TrainingContext
) -> TrainingRun:
    rows = list(source.rows())
    division = divide([row.split for row in rows], range(len(rows)), settings)
    torch.manual_seed(settings.seed)
    if settings.model == "cnn":
        network, logits, inputs = _on_pixels(source, settings, context)
    else:
        network, logits, inputs = _on_structures(source, division, settings, context)
    network.to(context.device)
    numbers = {name: number for number, name in enumerate(source.classes)}
    targets = torch.tensor([numbers[row.label] for row in rows], device=context.device)

    def guess(batch: Sequence[int]) -> Guesses:
        return Guesses(logits(batch), targets[list(batch)])

    context.say(division.describe("sample"))
    history = fit(network, guess, division, settings, context)
    measures = {split: measure(network, guess, members) for split, members in division.predicted.items()}
    predicted = sorted(p for members in division.predicted.values() for p in members)
    with torch.no_grad():
        predictions = [
            {"id": rows[position].id, "label": source.classes[number]}
            for batch in batched(predicted, MEASURING_BATCH)
            for position, number in zip(batch, logits(batch).argmax(1).tolist(), strict=True)
        ]
    return TrainingRun(
        settings, network, {"classes": source.classes, **inputs}, history, measures, predictions
    )


def _on_pixels(source: SampleSource, settings: TrainingSettings, context: TrainingContext) -> _Learner:
    pictures = torch.empty(source.count, 3, settings.size, settings.size, dtype=torch.uint8)
    with context.progress("Reading", source.count, "pictures") as advance:
        for position, sample in enumerate(source.samples()):
            pictures[position] = picture_tensor(sample.image, settings.size)
            advance(1)
    network = SmallCnn(len(source.classes), settings.width)
    return _Learner(network, lambda batch: network(pictures[list(batch)].to(context.device)), {})


def _on_structures(
    source: SampleSource, division: Division, settings: TrainingSettings, context: TrainingContext
) -> _Learner:
    structures = []
    with context.progress("Reading", source.count, "trees") as advance:
        for sample in source.samples():
            structures.append(structure_of(sample.tree, settings.graph))
            advance(1)
    training = [structures[position] for position in division.train]
    symbols = sorted({symbol for structure in training for symbol in structure.symbols})
    network = RecursiveNetwork(symbols, len(source.classes), settings.width)
    network.standardize_on(training)
    return _Learner(network, lambda batch: network([structures[p] for p in batch]), {"symbols": symbols})
