"""Reads every sample once, and keeps what the checks need of it."""

from __future__ import annotations

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from polgen.audit.audited import AuditedDataset, in_turn
from polgen.audit.conditions import SplitConditions
from polgen.audit.features import Column, Feature, Numbers, by_path, columns
from polgen.audit.pixels import DIGEST_SIZE, pixel_digest
from polgen.generation.change_target import unindexed
from polgen.generation.stored import is_as_made
from polgen.generation.workers import batched, run_tasks
from polgen.progress import Progress
from polgen.sample import Sample
from polgen.scene import paths

_CHUNK = 100
_NODES_IN_A_CHUNK = 20_000
_MOST_PATHS = 500
_PILOT_TREES, _PILOT_NODES = 600, 100_000
_MEASURED_NODES = 600_000  # of each split
_FEWEST_MEASURED, _MOST_MEASURED = 1000, 20_000
_HIDDEN_KEPT = 500  # samples, for each place and class


class PartLocation(NamedTuple):
    """Where a hidden part is found."""

    symbol: str
    path: str  # without indices
    in_class: str


@dataclass
class Survey:
    """The lists have an entry for each sample, in id order."""

    splits: list[str] = field(default_factory=list)
    filed: list[str] = field(default_factory=list)  # the class of the sample's folder
    classes: list[str] = field(default_factory=list)  # the true class
    digests: bytearray = field(default_factory=bytearray)  # of the pixels
    misplaced: list[int] = field(default_factory=list)  # whose trees say that they belong elsewhere
    failures: dict[tuple[str, str], list[int]] = field(default_factory=dict)  # by split and condition
    hidden: Counter[str] = field(default_factory=Counter)  # samples, by the symbol that is hidden
    hiding: dict[PartLocation, list[int]] = field(default_factory=dict)
    pieces: dict[Feature, list[Column]] = field(default_factory=dict)
    measured: int = 0
    paths: tuple[str, ...] = ()  # of the nodes that are measured
    parts_left_out: bool = False

    def add(self, other: Survey) -> None:
        self.splits += map(sys.intern, other.splits)
        self.filed += map(sys.intern, other.filed)
        self.classes += map(sys.intern, other.classes)
        self.digests += other.digests
        self.misplaced += other.misplaced
        self.hidden += other.hidden
        self.measured += other.measured
        self.parts_left_out |= other.parts_left_out
        for condition, numbers in other.failures.items():
            self.failures.setdefault(condition, []).extend(numbers)
        for place, numbers in other.hiding.items():
            kept = self.hiding.setdefault(place, [])
            kept += numbers[: _HIDDEN_KEPT - len(kept)]
        for feature, pieces in other.pieces.items():
            self.pieces.setdefault(feature, []).extend(pieces)

    def pictures(self) -> Numbers:
        """A number for each sample, which is the same for the same pixels."""
        return np.unique(np.frombuffer(self.digests, f"V{DIGEST_SIZE}"), return_inverse=True)[1]

    def assorted(self, count: int) -> list[int]:
        """Samples of every split and class."""
        groups = defaultdict(list)
        for number, group in enumerate(zip(self.splits, self.classes, strict=True)):
            groups[group].append(number)
        return list(islice(in_turn(groups.values()), count))


def survey(dataset: AuditedDataset, workers: int, progress: Progress) -> Survey:
    groups: dict[tuple[str, str], list[int]] = defaultdict(list)
    splits: dict[str, list[int]] = defaultdict(list)
    for number, sample in enumerate(dataset.source.samples()):  # not labels.csv, which may be altered
        groups[sample.split, sample.label].append(number)
        splits[sample.split].append(number)
    wanted, nodes = _pilot(dataset, groups.values())
    whole = Survey(paths=wanted)
    limit = max(_FEWEST_MEASURED, min(_MOST_MEASURED, _MEASURED_NODES // min(nodes, _MOST_PATHS)))
    work = partial(_survey_chunk, dataset, wanted, {split: own[:limit][-1] for split, own in splits.items()})
    chunks = batched(dataset.source.numbers(), max(1, min(_CHUNK, _NODES_IN_A_CHUNK // nodes)))
    with (
        progress("reading", dataset.source.count) as advance,
        closing(run_tasks(work, chunks, workers)) as results,
    ):
        for part in results:
            whole.add(part)
            advance(len(part.classes))
    return whole


def _pilot(dataset: AuditedDataset, groups: Iterable[list[int]]) -> tuple[tuple[str, ...], int]:
    """The commonest paths in some trees of every split and class, and the mean size of those trees."""
    counts, trees, nodes = Counter[str](), 0, 0
    for number in islice(in_turn(groups), _PILOT_TREES):
        found = paths(dataset.source.sample(number).tree)
        counts.update(found)
        trees, nodes = trees + 1, nodes + len(found)
        if nodes > _PILOT_NODES:
            break
    return tuple(path for path, _ in counts.most_common(_MOST_PATHS)), max(1, nodes // max(1, trees))


def _survey_chunk(
    dataset: AuditedDataset, wanted: tuple[str, ...], last_measured: dict[str, int], numbers: list[int]
) -> Survey:
    found, measured, places = Survey(), [], dict.fromkeys(wanted)
    conditions = {split: SplitConditions(dataset.plan, split) for split in dataset.source.splits}
    for number in numbers:
        sample = dataset.source.sample(number)
        tree, png = sample.tree, sample.png
        with dataset.reading(sample, "image"):
            found.digests += pixel_digest(png)
        with dataset.reading(sample):
            _note(dataset, found, sample, conditions[sample.split])
            if number <= last_measured[sample.split]:
                tree["id"] = sample.id
                measured.append(sample)
                found.parts_left_out |= not by_path(tree).keys() <= places.keys()
    try:
        taken = columns([sample.tree for sample in measured], places)
    except (LookupError, TypeError, ValueError, AttributeError):
        for sample in measured:  # to name the tree at fault
            with dataset.reading(sample):
                columns([sample.tree], places)
        raise
    found.pieces = {feature: [column] for feature, column in taken.items()}
    found.measured = len(measured)
    return found


def _note(dataset: AuditedDataset, found: Survey, sample: Sample, conditions: SplitConditions) -> None:
    tree, number = sample.tree, int(sample.id)
    label = tree["labels"][dataset.label] if dataset.plan.grammar.labels else tree["nodes"][0]["rule"]
    true_class = sys.intern(label or "")
    found.splits.append(sample.split)
    found.filed.append(sample.label)
    found.classes.append(true_class)
    if (tree["id"], tree["split"], tree["label"]) != (sample.id, sample.split, sample.label):
        found.misplaced.append(number)
    failing = conditions.failing(tree)
    # --size rounds boxes, and a tree rounds shapes, which can carry a sound one over the very edge of a condition.
    if failing and not (
        (conditions.size or conditions.grammar.has_lists)
        and is_as_made(dataset.generator.make(number).tree, tree)
    ):
        for text in failing:
            found.failures.setdefault((sample.split, text), []).append(number)
    hidden = dataset.occlusion.hidden(tree)
    found.hidden.update(set(hidden.values()))
    for symbol, path in dict.fromkeys((one, unindexed(at)) for at, one in hidden.items()):
        found.hiding.setdefault(PartLocation(symbol, path, true_class), []).append(number)
