"""Reads a tree file that a user may have moved or edited, and finds a sample's by its id."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from polgen.colors import parse_color
from polgen.dataset.reader import DatasetFolder, datasets_below, enclosing_dataset
from polgen.dataset.trees import read_tree
from polgen.errors import PolgenError, listing
from polgen.geometry import MAX_SIDE
from polgen.scene import Tree

_ID = re.compile(r"([0-9]{1,18})(\.png|\.json)?", re.IGNORECASE)

_Tests = Mapping[str, Callable[[Any], bool]]


def id_in(name: str) -> int | None:
    """The number in 123, 000123, 000123.png or the path of a sample's file."""
    found = _ID.fullmatch(re.split(r"[/\\]", name)[-1])
    return int(found[1]) if found else None


def dataset_of(name: str, given: Path | None) -> DatasetFolder:
    """The one given, else the one that `name` or the current folder lies in, else the only one below."""
    path = Path(name.replace("\\", "/") if not os.path.exists(name) else name)
    root = given or _near(enclosing_dataset(path) or enclosing_dataset(Path())) or _only_dataset_below()
    # A slip in a path must not fetch the same id from some other dataset.
    if len(path.parts) > 1 and not (os.path.exists(path) or os.path.exists(root / path)):
        raise PolgenError(f"there is no file '{name}'")
    return DatasetFolder(root, finished=False)


def _near(folder: Path | None) -> Path | None:
    is_below = folder and folder != Path.cwd() and folder.is_relative_to(Path.cwd())
    return folder.relative_to(Path.cwd()) if folder and is_below else folder


def _only_dataset_below() -> Path:
    found = datasets_below(Path())
    if len(found) == 1:
        return found[0]
    if not found:
        raise PolgenError("there is no dataset in or directly below this folder", hint="give --dataset DIR")
    names = listing(map(str, found), most=100)
    raise PolgenError(f"there are several datasets here: {names}", hint="choose one with --dataset DIR")


def read_sound_tree(path: Path) -> Tree:
    """Refuses a file that has not the shape of a tree, and says where it is wrong."""
    tree = read_tree(path)
    if place := next(_faults(tree), None):
        raise PolgenError(f"'{path}' is a damaged tree file: {place} is missing or wrong")
    return tree


def _faults(tree: Any) -> Iterator[str]:
    """Only the first can be relied on: each step takes for granted what those before it passed."""
    yield from _failing("", tree, _TREE)
    yield from _failing("canvas.", tree["canvas"], _CANVAS)
    nodes = tree["nodes"]
    ancestors: list[int] = []
    for index, node in enumerate(nodes):
        place = f"nodes[{index}]."
        yield from _failing(place, node, _NODE)
        yield from _failing(f"{place}attributes.", node["attributes"], _ATTRIBUTES)
        while ancestors and ancestors[-1] != node["parent"]:
            ancestors.pop()
        is_placed = bool(ancestors) if index else node["parent"] is None
        sound = {
            "id": node["id"] == index,
            "parent": is_placed,
            "with": _is_values(node.get("with", {})),
            "transform": node["rule"] is not None or _is_numbers(node.get("transform"), 6),
        }
        yield from (f"'{place}{key}'" for key, holds in sound.items() if not holds)
        if node["rule"] is not None:
            ancestors.append(index)
    for index, joint in enumerate(tree["joints"]):
        yield from _failing(f"joints[{index}].", joint, _JOINT)
        if not all(0 <= node_id < len(nodes) for node_id, _ in joint["ends"]):
            yield f"'joints[{index}].ends'"


def _failing(place: str, fields: Any, tests: _Tests) -> Iterator[str]:
    for key, test in tests.items():
        if not isinstance(fields, dict) or key not in fields or not test(fields[key]):
            yield f"'{place}{key}'"


def _is_text(value: Any) -> bool:
    return isinstance(value, str)


def _is_whole(value: Any) -> bool:
    return type(value) is int


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)


def _is_numbers(value: Any, count: int) -> bool:
    return isinstance(value, list) and len(value) == count and all(map(_is_number, value))


def _is_color(value: Any) -> bool:
    return isinstance(value, str) and parse_color(value) is not None


def _is_side(value: Any) -> bool:
    return _is_whole(value) and 1 <= value <= MAX_SIDE


def _is_values(value: Any) -> bool:
    return isinstance(value, dict) and not any(isinstance(item, (dict, list)) for item in value.values())


def _is_end(value: Any) -> bool:
    return isinstance(value, list) and len(value) == 2 and _is_whole(value[0]) and _is_text(value[1])


_TREE: _Tests = {
    "id": _is_text,
    "split": _is_text,
    "label": _is_text,
    "labels": _is_values,
    "globals": _is_values,
    "nodes": lambda nodes: isinstance(nodes, list) and bool(nodes),
    "joints": lambda joints: isinstance(joints, list),
}
_CANVAS: _Tests = {"width": _is_side, "height": _is_side, "background": _is_color}
_NODE: _Tests = {
    "id": _is_whole,
    "parent": lambda parent: parent is None or _is_whole(parent),
    "name": _is_text,
    "symbol": _is_text,
    "rule": lambda rule: rule is None or _is_text(rule),
    "attributes": _is_values,
    "bbox": lambda box: box is None or _is_numbers(box, 4),
    "points": lambda points: isinstance(points, dict) and all(_is_numbers(at, 2) for at in points.values()),
}
_ATTRIBUTES: _Tests = {"color": lambda color: color is None or _is_color(color), "z": _is_number}
_JOINT: _Tests = {
    "node": _is_whole,
    "at": lambda at: _is_numbers(at, 2),
    "ends": lambda ends: isinstance(ends, list) and all(map(_is_end, ends)),
}
