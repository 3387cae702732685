"""What release 1 wrote. These files are never made again: every later release must still pass with them."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import polgen
from tests.support import grammar_trees, run, stored_trees

HERE = Path(__file__).parent / "release-1"
ADDRESSES = HERE / "addresses"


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


def read_lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


@pytest.mark.parametrize("path", sorted(HERE.glob("trees/*.jsonl")), ids=lambda path: path.stem)
def test_a_bundled_grammar_or_recipe_gives_its_golden_trees(path):
    golden = read_lines(path)
    assert_same_values(grammar_trees(path.stem, len(golden)), golden)


@pytest.mark.parametrize(
    "name",
    [
        "expressions.plex",
        "keys.plex",
        "loops.plex",
        "outside_rules.plex",
        "retries.plex",
        "statements.plex",
        "pilot.yaml",
        "set.yaml",
        "splits.yaml",
        pytest.param("pilot_limits.yaml", marks=pytest.mark.full),
    ],
)
def test_every_kind_of_draw_keeps_its_address(name):
    """These trees are cut down to the keys that show a draw."""
    golden = read_lines((ADDRESSES / name).with_suffix(".jsonl"))
    assert_same_values(grammar_trees(ADDRESSES / name, len(golden)), golden)


def test_twins_change_the_same_draws_to_the_same_values(tmp_path):
    run("generate", ADDRESSES / "twins.yaml", "-n", 12, "--out", tmp_path / "data")
    for name, flags in {"twins_flipped": [], "twins_kept": ["--keep-label"]}.items():
        run("twins", tmp_path / "data", "--out", tmp_path / name, *flags)
        assert_same_values(stored_trees(tmp_path / name), read_lines(ADDRESSES / f"{name}.jsonl"))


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
    questions = read_lines(dataset / "questions/test.jsonl")
    replies = [json.dumps({key: question[key] for key in ("id", "lang", "answer")}) for question in questions]
    (tmp_path / "replies.jsonl").write_text("\n".join(replies))
    assert (
        json.loads(run("score", dataset, tmp_path / "replies.jsonl", "--format", "json").stdout)["accuracy"]
        == 1
    )
