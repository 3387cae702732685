"""Every command, on a grammar that uses every addition to the language at once."""

import csv
import json
import shutil
from collections import Counter

import numpy as np
import pytest
from PIL import Image

import polgen
from polgen.generation.options import splits_from
from tests.support import ROOT, grammar_trees, reseal, run, stored_trees

GRAMMAR = """
    include "policeman.plex" as cop
    global level = 1
    global order = shuffle(["a", "b", "c"])
    global shift = (uniform(0, 9), 0)
    canvas { width = 200 + 20 * level  height = 160  image = "things"  noise = uniform(0, 0.05)  blur = 0.3 }
    let spot(i) = (30 + 40 * i, 30) + shift
    primitive thing "things" { scale = 0.5 }
    primitive wedge "wedge.svg" { color = "gold" }
    primitive blob: curve {
        closed = true  color = rgb(0, 0, 255, 0.7)  through = [polar(uniform(8, 16), 60 * i) for i in range(6)]
    }
    nape scene {
        n = randint(1, 3)
        table = [[1, 2], []]
        rule only {
            for i in range(n) { part b[i]: blob with (order = ["x"]) at spot(i) }
            part twin = b[0](rotate = 90) at (40, 80)
            part word: text(text = "<" + order[0] + "&'>", size = 14) at (100, 80)
            part wire: line(through = [b[0].center, twin.center], dash = [3, 2]) at (0, 0)
            part thing at (100, 110)
            part wedge at (20, 120)
            part hat: cop_hat(scale = 0.4) at (150, 100)
            part tag: circle(radius = 5, color = "red")
            join wedge.right, tag.left
        }
    }
    start scene place origin at (0, 0)
    label n = n with (en = "How many blobs are in the top row?", zh = "第一行有几个？", options = [1, 2, 3])
    for i in range(level) { label far[i] = gap(b[0], wedge) > 76 + i with (en = "Is it far?", zh = "远吗？") }
    label seen = visible(twin) > 0.5
"""
HELD_OUT = "order[0] != 'a' and gap(b[0], wedge) > 70 and wire.first != shift and visible(wedge) > 0.5"
RECIPE = f"""
grammar: all.plex
masks: true
size: 120
splits:
  train: {{n: 6, where: "{HELD_OUT}"}}
  val: {{n: 3}}
  test: {{n: 3, set: {{level: 2}}}}
"""


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("additions")
    (folder / "things").mkdir()
    for name in ("leaf.png", "fruit.png"):
        shutil.copy(ROOT / "primitives" / name, folder / "things")
    (folder / "wedge.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><path d="M0 0H20L10 20z" fill="white"/></svg>'
    )
    (folder / "all.plex").write_text(GRAMMAR, encoding="utf-8")
    (folder / "all.yaml").write_text(RECIPE)
    run("generate", folder / "all.yaml", "--out", folder / "data")
    run("questions", folder / "data")
    return folder / "data"


def test_each_split_has_its_own_labels_under_the_right_headings(data):
    trees = stored_trees(data)
    with (data / "labels.csv").open(encoding="utf-8") as file:
        for row, tree in zip(csv.DictReader(file), trees, strict=True):
            assert ("far_1" in tree["labels"]) == (tree["split"] == "test")
            assert {name: row[name] for name in ("n", "far_0", "far_1", "seen") if row[name]} == tree[
                "labels"
            ]


def test_a_stored_tree_paints_the_same_pixels(data, tmp_path):
    tree = next(data.glob("trees/test/*/*.json"))
    run("render", tree, "--out", tmp_path / "again.png")
    stored = next(data.glob(f"images/*/*/{tree.stem}.png"))
    assert np.array_equal(
        Image.open(tmp_path / "again.png").convert("RGB"), Image.open(stored).convert("RGB")
    )


def test_every_terminal_has_a_mask_and_an_amodal_mask_in_its_box(data):
    sample = polgen.open(data, split="test").sample(0)
    for node in sample.tree["nodes"]:
        if node["rule"] is None:
            rows, columns = np.nonzero(sample.amodal_masks[node["id"]])
            left, top, right, bottom = node["bbox"]
            assert (
                left - 1 <= columns.min()
                and columns.max() < right
                and top - 1 <= rows.min()
                and rows.max() < bottom
            )
            assert 0 <= node["visible"] <= 1


@pytest.mark.parametrize(
    "form", ["coco", "tu", "prolog", "concepts", "somsd", "webdataset", "npz", "fm-iqa", "vqa", "chat"]
)
def test_export(data, tmp_path, form):
    run(
        "export",
        data,
        "--to",
        form,
        "--out",
        tmp_path / "out",
        *["--attributes"] * (form in ("tu", "prolog")),
    )
    assert any(path.stat().st_size for path in (tmp_path / "out").rglob("*") if path.is_file())


@pytest.mark.parametrize("form", ["text", "dot", "svg"])
def test_parse_tree_shows_lists_and_copies(data, form):
    shown = run("parse-tree", "000001", "--dataset", data, "--format", form).stdout
    assert "table=[[1, 2], []]" in shown and "copy_of=1" in shown and "dash=[3, 2]" in shown


@pytest.mark.parametrize("symbol", [None, "blob", "thing", "wedge", "scene", "cop_hat"])
def test_preview(data, tmp_path, symbol):
    chosen = ["--symbol", symbol] if symbol else []
    run(
        "preview",
        data.parent / "all.plex",
        "-n",
        1,
        "--size",
        128,
        "--points",
        *chosen,
        "--out",
        tmp_path / "a.png",
    )
    assert len(Image.open(tmp_path / "a.png").getcolors(10**6)) > 20


def test_a_twin_differs_in_a_draw_from_a_list(data, tmp_path):
    run("twins", data, "--keep-label", "--change", "order", "--out", tmp_path / "twins")
    sources = {tree["id"]: tree for tree in stored_trees(data)}
    for twin in stored_trees(tmp_path / "twins"):
        source = sources[twin["twin_of"]]
        assert twin["globals"]["order"][0] != source["globals"]["order"][0]
        assert twin["changed"]["draw"] == "order" and twin["canvas"] == source["canvas"]


def test_the_audit_holds_stored_trees_to_a_condition_on_lists_and_outlines(data, tmp_path):
    def findings(folder, status):
        report = json.loads(run("audit", folder, "--format", "json", status=status).stdout)
        return " ".join(finding["message"] for finding in report["findings"])

    assert HELD_OUT not in findings(data, 0)
    copy = shutil.copytree(data, tmp_path / "copy")
    path = next(copy.glob("trees/train/*/*.json"))
    tree = json.loads(path.read_bytes())
    next(node for node in tree["nodes"] if node["name"] == "wedge")["transform"][5] -= 30
    path.write_text(json.dumps(tree))
    reseal(copy)
    assert "gap(b[0], wedge)" in findings(copy, 1)


def test_balance_sees_through_lists_and_functions(plex):
    path = plex("""
        let rare() = pick([0, 0, 0, 1])
        nape row { rule only { let flags = []  for c in "ab" { set flags = flags + [rare()] }
            for i, flag in flags { when flag == 1 { part dot[i]: circle(radius = 3) at (9 * i, 0) } } } }
        start row  label dots = len(dot)
    """)
    trees = grammar_trees(path, 12, balance=True, splits=splits_from([("train", "1")]))
    assert Counter(len(tree["nodes"]) - 1 for tree in trees) == {0: 4, 1: 4, 2: 4}


@pytest.mark.full
@pytest.mark.parametrize("model", ["recursive", "cnn", "mqa"])
def test_the_learners(data, tmp_path, model):
    run("train", data, "--model", model, "--epochs", 1, "--out", tmp_path / "run")
    assert "accuracy" in json.loads(
        run("score", data, tmp_path / "run/predictions.jsonl", "--format", "json").stdout
    )
