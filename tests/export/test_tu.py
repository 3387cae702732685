import pytest
from torch_geometric.datasets import TUDataset

from tests.export.reading import classes_of, joined_pairs, legend
from tests.export.worlds import generate
from tests.support import run, stored_trees

pytestmark = pytest.mark.full


def graphs(out):
    assert (out / "polgen/raw/polgen_A.txt").is_file()  # or the client would try to download it
    return TUDataset(str(out), "polgen", use_node_attr=True, use_edge_attr=True)


def features(out, graph):
    """For each node, its features by name, and its symbol."""
    names, symbols = legend(out)["node_attributes"], legend(out)["node_labels"]
    assert graph.x.shape[1] == len(names) + len(symbols)
    return [
        dict(zip(names, row[: len(names)], strict=True), symbol=symbols[row[len(names) :].index(1)])
        for row in graph.x.tolist()
    ]


def test_parse_trees_keep_their_shape_order_and_class(policemen, export):
    out = export(policemen, "tu")
    classes = classes_of(policemen)
    for graph, tree in zip(graphs(out), stored_trees(policemen), strict=True):
        assert classes[graph.y.item()] == tree["label"]
        edges = zip(graph.edge_index.t().tolist(), graph.edge_attr.tolist(), strict=True)
        down = sorted((start, order, end) for (start, end), (order,) in edges if start < end)
        assert [(start, end) for start, _, end in down] == sorted(
            (n["parent"], n["id"]) for n in tree["nodes"][1:]
        )
        assert [order for start, order, _ in down if start == 0] == [0, 1, 2]
        assert graph.is_undirected()


def test_a_node_has_its_symbol_place_size_and_colour(awkward, export):
    out = export(awkward, "tu")
    heap, hidden, _, tall, lost, nothing = features(out, graphs(out)[0])
    expected = {"x": 62 / 64, "y": 0.5, "width": 15 / 64, "height": 1.5, "has_color": 1, "symbol": "post"}
    assert tall == pytest.approx(expected | dict.fromkeys(["red", "green", "blue"], 128 / 255), abs=1e-5)
    assert (hidden["blue"], hidden["red"], heap["has_color"]) == (1, 0, 0)
    assert lost["x"] < 0
    assert (nothing["x"], nothing["width"]) == (20 / 64, 0)


def test_splits_are_indexes_into_one_dataset(odd, export):
    out = export(odd, "tu")
    dataset, trees = graphs(out), stored_trees(odd)
    assert sorted(path.stem for path in (out / "polgen/splits").iterdir()) == ["fit", "held_out"]
    for split in ("fit", "held_out"):
        indexes = list(map(int, (out / f"polgen/splits/{split}.txt").read_text().split()))
        labels = [legend(out)["classes"][graph.y.item()] for graph in dataset[indexes]]
        assert labels == [tree["label"] for tree in trees if tree["split"] == split]


@pytest.mark.parametrize("name", ["policemen", "awkward", "sparse", "deep"])
def test_part_graphs_have_every_terminal_and_joint_and_no_more(request, export, name):
    dataset = request.getfixturevalue(name)
    out, trees = export(dataset, "tu", "--graph", "parts"), stored_trees(dataset)
    ids = (out / "polgen/ids.txt").read_text().split()
    assert sorted(ids) == [tree["id"] for tree in trees]
    for graph, tree in zip(graphs(out), (trees[int(number)] for number in ids), strict=True):
        found, nodes = [node["symbol"] for node in features(out, graph)], tree["nodes"]
        assert sorted(found) == sorted(node["symbol"] for node in nodes if node["rule"] is None)
        pairs = sorted((nodes[one]["symbol"], nodes[other]["symbol"]) for one, other in joined_pairs(tree))
        assert sorted((found[one], found[other]) for one, other in graph.edge_index.t().tolist()) == pairs
        assert legend(out)["classes"][graph.y.item()] == tree["label"]


def test_a_final_graph_with_no_edge_is_not_left_for_the_client_to_drop(sparse, tmp_path):
    assert not stored_trees(sparse)[-1]["joints"]
    result = run("export", sparse, "--to", "tu", "--graph", "parts", "--out", tmp_path)
    assert "is moved to the end" in result.stderr
    assert len(graphs(tmp_path)) == 14


def test_graphs_with_no_edge_at_all_are_refused(tmp_path):
    dataset = generate(tmp_path / "data", "sparse", "-n", 3, "--where", 'rule == "one"')
    result = run("export", dataset, "--to", "tu", "--graph", "parts", "--out", tmp_path / "out", status=1)
    assert "no sample's graph has an edge" in result.stderr
    assert "--graph tree" in result.stderr


def test_as_many_nodes_as_graphs_are_refused(tmp_path):
    """The client would take the graphs' classes for those of the nodes."""
    dataset = generate(tmp_path / "data", "sparse", "-n", 3, "--balance", "--split", "train=1")
    assert sorted(tree["label"] for tree in stored_trees(dataset)) == ["none", "one", "two"]
    result = run("export", dataset, "--to", "tu", "--graph", "parts", "--out", tmp_path / "out", status=1)
    assert "as many nodes as there are graphs" in result.stderr


def test_rules_and_declared_attributes_come_only_when_asked_for(odd, export):
    plain = legend(export(odd, "tu"))["node_attributes"]
    assert plain == ["x", "y", "width", "height", "red", "green", "blue", "has_color"]
    assert legend(export(odd, "tu", "--rules"))["node_attributes"] == [*plain, "rule=figure.hidden_rule"]
    out = export(odd, "tu", "--attributes")
    for graph, tree in zip(graphs(out), stored_trees(odd), strict=True):
        root, _, cap = features(out, graph)
        assert [name for name in root if "secret" in name and root[name]] == [
            f"attribute.secret={tree['label']}"
        ]
        assert cap["attribute.tiny"] == pytest.approx(1e-7)


def test_overwriting_does_not_leave_the_client_its_old_cache(awkward, sparse, export):
    out = export(awkward, "tu")
    assert len(graphs(out)) == 3
    run("export", sparse, "--to", "tu", "--out", out, "--overwrite")
    assert len(graphs(out)) == 14
