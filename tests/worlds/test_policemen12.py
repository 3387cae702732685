"""The sizes, shapes and centres expected here are those of the data that came with SOM-SD."""

from collections import Counter

import networkx as nx
import numpy as np
import pytest

from tests.support import grammar_trees
from tests.worlds.looking import assert_shares, center, of_symbol, part_graph, windows

pytestmark = pytest.mark.full

# How many of a symbol may hang from another, for each world from its root down.
SHAPES = {
    "policeman": {
        "pedestal": {"trousers": {1}},
        "trousers": {"torso": {1}},
        "torso": {"head": {1}, "arm": {1, 2}, "baton_arm": {0, 1}},
        "head": {"hat": {1}},
        "arm": {"hand": {1}},
    },
    "ship": {
        "hull": {"mast": {2, 3}, "porthole": {0, 1, 2, 3}},
        "mast": {"sail": {0, 1}, "flag": {0, 1}},
    },
    "house": {
        "wall": {"roof": {1}, "door": {1}, "window": {0, 1, 2, 3}},
        "roof": {"chimney": {0, 1}},
        "chimney": {"smoke": {0, 1}},
    },
}
SIZES = {"policeman": range(8, 10), "ship": range(4, 14), "house": range(3, 9)}


@pytest.fixture(scope="module")
def pictures():
    return grammar_trees("policemen12", 3000)


def of_world(pictures, name):
    return [tree for tree in pictures if tree["labels"]["world"] == name]


def seen_class(tree):
    nodes = tree["nodes"]
    if of_symbol(nodes, "wall"):
        return f"house {windows(tree)}".replace("none", "no windows")
    if of_symbol(nodes, "hull"):
        return {2: "ship two masts", 3: "ship three masts"}[len(of_symbol(nodes, "mast"))]
    (torso,) = of_symbol(nodes, "torso")
    hand = max(of_symbol(nodes, "hand"), key=center)
    assert center(hand)[0] > center(torso)[0]
    return "policeman arm raised" if center(hand)[1] < torso["bbox"][1] else "policeman arm lowered"


def test_the_twelve_classes_are_even_and_follow_from_the_parts(pictures):
    classes = [tree["label"] for tree in pictures]
    assert classes == [seen_class(tree) for tree in pictures]
    assert all(tree["label"].startswith(tree["labels"]["world"]) for tree in pictures)
    assert len(set(classes)) == 12
    assert_shares(classes, dict.fromkeys(classes, 1 / 12))


@pytest.mark.parametrize("name", SHAPES)
def test_the_part_graphs_have_the_originals_sizes_and_shapes(pictures, name):
    shape = SHAPES[name]
    sizes, seen = set(), {}
    for tree in of_world(pictures, name):
        graph = part_graph(tree)
        assert nx.is_tree(graph)
        sizes.add(len(graph))
        (root,) = of_symbol(tree["nodes"], next(iter(shape)))
        below = nx.dfs_successors(graph, root["id"])
        for node, symbol in graph.nodes(data="symbol"):
            counts = Counter(graph.nodes[child]["symbol"] for child in below.get(node, ()))
            for child in {*counts, *shape.get(symbol, ())}:
                seen.setdefault(symbol, {}).setdefault(child, set()).add(counts[child])
    assert seen == shape
    assert sizes == set(SIZES[name])


@pytest.mark.parametrize(
    ("symbol", "mean"),
    [
        ("hat", (0.45, 0.09)),
        ("head", (0.45, 0.19)),
        ("torso", (0.45, 0.43)),
        ("trousers", (0.45, 0.73)),
        ("pedestal", (0.51, 0.89)),
    ],
)
def test_a_policemans_parts_lie_where_the_originals_do(pictures, symbol, mean):
    parts = [of_symbol(tree["nodes"], symbol)[0] for tree in of_world(pictures, "policeman")]
    centers = np.array([center(part) for part in parts]) / 256
    assert centers.mean(axis=0) == pytest.approx(mean, abs=0.01)
    assert centers.std(axis=0) == pytest.approx((0.02, 0.02), abs=0.01)
