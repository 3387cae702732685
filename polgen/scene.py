"""A scene: the placed parse tree of one sample, in the very shape of its tree file."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import Any, NotRequired, TypedDict

from polgen.geometry import ROUNDER

Value = float | str | bool | list[Any] | None

BUILT_IN_ATTRIBUTES: dict[str, Value] = {
    "color": None,
    "scale": 1,
    "scale_x": 1,
    "scale_y": 1,
    "flip": False,
    "rotate": 0,
    "z": 0,
}

Node = TypedDict(
    "Node",
    {
        "id": int,
        "parent": int | None,
        "name": str,
        "symbol": str,
        "rule": str | None,
        "attributes": dict[str, Any],
        "bbox": list[float] | None,
        "points": dict[str, list[float]],
        "with": NotRequired[dict[str, Value]],
        "copy_of": NotRequired[int],
        "kind": NotRequired[str],
        "file": NotRequired[str],
        "transform": NotRequired[list[float]],
        "visible": NotRequired[float],
    },
)


class Joint(TypedDict):
    node: int
    at: list[float]
    ends: list[list[Any]]  # each is [node id, point]


class Canvas(TypedDict):
    width: int
    height: int
    background: str
    image: NotRequired[str]
    blur: NotRequired[float]
    noise: NotRequired[float]
    noise_seed: NotRequired[int]


class Change(TypedDict):
    """The one draw in which a twin differs from its source."""

    part: str | None  # the node's path; None for a global or the canvas
    draw: str
    before: Value
    after: Value


class Tree(TypedDict):
    id: str
    split: str
    label: str
    labels: dict[str, str]
    globals: dict[str, Value]
    canvas: Canvas
    nodes: list[Node]
    joints: list[Joint]
    questions: NotRequired[list[dict[str, Any]]]
    twin_of: NotRequired[str]
    changed: NotRequired[Change]


def terminals(tree: Tree) -> list[Node]:
    return [node for node in tree["nodes"] if node["rule"] is None]


def children(tree: Tree) -> list[list[int]]:
    """For each node, the ids of its parts in the order written."""
    parts: list[list[int]] = [[] for _ in tree["nodes"]]
    for node in tree["nodes"]:
        if node["parent"] is not None:
            parts[node["parent"]].append(node["id"])
    return parts


def subtree(tree: Tree, root: int) -> Iterator[Node]:
    """A node and all below it, in pre-order."""
    nodes = tree["nodes"]
    yield nodes[root]
    for index in range(root + 1, len(nodes)):
        if (nodes[index]["parent"] or 0) < root:
            return
        yield nodes[index]


def paths(tree: Tree) -> list[str]:
    """For each node, its path as a label would write it (`body.larm`). The root's is empty."""
    found: list[str] = []
    for node in tree["nodes"]:
        parent = node["parent"]
        found.append("" if parent is None else f"{found[parent]}.{node['name']}".removeprefix("."))
    return found


def paint_order(tree: Tree) -> list[Node]:
    """The terminals from back to front."""
    heights: list[float] = []
    for node in tree["nodes"]:
        parent = node["parent"]
        heights.append(node["attributes"]["z"] + (0 if parent is None else heights[parent]))
    return sorted(terminals(tree), key=lambda node: heights[node["id"]])


def part_edges(tree: Tree) -> list[tuple[int, int]]:
    """The part graph: each pair of terminals that share a joint, once, lower id first."""
    nodes = tree["nodes"]
    edges: set[tuple[int, int]] = set()
    for joint in tree["joints"]:
        ends = {node_id for node_id, _ in joint["ends"] if nodes[node_id]["rule"] is None}
        edges.update(combinations(sorted(ends), 2))
    return sorted(edges)


def resized(tree: Tree, size: int) -> Tree:
    """The same scene on a canvas whose longer side is `size`."""
    canvas = tree["canvas"]
    factor = size / max(canvas["width"], canvas["height"])
    if factor == 1:
        return tree

    def scaled(values: list[float]) -> list[float]:
        return [(value * factor * 1e6 + ROUNDER - ROUNDER) / 1e6 for value in values]

    result = tree.copy()
    result["canvas"] = {
        **canvas,
        "width": max(1, round(canvas["width"] * factor)),
        "height": max(1, round(canvas["height"] * factor)),
    }
    if "blur" in canvas:
        result["canvas"]["blur"] = canvas["blur"] * factor
    result["nodes"] = [node.copy() for node in tree["nodes"]]
    for node in result["nodes"]:
        node["bbox"] = node["bbox"] and scaled(node["bbox"])
        node["points"] = {name: scaled(point) for name, point in node["points"].items()}
        if "transform" in node:
            node["transform"] = [value * factor for value in node["transform"]]
    result["joints"] = [{**joint, "at": scaled(joint["at"])} for joint in tree["joints"]]
    return result
