from itertools import pairwise

import networkx as nx
import pytest

from polgen.scene import subtree
from tests.support import grammar_trees
from tests.worlds.looking import assert_shares, center, of_symbol, part_graph, state

pytestmark = pytest.mark.full


@pytest.fixture(scope="module")
def streets():
    return grammar_trees("street", 400)


def lineup(tree):
    """The nodes of each policeman, from left to right."""
    return [
        list(subtree(tree, man["id"])) for man in sorted(of_symbol(tree["nodes"], "policeman"), key=center)
    ]


def test_the_labels_follow_from_the_poses_and_colours(streets):
    for tree in streets:
        states = [state(man) for man in lineup(tree)]
        coats = [mbody["attributes"]["color"] for mbody in of_symbol(tree["nodes"], "mbody")]
        lead = states.count("stop") - states.count("go")
        assert tree["label"] == ("stop" if lead > 0 else "go" if lead < 0 else "tie")
        assert tree["labels"] == {
            "majority": tree["label"],
            "headcount": str(len(states)),
            "leftmost_state": states[0],
            "ends_agree": str(states[0] == states[-1]).lower(),
            "shared_uniform": str(len(set(coats)) < len(coats)).lower(),
            "stop_left_of_go": str("stop" in states and "go" in states[states.index("stop") :]).lower(),
        }


def test_there_are_two_to_five_evenly_each_drawn_on_his_own(streets):
    def values(label):
        return [tree["labels"][label] for tree in streets]

    assert_shares(values("headcount"), dict.fromkeys("2345", 0.25))
    assert_shares(values("majority"), {"stop": 0.37, "go": 0.37, "tie": 0.26})
    assert_shares(values("ends_agree"), {"true": 1 / 3, "false": 2 / 3})
    assert_shares(values("shared_uniform"), {"true": 0.56, "false": 0.44})


def test_they_stand_apart_on_one_road(streets):
    for tree in streets:
        assert nx.is_connected(part_graph(tree))
        for left, right in pairwise(lineup(tree)):
            assert left[0]["bbox"][2] < right[0]["bbox"][0]
