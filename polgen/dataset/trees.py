"""Tree files: JSON with a line for each node and joint."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from types import NoneType
from typing import Any

import orjson

from polgen import native
from polgen.colors import parse_color
from polgen.dataset.layout import Row
from polgen.derivation.attempt import Derivation
from polgen.derivation.nodes import for_compiled
from polgen.derivation.tree import to_tree, without_nodes
from polgen.errors import PolgenError, read_file
from polgen.geometry import MAX_BLUR, MAX_SIDE
from polgen.scene import Tree

_Tests = Mapping[str, Callable[[Any], bool]]  # by key; other keys are let be

_JOINED_AT_ONCE = 32
_LARGEST = 1e100  # of a coordinate, so that no product of a few overflows


def encode_derivation(derivation: Derivation, row: Row) -> bytes:
    """The file of its tree, which is not built where the modules are compiled."""
    tree = (without_nodes if native.compiled else to_tree)(derivation, row.id, row.split)
    tree["label"] = row.label
    if native.compiled:
        derived = for_compiled(derivation.grammar, derivation.nodes)
        nodes, joints = native.compiled.encode_nodes(derived, orjson.dumps)
        return encode_tree({**tree, "nodes": nodes, "joints": joints})
    return encode_tree(tree)


def encode_tree(tree: Mapping[str, object]) -> bytes:
    """A field that is bytes has been encoded already."""
    fields = []
    for key, value in tree.items():
        if isinstance(value, bytes):
            fields.append(b'"%b":%b' % (key.encode(), value))
        elif value and isinstance(value, list):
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
        tree: Tree = orjson.loads(read_file(path).removeprefix(b"\xef\xbb\xbf"))
    except OSError as error:
        raise PolgenError(f"cannot read '{path}': {error.strerror}", hint=hint) from None
    except orjson.JSONDecodeError as error:
        raise PolgenError(f"'{path}' is not a tree file: {error}", hint=hint) from None
    if place := next(_faults(tree), None):
        raise PolgenError(f"'{path}' is a damaged tree file: '{place}' is missing or wrong", hint=hint)
    return tree


def _faults(tree: Any) -> Iterator[str]:
    """Only the first can be relied on: each step takes for granted what those before it passed."""
    yield from _failing("", tree, _TREE)
    yield from _failing("canvas.", tree["canvas"], _CANVAS)
    given = {*tree["canvas"], "noise_seed"} if "noise" in tree["canvas"] else tree["canvas"]
    yield from _failing("canvas.", tree["canvas"], {key: _EFFECTS[key] for key in _EFFECTS if key in given})
    ancestors: list[int] = []
    for index, node in enumerate(tree["nodes"]):
        yield from _failing(f"nodes[{index}].", node, _NODE)
        yield from _failing(f"nodes[{index}].attributes.", node["attributes"], _ATTRIBUTES)
        while ancestors and ancestors[-1] != node["parent"]:
            ancestors.pop()
        sound = {
            "id": node["id"] == index,
            "parent": bool(ancestors) if index else node["parent"] is None,
            "file": type(node.get("file", "")) is str,
            "with": _is_values(node.get("with", {})),
            "transform": node["rule"] is not None or _is_numbers(node.get("transform"), 6),
        }
        yield from (f"nodes[{index}].{key}" for key, holds in sound.items() if not holds)
        ancestors += [index] * (node["rule"] is not None)
    for index, joint in enumerate(tree["joints"]):
        yield from _failing(f"joints[{index}].", joint, _JOINT)
        if not all(0 <= node_id < len(tree["nodes"]) for node_id, _ in joint["ends"]):
            yield f"joints[{index}].ends"


def _failing(place: str, fields: Any, tests: _Tests) -> Iterator[str]:
    for key, test in tests.items():
        if not (type(fields) is dict and key in fields and test(fields[key])):
            yield place + key


def _is(*kinds: type) -> Callable[[Any], bool]:
    return lambda value: type(value) in kinds


def _is_numbers(value: Any, count: int) -> bool:
    return (
        type(value) is list
        and len(value) == count
        and all(type(item) in (int, float) and abs(item) < _LARGEST for item in value)
    )


def _is_color(value: Any) -> bool:
    return type(value) is str and parse_color(value) is not None


def _is_values(value: Any) -> bool:
    return type(value) is dict and dict not in map(type, value.values())


_TREE: _Tests = {
    **dict.fromkeys(("id", "split", "label"), _is(str)),
    **dict.fromkeys(("labels", "globals"), _is_values),
    "canvas": lambda canvas: True,  # it has tests of its own
    "nodes": lambda nodes: type(nodes) is list and bool(nodes),
    "joints": _is(list),
}
_CANVAS: _Tests = {
    **dict.fromkeys(("width", "height"), lambda side: type(side) is int and 1 <= side <= MAX_SIDE),
    "background": _is_color,
}
_EFFECTS: _Tests = {
    "image": _is(str),
    "blur": lambda blur: type(blur) in (int, float) and 0 <= blur <= MAX_BLUR,
    "noise": lambda noise: type(noise) in (int, float) and 0 <= noise <= 1,
    "noise_seed": _is(int),
}
_NODE: _Tests = {
    "id": _is(int),
    "parent": _is(int, NoneType),
    **dict.fromkeys(("name", "symbol"), _is(str)),
    "rule": _is(str, NoneType),
    "attributes": _is_values,
    "bbox": lambda box: box is None or _is_numbers(box, 4),
    "points": lambda points: type(points) is dict and all(_is_numbers(at, 2) for at in points.values()),
}
_ATTRIBUTES: _Tests = {"color": lambda color: color is None or _is_color(color), "z": _is(int, float)}
_JOINT: _Tests = {
    "node": _is(int),
    "at": lambda at: _is_numbers(at, 2),
    "ends": lambda ends: (
        type(ends) is list and all(type(e) is list and [*map(type, e)] == [int, str] for e in ends)
    ),
}
