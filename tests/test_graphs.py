import json

import pytest

from polgen.graphs import graph_of, part_graph
from tests.export.reading import joined_pairs
from tests.support import CASES, grammar_trees


def scene(boxes, joints):
    """A nape over terminals, each given by its name and box."""
    ids = {name: number for number, name in enumerate(boxes, 1)}
    nodes = [{"id": 0, "parent": None, "rule": "only"}]
    nodes += [
        {"id": ids[name], "parent": 0, "name": name, "rule": None, "bbox": box} for name, box in boxes.items()
    ]
    return {"nodes": nodes, "joints": [{"ends": [[ids[name], "p"] for name in joint]} for joint in joints]}


def outline(graph, number=0):
    below = " ".join(outline(graph, child) for child in graph.children[number])
    return graph.nodes[number]["name"] + (f"({below})" if below else "")


@pytest.mark.parametrize("order", ["abcde", "edcba"])
def test_children_go_top_to_bottom_then_left_to_right_however_they_were_written(order):
    boxes = {
        "a": [0, 90, 99, 99],
        "b": [50, 40, 60, 50],
        "c": [0, 40, 9, 50],
        "d": [70, 0, 80, 9],
        "e": [0, 0, 1, 1],
    }
    graph = part_graph(scene({name: boxes[name] for name in order}, ["ab", "ac", "ad", "be"]))
    assert outline(graph) == "a(d c b(e))"
    assert (graph.children, graph.rings, graph.loose) == ([[1, 2, 3], [], [], [4], []], [], [])


def test_another_group_hangs_from_the_root_by_its_own_lowest_part():
    boxes = {"a": [0, 0, 9, 9], "b": [0, 9, 9, 20], "c": [20, 50, 30, 60], "d": [20, 30, 30, 50]}
    graph = part_graph(scene(boxes, ["ab", "cd"]))
    assert (outline(graph), graph.loose) == ("c(b(a) d)", [1])


def test_a_ring_is_cut_once_and_the_cut_is_kept():
    graph = part_graph(json.loads((CASES / "good/ring.json").read_bytes()))
    assert outline(graph) == "s5(s4(s3(s2)) s0(s1))"
    assert graph.rings == [(3, 5)]


def test_a_scene_with_no_terminals_has_no_part_graph():
    assert part_graph(scene({}, [])).nodes == []
    assert graph_of(scene({}, []), "tree").children == [[]]


@pytest.mark.parametrize("world, root", [("policeman", "pedestal"), ("house", "wall"), ("ship", "hull")])
def test_the_original_worlds_have_their_original_roots_and_all_their_joints(world, root):
    for tree in grammar_trees(world, 20):
        graph = part_graph(tree)
        assert graph.nodes[0]["symbol"] == root
        edges = [(parent, child) for parent, child, _ in graph.edges()] + graph.rings
        ids = [tuple(sorted(graph.nodes[number]["id"] for number in edge)) for edge in edges]
        assert sorted(ids) == sorted(pair for pair in joined_pairs(tree) if pair[0] < pair[1])
