"""Tree files: JSON with a line for each node and joint."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import orjson

from polgen.colors import parse_color
from polgen.errors import PolgenError
from polgen.geometry import MAX_SIDE
from polgen.scene import Tree

_Tests = Mapping[str, Callable[[Any], bool]]  # by key; other keys are let be

_JOINED_AT_ONCE = 32


def encode_tree(tree: Tree) -> bytes:
    fields = []
    for key, value in tree.items():
        if value and isinstance(value, list):
            fields.append(b'"%b":[\n%b]' % (key.encode(), _lines(value)))
        else:
            fields.append(b'"%b":%b' % (key.encode(), orjson.dumps(value)))
    return b"{%b}\n" % b",".join(fields)


def _lines(items: list[Any]) -> bytes:
    """Joined a few at a time, since orjson leaves kilobytes of room in each of its results."""
    starts = range(0, len(items), _JOINED_AT_ONCE)
    return b",\n".join([b",\n".join(map(orjson.dumps, items[at : at + _JOINED_AT_ONCE])) for at in starts])


def read_tree(path: Path, hint: str | None = None) -> Tree:
    """For a file that no checksum vouches for. One that has not the shape of a tree is refused, with the place."""
    try:
        tree: Tree = orjson.loads(path.read_bytes().removeprefix(b"\xef\xbb\xbf"))
    except OSError as error:
        raise PolgenError(f"cannot read '{path}': {error.strerror}", hint=hint) from None
    except orjson.JSONDecodeError as error:
        raise PolgenError(f"'{path}' is not a tree file: {error}", hint=hint) from None
    if place := next(_faults(tree), None):
        raise PolgenError(f"'{path}' is a damaged tree file: {place} is missing or wrong", hint=hint)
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
    return isinstance(value, dict) and not any(isinstance(item, dict) for item in value.values())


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
