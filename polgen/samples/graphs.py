"""A tree, or its part graph, for networkx."""

from __future__ import annotations

from typing import Any

import networkx

from polgen.scene import Node, Tree, children, part_edges, terminals


def tree_graph(tree: Tree, attributes: bool) -> Any:
    graph = networkx.DiGraph()
    graph.add_nodes_from((node["id"], _data(node, attributes)) for node in tree["nodes"])
    for parent, parts in enumerate(children(tree)):
        graph.add_edges_from((parent, part, {"order": order}) for order, part in enumerate(parts))
    return graph


def part_graph(tree: Tree, attributes: bool) -> Any:
    graph = networkx.Graph()
    graph.add_nodes_from((node["id"], _data(node, attributes)) for node in terminals(tree))
    graph.add_edges_from(part_edges(tree))
    return graph


def _data(node: Node, attributes: bool) -> dict[str, Any]:
    """Rules and declared attributes can give the label away, so they come only when asked for."""
    data = {
        "name": node["name"],
        "symbol": node["symbol"],
        "bbox": node["bbox"] and tuple(node["bbox"]),
        "color": node["attributes"]["color"],
    }
    return data | {"rule": node["rule"], "attributes": dict(node["attributes"])} if attributes else data
