from collections import Counter

import pytest

from tests.support import grammar_trees
from tests.worlds.looking import assert_shares, center, of_symbol, windows


def test_a_houses_labels_follow_from_its_parts():
    houses = grammar_trees("house", 600)
    for tree in houses:
        counts = Counter(node["symbol"] for node in tree["nodes"])
        wall, roof, door = of_symbol(tree["nodes"], "wall", "roof", "door")
        assert center(door)[0] > center(wall)[0]
        assert center(door)[1] > center(wall)[1]
        assert tree["label"] == windows(tree)
        assert tree["labels"] == {
            "windows": tree["label"],
            "window_count": str(counts["window"]),
            "has_chimney": str(counts["chimney"] == 1).lower(),
            "roof_color": roof["attributes"]["color"],
        }
    classes = [tree["label"] for tree in houses]
    assert_shares(classes, dict.fromkeys(classes, 1 / 8))
    assert_shares([tree["labels"]["has_chimney"] for tree in houses], {"true": 0.81, "false": 0.19})


@pytest.mark.full
def test_a_ships_labels_follow_from_its_parts():
    ships = grammar_trees("ship", 600)
    for tree in ships:
        counts = Counter(node["symbol"] for node in tree["nodes"])
        surplus = counts["flag"] - counts["porthole"]
        assert tree["label"] == {2: "two masts", 3: "three masts"}[counts["mast"]]
        assert tree["labels"] == {
            "masts": tree["label"],
            "portholes": str(counts["porthole"]),
            "full_sail": str(counts["sail"] == counts["mast"]).lower(),
            "more_of": "flags" if surplus > 0 else "portholes" if surplus < 0 else "neither",
        }
    assert_shares([tree["label"] for tree in ships], {"two masts": 0.5, "three masts": 0.5})
    assert_shares([tree["labels"]["portholes"] for tree in ships], dict.fromkeys("0123", 0.25))
    assert_shares([tree["labels"]["full_sail"] for tree in ships], {"true": 0.6, "false": 0.4})
    more_of = [tree["labels"]["more_of"] for tree in ships]
    assert_shares(more_of, {"flags": 0.31, "portholes": 0.44, "neither": 0.25})
