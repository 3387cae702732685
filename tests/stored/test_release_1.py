"""What release 1 wrote. These files are never made again: every later release must still pass with them."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import polgen
from tests.support import grammar_trees, run, stored_trees

HERE = Path(__file__).parent / "release-1"


def assert_same_values(found, stored):
    """Later releases may add keys."""
    if isinstance(stored, dict):
        for key, value in stored.items():
            assert_same_values(found[key], value)
    elif isinstance(stored, list):
        for pair in zip(found, stored, strict=True):
            assert_same_values(*pair)
    else:
        assert found == stored


@pytest.mark.parametrize("path", sorted(HERE.glob("trees/*.jsonl")), ids=lambda path: path.stem)
def test_a_bundled_grammar_or_recipe_gives_its_golden_trees(path):
    golden = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    assert_same_values(grammar_trees(path.stem, len(golden)), golden)


def test_the_stored_recipe_gives_the_stored_trees():
    stored = stored_trees(HERE / "dataset")
    for node in (node for tree in stored for node in tree["nodes"]):
        node.pop("visible", None)
    assert_same_values(grammar_trees(HERE / "dataset/source/recipe.yaml", len(stored)), stored)


def test_the_stored_dataset_opens_whole():
    assert "is whole: 12 samples" in run("verify", HERE / "dataset").stdout
    data = polgen.open(HERE / "dataset")
    assert (len(data), data.splits) == (12, {"train": 9, "test": 3})
    assert [data.sample(number).tree for number in range(12)] == stored_trees(HERE / "dataset")
    assert {image.size for image, _ in data} == {(48, 48)}


def test_its_trees_paint_its_pictures():
    stored, fresh = polgen.open(HERE / "dataset"), polgen.load(HERE / "dataset/source/recipe.yaml").dataset()
    for (image, _), (again, _) in zip(stored, fresh, strict=True):
        assert (
            np.abs(np.asarray(image, int) - np.asarray(again)).mean() < 0.5
        )  # other libraries may round otherwise


def test_every_command_that_reads_a_dataset_takes_it(tmp_path):
    dataset = shutil.copytree(HERE / "dataset", tmp_path / "dataset")
    run("parse-tree", 3, "--dataset", dataset)
    run("twins", dataset, "--out", tmp_path / "twins")
    run("export", dataset, "--to", "coco", "--out", tmp_path / "coco")
    questions = [
        json.loads(line) for line in (dataset / "questions/test.jsonl").read_text("utf-8").splitlines()
    ]
    replies = [json.dumps({key: question[key] for key in ("id", "lang", "answer")}) for question in questions]
    (tmp_path / "replies.jsonl").write_text("\n".join(replies))
    assert (
        json.loads(run("score", dataset, tmp_path / "replies.jsonl", "--format", "json").stdout)["accuracy"]
        == 1
    )
