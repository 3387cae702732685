"""What can be seen in a tree, without its rules, declared attributes or labels."""

import math
from collections import Counter

import networkx as nx

from polgen.scene import part_edges, paths, terminals


def center(node):
    x0, y0, x1, y1 = node["bbox"]
    return (x0 + x1) / 2, (y0 + y1) / 2


def width(node):
    return node["bbox"][2] - node["bbox"][0]


def height(node):
    return node["bbox"][3] - node["bbox"][1]


def of_symbol(nodes, *symbols):
    return [node for node in nodes if node["symbol"] in symbols]


def named(tree):
    return dict(zip(paths(tree), tree["nodes"], strict=True))


def part_graph(tree):
    graph = nx.Graph()
    graph.add_nodes_from((node["id"], {"symbol": node["symbol"]}) for node in terminals(tree))
    graph.add_edges_from(part_edges(tree))
    return graph


def pose(nodes):
    """For a policeman's left arm and then his right: whether it is raised, and what it ends in."""
    (mbody,) = of_symbol(nodes, "mbody")
    shoulder = mbody["points"]["left_shoulder"][1]
    right, left = sorted(of_symbol(nodes, "hand", "sign"), key=center)
    return tuple((center(end)[1] < shoulder, end["symbol"]) for end in (left, right))


def state(nodes):
    """The benchmark's table. It has no entry for the right arm raised alone and empty."""
    left, right = pose(nodes)
    if (True, "sign") in (left, right):
        return "stop"
    return {(True, True): "stop", (False, False): "go", (True, False): "prepare for stop"}[left[0], right[0]]


def windows(tree):
    (wall,) = of_symbol(tree["nodes"], "wall")
    middle_x, middle_y = center(wall)
    places = [center(window) for window in of_symbol(tree["nodes"], "window")]
    found = sorted(
        f"{'upper' if y < middle_y else 'lower'} {'left' if x < middle_x else 'right'}" for x, y in places
    )
    return {
        (): "none",
        ("lower left",): "lower left",
        ("upper left",): "upper left",
        ("upper right",): "upper right",
        ("lower left", "upper left"): "both left",
        ("lower left", "upper right"): "diagonal",
        ("upper left", "upper right"): "both upper",
        ("lower left", "upper left", "upper right"): "all three",
    }[tuple(found)]


def assert_shares(values, shares):
    """These values and no others occur, each within four standard errors of its share."""
    counts = Counter(values)
    assert set(counts) == set(shares)
    for value, share in shares.items():
        error = math.sqrt(share * (1 - share) / len(values))
        assert abs(counts[value] / len(values) - share) < 4 * error, counts
