"""A scene as a rooted, ordered graph: its parse tree, or its terminals linked by their joints."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

from polgen.scene import Node, Tree, children, part_edges, terminals

GraphKind = Literal["tree", "parts"]
GRAPH_KINDS: tuple[GraphKind, ...] = ("tree", "parts")

# Parts whose lower edges differ by less than this share of their group's height stand level.
_LEVEL = 0.02


class Graph(NamedTuple):
    """Its numbers are places in `nodes`, which are in pre-order: the root is 0, and a parent precedes its children.

    `children` spans every node. Only the part graph of a scene with no terminals has no nodes.
    """

    nodes: list[Node]
    children: list[list[int]]
    rings: list[tuple[int, int]]  # the joints that `children` leaves out, lower number first
    loose: list[int]  # children of the root that no joint holds to it: the roots of other groups

    def edges(self) -> Iterator[tuple[int, int, int]]:
        """Parent, child, and the child's place among its siblings."""
        for parent, below in enumerate(self.children):
            for place, child in enumerate(below):
                yield parent, child, place


def graph_of(tree: Tree, kind: GraphKind) -> Graph:
    return Graph(tree["nodes"], children(tree), [], []) if kind == "tree" else part_graph(tree)


def part_graph(tree: Tree) -> Graph:
    """The terminals, rooted at the lowest. Children come top to bottom, then left to right.

    Each part hangs by the fewest joints from the lowest part of its group, and a group that is not
    joined to the root hangs from it loosely. Names and the order of writing only settle exact ties.
    """
    nodes, edges = tree["nodes"], part_edges(tree)
    parts = sorted(terminals(tree), key=lambda node: center(node)[::-1])
    if not parts:
        return Graph([], [], [], [])
    rank = {node["id"]: place for place, node in enumerate(parts)}
    neighbors: dict[int, list[int]] = {node_id: [] for node_id in rank}
    for one, other in edges:
        neighbors[one].append(other)
        neighbors[other].append(one)
    for linked in neighbors.values():
        linked.sort(key=rank.__getitem__)

    below: dict[int, list[int]] = {}
    roots = []
    for node_id in rank:
        if node_id not in below:
            roots.append(_lowest(nodes[member] for member in _spread(node_id, neighbors))["id"])
            below |= _spread(roots[-1], neighbors)
    root = _lowest(nodes[node_id] for node_id in roots)["id"]
    roots.remove(root)
    below[root] = sorted(below[root] + roots, key=rank.__getitem__)

    number: dict[int, int] = {}
    waiting = [root]
    while waiting:
        node_id = waiting.pop()
        number[node_id] = len(number)
        waiting += reversed(below[node_id])
    spanned = {(number[parent], number[child]) for parent in number for child in below[parent]}
    joined = {(min(pair), max(pair)) for pair in ((number[one], number[other]) for one, other in edges)}
    return Graph(
        [nodes[node_id] for node_id in number],
        [[number[child] for child in below[node_id]] for node_id in number],
        sorted(joined - spanned),
        sorted(number[node_id] for node_id in roots),
    )


def box(node: Node) -> list[float]:
    """In canvas pixels. A node with nothing to paint is a dot at its origin."""
    return node["bbox"] or node["points"]["origin"] * 2


def center(node: Node) -> tuple[float, float]:
    x0, y0, x1, y1 = box(node)
    return round((x0 + x1) / 2, 6), round((y0 + y1) / 2, 6)


def extent(tree: Tree, node: Node) -> tuple[float, float, float, float]:
    """The centre's x and y, the width and the height, as fractions of the picture's."""
    x0, y0, x1, y1 = box(node)
    width, height = tree["canvas"]["width"], tree["canvas"]["height"]
    return (x0 + x1) / 2 / width, (y0 + y1) / 2 / height, (x1 - x0) / width, (y1 - y0) / height


def _lowest(nodes: Iterable[Node]) -> Node:
    """The one that reaches furthest down. Of those that stand level, the largest: a wall, and not its door."""
    boxes = [(box(node), node) for node in nodes]
    bottom = max(y1 for (_, _, _, y1), _ in boxes)
    margin = _LEVEL * (bottom - min(y0 for (_, y0, _, _), _ in boxes))
    standing = {
        (-round((x1 - x0) * (y1 - y0), 3), x0, node["id"]): node
        for (x0, y0, x1, y1), node in boxes
        if y1 >= bottom - margin
    }
    return standing[min(standing)]


def _spread(start: int, neighbors: dict[int, list[int]]) -> dict[int, list[int]]:
    """Breadth first: each part that can be reached, with those that are first reached from it."""
    below: dict[int, list[int]] = {start: []}
    reached = [start]
    for node_id in reached:
        for other in neighbors[node_id]:
            if other not in below:
                below[other] = []
                below[node_id].append(other)
                reached.append(other)
    return below


def networkx_graph(tree: Tree, kind: GraphKind, attributes: bool) -> Any:
    """Rules and declared attributes can give the label away, so they come only when asked for."""
    import networkx

    graph = networkx.DiGraph() if kind == "tree" else networkx.Graph()
    for node in tree["nodes"] if kind == "tree" else terminals(tree):
        box, color = node["bbox"] and tuple(node["bbox"]), node["attributes"]["color"]
        more = {"rule": node["rule"], "attributes": dict(node["attributes"])} if attributes else {}
        graph.add_node(node["id"], name=node["name"], symbol=node["symbol"], bbox=box, color=color, **more)
    if kind == "parts":
        graph.add_edges_from(part_edges(tree))
    for parent, parts in enumerate(children(tree) if kind == "tree" else ()):
        graph.add_edges_from((parent, part, {"order": order}) for order, part in enumerate(parts))
    return graph
