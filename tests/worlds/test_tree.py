from collections import Counter

import networkx as nx
import pytest

from tests.support import grammar_trees
from tests.worlds.looking import center, of_symbol, part_graph


def test_the_default_depths_are_two_to_four():
    assert {tree["labels"]["levels"] for tree in grammar_trees("tree", 40)} == {"2", "3", "4"}


@pytest.mark.full
@pytest.mark.parametrize("depth", [1, 2, 3, 4, 6])
def test_the_labels_can_be_seen_and_stay_balanced_at_any_depth(depth):
    trees = grammar_trees("tree", 150, settings=[("depth", str(depth))])
    for tree in trees:
        (trunk,) = of_symbol(tree["nodes"], "trunk")
        steps = nx.shortest_path_length(part_graph(tree), trunk["id"])
        assert {steps[leaf["id"]] for leaf in of_symbol(tree["nodes"], "leaf")} == {depth + 1}

        # The limbs' fruit never cross the trunk's line, so the picture shows whose they are.
        sides = [center(fruit)[0] - center(trunk)[0] for fruit in of_symbol(tree["nodes"], "fruit")]
        left, right = sum(side < 0 for side in sides), sum(side > 0 for side in sides)
        assert tree["label"] == ("left" if left > right else "right" if right > left else "equal")
        assert tree["labels"] == {
            "more_fruit": tree["label"],
            "levels": str(depth),
            "odd_fruit": str(len(sides) % 2 == 1).lower(),
            "both_limbs_bear": str(min(left, right) > 0).lower(),
        }
    counts = Counter(tree["label"] for tree in trees)
    assert min(counts[name] for name in ("left", "right", "equal")) > 0.15 * len(trees)
