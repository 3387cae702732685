"""Reads every sample once, and keeps what the checks need of it."""

from __future__ import annotations

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import numpy as np

from polgen.audit.audited import AuditedDataset, in_turn
from polgen.audit.conditions import Conditions
from polgen.audit.features import Column, Feature, Numbers, by_path, columns, joined
from polgen.audit.pixels import DIGEST_SIZE, pixel_digest
from polgen.dataset.layout import Row, format_id
from polgen.generation.workers import batched, run_tasks
from polgen.progress import Progress
from polgen.scene import Tree, paths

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

    def row(self, number: int) -> Row:
        return Row(format_id(number), self.splits[number], self.filed[number], {})

    def column(self, feature: Feature) -> Column | None:
        return joined(self.pieces[feature])

    def pictures(self) -> Numbers:
        """A number for each sample, which is the same for the same pixels."""
        return np.unique(np.frombuffer(self.digests, f"V{DIGEST_SIZE}"), return_inverse=True)[1]

    def assorted(self, count: int) -> list[int]:
        """Samples of every split and class."""
        groups = defaultdict(list)
        for number, group in enumerate(zip(self.splits, self.classes, strict=True)):
            groups[group].append(number)
        return list(islice(in_turn(groups.values()), count))


def survey(audited: AuditedDataset, workers: int, progress: Progress) -> Survey:
    wanted, nodes = _pilot(audited)
    whole = Survey(paths=wanted)
    limit = max(_FEWEST_MEASURED, min(_MOST_MEASURED, _MEASURED_NODES // min(nodes, _MOST_PATHS)))
    tasks = _marked(audited.rows(), limit)
    chunks = batched(tasks, max(1, min(_CHUNK, _NODES_IN_A_CHUNK // nodes)))
    with (
        progress("reading", audited.source.count) as advance,
        closing(run_tasks(_Surveyor(audited, wanted), chunks, workers)) as results,
    ):
        for part in results:
            whole.add(part)
            advance(len(part.classes))
    return whole


def _pilot(audited: AuditedDataset) -> tuple[tuple[str, ...], int]:
    """The commonest paths in some trees of every split and class, and the mean size of those trees."""
    groups: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in audited.rows():
        if len(groups[row.split, row.label]) < _PILOT_TREES:
            groups[row.split, row.label].append(row)
    counts, trees, nodes = Counter[str](), 0, 0
    for row in islice(in_turn(groups.values()), _PILOT_TREES):
        found = paths(audited.source.sample(int(row.id)).tree)
        counts.update(found)
        trees, nodes = trees + 1, nodes + len(found)
        if nodes > _PILOT_NODES:
            break
    return tuple(path for path, _ in counts.most_common(_MOST_PATHS)), max(1, nodes // max(1, trees))


def _marked(rows: Iterable[Row], limit: int) -> Iterator[tuple[Row, bool]]:
    """Each row, and whether it is among the first of its split, whose features are measured."""
    seen = Counter[str]()
    for row in rows:
        seen[row.split] += 1
        yield row, seen[row.split] <= limit


class _Surveyor:
    def __init__(self, audited: AuditedDataset, wanted: tuple[str, ...]) -> None:
        self.audited = audited
        self.wanted = dict.fromkeys(wanted)

    def __call__(self, chunk: list[tuple[Row, bool]]) -> Survey:
        audited, found, measured = self.audited, Survey(), {}
        conditions = {split: Conditions(audited.plan, split) for split in audited.source.splits}
        for row, is_measured in chunk:
            sample = audited.source.sample(int(row.id))
            tree, png = sample.tree, sample.png
            with audited.reading(row.image):
                found.digests += pixel_digest(png)
            with audited.reading(row.tree):
                self._note(found, row, tree, conditions[row.split])
                if is_measured:
                    tree["id"], measured[row.id] = row.id, tree
                    found.parts_left_out |= not by_path(tree).keys() <= self.wanted.keys()
        try:
            taken = columns(list(measured.values()), self.wanted)
        except (LookupError, TypeError, ValueError, AttributeError):
            for row, _ in chunk:  # to name the tree at fault
                with audited.reading(row.tree):
                    columns([audited.source.sample(int(row.id)).tree], self.wanted)
            raise
        found.pieces = {feature: [column] for feature, column in taken.items()}
        found.measured = len(measured)
        return found

    def _note(self, found: Survey, row: Row, tree: Tree, conditions: Conditions) -> None:
        audited, number = self.audited, int(row.id)
        true_class = (
            tree["labels"][audited.label] if audited.plan.grammar.labels else tree["nodes"][0]["rule"]
        )
        true_class = sys.intern(true_class or "")
        found.splits.append(row.split)
        found.filed.append(row.label)
        found.classes.append(true_class)
        if (tree["id"], tree["split"], tree["label"]) != row[:3]:
            found.misplaced.append(number)
        failing = conditions.failing(tree)
        if failing and not (conditions.size and self._is_as_made(number, tree)):
            for text in failing:
                found.failures.setdefault((row.split, text), []).append(number)
        hidden = audited.occlusion.hidden(tree)
        found.hidden.update(set(hidden.values()))
        for place in dict.fromkeys(
            PartLocation(symbol, re.sub(r"\[[^\]]*\]", "", path), true_class)
            for path, symbol in hidden.items()
        ):
            found.hiding.setdefault(place, []).append(number)

    def _is_as_made(self, number: int, tree: Tree) -> bool:
        """--size rounds boxes, which can carry a sound tree over the very edge of a condition."""
        made = self.audited.generator.make(number).tree
        nodes = [{key: value for key, value in node.items() if key != "visible"} for node in tree["nodes"]]
        return [nodes, tree["globals"], tree["labels"]] == [made["nodes"], made["globals"], made["labels"]]
