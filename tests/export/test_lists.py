"""Lists and points among a tree's attributes and globals, and keys that only some nodes have."""

import csv
import json
import shutil

import pytest

from tests.export.reading import legend, trees_of
from tests.support import reseal


@pytest.fixture
def listing(odd, tmp_path):
    dataset = shutil.copytree(odd, tmp_path / "data")
    for path in dataset.glob("trees/*/*/*.json"):
        tree = json.loads(path.read_bytes())
        tree["globals"]["image"] = [["停", "it's"], []]
        tree["nodes"][1]["attributes"] |= {"path": [[1, 2.5]], "tags": ["a b"], "none": []}
        if int(tree["id"]) > 10:
            tree["nodes"][2] |= {"copy_of": 1, "file": "a.png"}
            tree["nodes"][2]["attributes"]["path"] = [[[True]]]
        path.write_text(json.dumps(tree))
    reseal(dataset)
    return dataset


def test_concepts_has_a_list_as_json(listing, export):
    rows = csv.DictReader((export(listing, "concepts") / "fit.csv").read_text("utf-8").splitlines())
    assert json.loads(next(rows)["global.image"]) == [["停", "it's"], []]


def test_prolog_has_a_list_as_a_list(listing, export):
    out = export(listing, "prolog", "--attributes")
    facts = (out / "fit/bk.pl").read_text("utf-8")
    for ending in ("path,[[1,2.5]]", 'tags,["a b"]', "none,[]"):
        assert f"attribute(s000000_1,{ending})." in facts
    assert "attribute_path" not in (out / "fit/bias.pl").read_text()


def test_tu_has_columns_for_each_item(listing, export):
    out = export(listing, "tu", "--attributes")
    second = (out / "polgen/raw/polgen_node_attributes.txt").read_text().splitlines()[1]
    found = dict(zip(legend(out)["node_attributes"], map(float, second.split(",")), strict=True))
    names = ["path.length", "path[0][0]", "path[0][1]", "tags[0]=a b", "none.length"]
    assert [found[f"attribute.{name}"] for name in names] == [1, 1, 2.5, 1, 0]


@pytest.mark.full
def test_hugging_face_loads_the_shards(listing, export, load_dataset):
    rows = load_dataset(export(listing, "webdataset"))["fit"]
    for found, tree in zip(rows["json"], trees_of(listing, "fit"), strict=True):
        assert found["globals"]["image"] == tree["globals"]["image"]
        assert found["nodes"][2].keys() == tree["nodes"][2].keys()
        assert found["nodes"][2]["attributes"].get("path") == tree["nodes"][2]["attributes"].get("path")
