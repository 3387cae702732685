"""The features of a tree: its globals and background, and each node's attributes and box."""

from __future__ import annotations

import math
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from polgen.audit.report import FeatureKind
from polgen.language.types import shown
from polgen.scene import Node, Tree, paths

Numbers = NDArray[np.intp]
Owner = tuple[str, str]  # a path, and whether its node or its box is meant

_MEASURES = ("x", "y", "width", "height")
_MOST_OF_A_LIST = 12
_STEPS_IN_A_PIXEL = 64
# Boxes are cut into steps at a point that no round number falls on, since the noise in their last
# decimal depends on where they lie, and so on the class.
_CUT = 0.437_127


class Feature(NamedTuple):
    kind: FeatureKind
    path: str  # of the node; empty for the root, a global and the background
    name: str

    @property
    def owner(self) -> Owner:
        """What a sample needs, to have this feature."""
        path = parent_path(self.path) if (self.kind, self.name) == ("part", "has") else self.path
        return path, "box" if self.kind == "box" else "node"

    def __str__(self) -> str:
        """As near as may be to what a label would write."""
        node = self.path or "self"
        if self.kind in ("global", "background"):
            return self.name
        return f"{self.name}({node})" if self.kind in ("box", "part") else f"{node}.{self.name}"


class Column(NamedTuple):
    samples: Numbers  # those that have the feature
    values: NDArray[Any]  # floats, or texts as objects; a single one stands for all


def by_path(tree: Tree) -> dict[str, Node]:
    return dict(zip(paths(tree), tree["nodes"], strict=True))


def owners(tree: Tree) -> set[Owner]:
    nodes = by_path(tree)
    return {(path, "node") for path in nodes} | {
        (path, "box") for path, node in nodes.items() if node["bbox"]
    }


def parent_path(path: str) -> str:
    return path.rpartition(".")[0]


def columns(trees: Sequence[Tree], wanted: Collection[str]) -> dict[Feature, Column]:
    """Of the nodes at the `wanted` paths. A part is present or not only where its parent is present."""
    numbers = np.array([int(tree["id"]) for tree in trees], np.intp)
    found = {}
    for feature, values in _gathered([dict(_scene_features(tree)) for tree in trees]):
        found[feature] = _column(numbers, values)
    nodes: dict[str, dict[int, Node]] = {path: {} for path in wanted}
    for position, tree in enumerate(trees):
        for path, node in by_path(tree).items():
            if path in nodes:
                nodes[path][position] = node
    for path, found_at in nodes.items():
        if path and (parents := nodes.get(parent_path(path))):
            present = [position in found_at for position in parents]
            found[Feature("part", path, "has")] = _column(numbers[list(parents)], present)
        having = numbers[list(found_at)]
        for (kind, name), values in _gathered([_node_features(node) for node in found_at.values()]):
            found[Feature(kind, path, name)] = _column(having, values)
    return found


def joined(pieces: Sequence[Column]) -> Column | None:
    """None for a feature that never varies."""
    if all(len(piece.values) == 1 and piece.values[0] == pieces[0].values[0] for piece in pieces):
        return None
    values = [np.broadcast_to(piece.values, piece.samples.shape) for piece in pieces]
    if any(piece.dtype == object for piece in values):
        values = [piece if piece.dtype == object else _texts(piece.tolist()) for piece in values]
    return Column(np.concatenate([piece.samples for piece in pieces]), np.concatenate(values))


def differences(before: Tree, after: Tree, wanted: Collection[str]) -> set[Feature]:
    """The features that both trees have, with other values."""
    then = dict(_scene_features(before))
    found = {feature for feature, value in _scene_features(after) if then.get(feature, value) != value}
    old, new = by_path(before), by_path(after)
    for path in old.keys() ^ new.keys():
        if path in wanted and parent_path(path) in old and parent_path(path) in new:
            found.add(Feature("part", path, "has"))
    for path in old.keys() & new.keys():
        if path in wanted and old[path] != new[path]:
            one, other = _node_features(old[path]), _node_features(new[path])
            found.update(Feature(key[0], path, key[1]) for key in one if other.get(key, one[key]) != one[key])
    return found


def _scene_features(tree: Tree) -> Iterator[tuple[Feature, Any]]:
    for name, value in _scalars(tree["globals"]):
        yield Feature("global", "", name), value
    for name, value in tree["canvas"].items():
        if name in ("background", "image", "noise", "blur"):
            yield Feature("background", "", f"canvas.{name}"), value


def _scalars(values: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """A list counts as its length and its first few numbers or texts."""
    for name, value in values.items():
        if type(value) is list:
            yield f"{name}.length", len(value)
            items = {f"{name}[{place}]": item for place, item in enumerate(value[:_MOST_OF_A_LIST])}
            yield from islice(_scalars(items), _MOST_OF_A_LIST)
        else:
            yield name, value


def _node_features(node: Node) -> dict[tuple[FeatureKind, str], Any]:
    found: dict[tuple[FeatureKind, str], Any] = {
        ("attribute", name): value for name, value in _scalars(node["attributes"])
    }
    for name, value in _scalars(node.get("with", {})):
        found["attribute", f"with.{name}"] = value
    if "file" in node:
        found["part", "file"] = node["file"]
    found["part", "symbol"], found["rule", "rule"] = node["symbol"], node["rule"]
    if node["bbox"]:
        x0, y0, x1, y1 = node["bbox"]
        for name, size in zip(_MEASURES, ((x0 + x1) / 2, (y0 + y1) / 2, x1 - x0, y1 - y0), strict=True):
            found["box", name] = math.floor(size * _STEPS_IN_A_PIXEL + _CUT) / _STEPS_IN_A_PIXEL
    return found


def _gathered(records: list[dict[Any, Any]]) -> Iterator[tuple[Any, list[Any]]]:
    """Each key with every record's value, which is Ellipsis where the record has none."""
    for key in dict.fromkeys(key for keys in dict.fromkeys(map(tuple, records)) for key in keys):
        yield key, [record.get(key, ...) for record in records]


def _column(samples: Numbers, values: list[Any]) -> Column:
    kinds = set(map(type, values))
    if type(...) in kinds:
        kept = [position for position, value in enumerate(values) if value is not ...]
        return _column(samples[kept], [values[position] for position in kept])
    if values.count(values[0]) == len(values):
        values = values[:1]
    return Column(samples, np.array(values, np.float64) if kinds <= {int, float} else _texts(values))


def _texts(values: list[Any]) -> NDArray[np.object_]:
    texts = {value: sys.intern(shown(value)) for value in {v for v in values if type(v) is not list}}
    return np.array([str(value) if type(value) is list else texts[value] for value in values], object)
