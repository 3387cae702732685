"""The policeman's labels are worked out again from boxes, points and colours alone."""

from collections import Counter

import networkx as nx
import pytest
from scipy import stats

from polgen.scene import children, paths
from tests.support import grammar_trees
from tests.worlds.looking import (
    assert_shares,
    center,
    height,
    named,
    of_symbol,
    part_graph,
    pose,
    state,
    width,
)

pytestmark = pytest.mark.full

STATES = ("stop", "go", "prepare for stop")


@pytest.fixture(scope="module")
def policemen():
    return grammar_trees("policeman", 3000)


def test_the_tree_is_the_benchmarks(policemen):
    for tree in policemen[:200]:
        nodes = tree["nodes"]
        parts = {
            node["symbol"]: [nodes[child]["symbol"] for child in below]
            for node, below in zip(nodes, children(tree), strict=True)
            if below
        }
        assert parts.pop("larm") in (["arm", "hand"], ["arm", "sign"])
        assert parts.pop("rarm") in (["arm", "hand"], ["arm", "sign"])
        assert parts == {
            "policeman": ["head", "body", "lower_part"],
            "head": ["hat", "face"],
            "body": ["mbody", "larm", "rarm"],
            "lower_part": ["skirt", "legs", "pedestal"],
            "legs": ["leg", "leg"],
        }


def test_the_part_graph_links_what_touches(policemen):
    for tree in policemen[:200]:
        graph = part_graph(tree)
        links = Counter("-".join(sorted(graph.nodes[end]["symbol"] for end in edge)) for edge in graph.edges)
        assert nx.is_connected(graph)
        assert links.pop("arm-hand", 0) + links.pop("arm-sign", 0) == 2
        assert links == {
            "face-hat": 1,
            "face-mbody": 1,
            "arm-mbody": 2,
            "mbody-skirt": 1,
            "leg-skirt": 2,
            "leg-leg": 1,
            "leg-pedestal": 2,
        }


def test_the_class_is_the_state_that_geometry_shows(policemen):
    for tree in policemen:
        assert tree["label"] == tree["nodes"][0]["attributes"]["state"] == state(tree["nodes"])


def test_larm_is_his_own_left(policemen):
    for tree in policemen[:200]:
        part = named(tree)
        assert center(part["body.rarm"])[0] < center(part["body.mbody"])[0] < center(part["body.larm"])[0]


def test_no_arm_is_near_the_horizontal(policemen):
    for tree in policemen:
        for arm in of_symbol(tree["nodes"], "arm"):
            (x0, y0), (x1, y1) = arm["points"]["shoulder"], arm["points"]["cuff"]
            assert abs(y1 - y0) > 0.9 * abs(x1 - x0)


def test_every_pose_with_a_meaning_is_drawn(policemen):
    down, up, sign_down, sign_up = (False, "hand"), (True, "hand"), (False, "sign"), (True, "sign")
    assert {pose(tree["nodes"]) for tree in policemen} == {
        *((left, down) for left in (down, up, sign_down, sign_up)),
        *((left, right) for left in (down, up) for right in (sign_down, sign_up)),
        (up, up),
        (sign_up, up),
    }


def test_the_classes_are_a_third_each(policemen):
    assert_shares([tree["label"] for tree in policemen], dict.fromkeys(STATES, 1 / 3))


def test_sizes_colours_and_place_say_nothing_of_the_state(policemen):
    features = {}
    for tree in policemen:
        found = {"background": tree["canvas"]["background"], "size": tree["nodes"][0]["attributes"]["scale"]}
        for path, node in zip(paths(tree), tree["nodes"], strict=True):
            if node["rule"] is None:
                key = node["symbol"] if node["symbol"] in ("hand", "sign") else path
                found[key, "color"] = node["attributes"]["color"]
                found[key, "scale"] = node["attributes"]["scale"]
                if not path.startswith(("body.larm", "body.rarm")):
                    found[key, "x"], found[key, "y"] = center(node)
        for key, value in found.items():
            features.setdefault(key, {name: [] for name in STATES})[tree["label"]].append(value)

    for key, by_state in features.items():
        groups = list(by_state.values())
        values = set(groups[0])
        assert len(values) > 1, key
        if isinstance(groups[0][0], str):
            test = stats.chi2_contingency([[group.count(value) for value in values] for group in groups])
        else:
            test = stats.kruskal(*groups)
        assert test.pvalue > 1e-3 / len(features), key


def test_the_further_labels_follow_from_the_picture(policemen):
    for tree in policemen:
        part = named(tree)
        hat, coat = part["head.hat"], part["body.mbody"]["attributes"]["color"]
        (left_up, left_holds), (right_up, right_holds) = pose(tree["nodes"])
        has_sign = "sign" in (left_holds, right_holds)
        matches = hat["attributes"]["color"] == coat
        to_his_left = center(part["lower_part.pedestal"])[0] > center(part["body.mbody"])[0]
        assert tree["globals"]["uniform_color"] == coat
        assert tree["labels"] == {
            "state": tree["label"],
            "coat_color": coat,
            "hat_matches": str(matches).lower(),
            "stature": "tall" if hat["bbox"][1] + height(hat) / 2 < 70 else "short",
            "wider": "hat" if width(hat) > width(part["lower_part.skirt"]) else "skirt",
            "pedestal_side": "left" if to_his_left else "right",
            "has_sign": str(has_sign).lower(),
            "sign_hand": "left" if left_holds == "sign" else "right" if has_sign else "neither",
            "raised_arms": str(left_up + right_up),
            "hat_xor_sign": str(matches != has_sign).lower(),
        }


@pytest.mark.parametrize(
    ("label", "shares"),
    [
        ("coat_color", dict.fromkeys(("navy", "green", "red", "orange", "purple", "gray"), 1 / 6)),
        ("hat_matches", {"true": 0.5, "false": 0.5}),
        ("stature", {"tall": 0.5, "short": 0.5}),
        ("wider", {"hat": 0.5, "skirt": 0.5}),
        ("pedestal_side", {"left": 0.5, "right": 0.5}),
        ("has_sign", {"true": 0.5, "false": 0.5}),
        ("sign_hand", {"left": 0.25, "right": 0.25, "neither": 0.5}),
        ("raised_arms", {"0": 0.33, "1": 0.48, "2": 0.19}),
        ("hat_xor_sign", {"true": 0.5, "false": 0.5}),
    ],
)
def test_the_further_labels_have_their_documented_shares(policemen, label, shares):
    assert_shares([tree["labels"][label] for tree in policemen], shares)
