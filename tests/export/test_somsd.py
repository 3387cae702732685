import pytest

from tests.export.reading import legend, trees_of
from tests.export.worlds import ODD_CLASSES, generate


def read(path):
    """As strictly as the original program: the header, and by name each graph's (x, y, links, label) by number."""
    head, *blocks = path.read_text(encoding="utf-8").split("\n\n")
    header = dict(line.split("=") for line in head.splitlines())
    assert list(header) == ["format", "indegree", "outdegree", "dim_label"]
    assert (header["format"], header["indegree"], header["dim_label"]) == (
        "nodenumber,nodelabel,links,label",
        "0",
        "2",
    )
    graphs = {}
    for block in blocks:
        name, *lines = block.splitlines()
        nodes = graphs[name.removeprefix("graph:")] = {}
        for number, x, y, *links, label in map(str.split, lines):
            assert len(links) == int(header["outdegree"])
            below = [int(link) for link in links if link != "-"]
            assert set(below) <= set(nodes)
            assert (label == "*") == (number != "0")
            nodes[int(number)] = (float(x), float(y), below, label)
        assert sorted([0, *(child for node in nodes.values() for child in node[2])]) == list(
            range(len(lines))
        )
    return header, graphs


def test_a_policeman_hangs_from_his_pedestal(policemen, export):
    _, graphs = read(export(policemen, "somsd") / "train.txt")
    for tree, (name, nodes) in zip(trees_of(policemen, "train"), graphs.items(), strict=True):
        x0, y0, x1, y1 = next(node["bbox"] for node in tree["nodes"] if node["symbol"] == "pedestal")
        assert (name, len(nodes)) == (f"{tree['id']}.png", 11)
        assert nodes[0][:2] == pytest.approx([(x0 + x1) / 192, (y0 + y1) / 192], abs=1e-4)
        assert nodes[0][3] == tree["label"].replace(" ", "_")


@pytest.mark.full
@pytest.mark.parametrize("name", ["awkward", "sparse", "deep"])
@pytest.mark.parametrize("graph", ["tree", "parts"])
def test_no_node_is_lost(request, export, name, graph):
    dataset = request.getfixturevalue(name)
    _, graphs = read(export(dataset, "somsd", "--graph", graph) / "train.txt")
    for tree, nodes in zip(trees_of(dataset, "train"), graphs.values(), strict=True):
        assert len(nodes) == max(1, sum(graph == "tree" or node["rule"] is None for node in tree["nodes"]))


def test_labels_are_single_words_that_stay_distinct(odd, export):
    out = export(odd, "somsd")
    words = dict(zip(ODD_CLASSES, ["10", "2", "a_b_2", "a_b", "it's", "no.__1", "été", "停_止"], strict=True))
    assert legend(out)["labels"] == words
    _, graphs = read(out / "fit.txt")
    assert [nodes[0][3] for nodes in graphs.values()] == [
        words[tree["label"]] for tree in trees_of(odd, "fit")
    ]


def test_splits_share_an_outdegree(export, tmp_path):
    recipe = tmp_path / "recipe.yaml"
    recipe.write_text(
        "grammar: house\nsize: 32\nsplits:\n"
        "  train: {n: 2, where: count(window) == 0}\n  test: {n: 2, where: count(window) == 3}\n"
    )
    out = export(generate(tmp_path / "data", recipe), "somsd")
    assert [read(out / f"{split}.txt")[0]["outdegree"] for split in ("train", "test")] == ["5", "5"]
