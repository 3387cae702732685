import copy
import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
import torch

from polgen.baselines.recursive import RecursiveNetwork, structure_of
from polgen.dataset.reader import DatasetFolder
from tests.baselines.tiny import lines, record
from tests.support import contents, grammar_trees, run

pytestmark = pytest.mark.full

QUICK = ("--model", "recursive", "--epochs", 1)


@pytest.mark.parametrize("model", [["recursive"], ["recursive", "--graph", "parts"], ["cnn", "--width", 32]])
def test_it_learns_the_policemans_state(policemen, tmp_path, model):
    run("train", policemen, "--model", *model, "--epochs", 20, "--batch-size", 10, "--out", tmp_path)
    truth = {row.id: row.label for row in DatasetFolder(policemen).rows() if row.split != "train"}
    predicted = {line["id"]: line["label"] for line in lines(tmp_path / "predictions.jsonl")}
    assert predicted.keys() == truth.keys()
    right = len(predicted.items() & truth.items())
    assert right / len(truth) > 0.55  # chance is a third; four seeds gave 0.7 or more
    assert (
        json.loads(run("score", policemen, tmp_path / "predictions.jsonl", "--format", "json").stdout)[
            "correct"
        ]
        == right
    )
    assert sorted(contents(tmp_path)) == ["predictions.jsonl", "run.json", "weights.safetensors"]


@pytest.mark.parametrize("model", ["recursive", "cnn"])
def test_a_seed_repeats_a_run(policemen, tmp_path, model):
    for name, seed in (("one", 0), ("again", 0), ("other", 1)):
        run("train", policemen, "--model", model, "--epochs", 1, "--seed", seed, "--out", tmp_path / name)
    one, again, other = (contents(tmp_path / name) for name in ("one", "again", "other"))
    assert one == again
    assert one["weights.safetensors"] != other["weights.safetensors"]


@pytest.mark.parametrize("graph", ["tree", "parts"])
def test_it_sees_no_rule_names_or_declared_attributes(graph):
    (tree,) = grammar_trees("policeman", 1)
    bare = {key: copy.deepcopy(tree[key]) for key in ("canvas", "nodes", "joints")}
    for node in bare["nodes"]:
        node.update(
            rule=node["rule"] and "any", name="any", attributes={"color": node["attributes"]["color"]}
        )
        node.pop("with", None)
    assert all(map(np.array_equal, structure_of(tree, graph), structure_of(bare, graph)))
    bare["nodes"][2]["attributes"]["color"] = "pink"
    assert not np.array_equal(structure_of(tree, graph).features, structure_of(bare, graph).features)


@pytest.mark.parametrize("graph", ["tree", "parts"])
def test_a_batch_gives_what_plain_recursion_gives(graph):
    trees = [tree for world in ("street", "tree", "ship") for tree in grammar_trees(world, 2)]
    structures = [structure_of(tree, graph) for tree in trees]
    torch.manual_seed(0)
    network = RecursiveNetwork(["hat", "mast"], 3, 8).requires_grad_(False)

    def state(structure, node):
        below = [state(structure, child) for child in np.flatnonzero(structure.parents == node) if child]
        own = network.symbol.weight[network.numbers.get(structure.symbols[node], 0)]
        own = (
            own
            + network.place.weight[structure.places[node]]
            + network.geometry(torch.tensor(structure.features[node]))
        )
        return network.cell(own + network.from_children(sum(below, torch.zeros(8)))).tanh()

    expected = torch.stack([network.classifier(state(structure, 0)) for structure in structures])
    assert torch.allclose(network(structures), expected, atol=1e-5)


def test_other_splits_and_no_validation(tmp_path):
    data, out = tmp_path / "data", tmp_path / "run"
    run("generate", "ship", "-n", 4, "--size", 9, "--split", "fit=0.5,exam=0.5", "--out", data)
    assert (
        "choose 'fit' or 'exam' with --train-split"
        in run("train", data, *QUICK, "--out", out, status=1).stderr
    )
    assert not out.exists()
    result = run("train", data, "--model", "cnn", "--epochs", 1, "--train-split", "fit", "--out", out)
    assert "learning from 1 sample, validating on 1 held out" in result.stderr
    assert len(lines(out / "predictions.jsonl")) == 2


def test_a_run_is_replaced_only_when_asked(policemen, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    (tmp_path / "predictions-shuffled.jsonl").write_text("of an older run")
    assert "is not empty" in run("train", policemen, *QUICK, "--out", tmp_path, status=1).stderr
    run("train", policemen, *QUICK, "--out", tmp_path, "--overwrite")
    assert sorted(contents(tmp_path)) == ["notes.txt", "predictions.jsonl", "run.json", "weights.safetensors"]
    assert record(tmp_path)["settings"]["model"] == "recursive"


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["--device", "cuda:99"], 1, "the device 'cuda:99' is not available"),
        (["--val-split", "tset"], 1, "did you mean 'test'?"),
        (["--lang", "en"], 2, "--lang is an option of 'mqa'"),
        (["--rate", "nan"], 2, "not a number"),
    ],
)
def test_bad_options(policemen, tmp_path, options, status, message):
    assert message in run("train", policemen, *QUICK, "--out", tmp_path, *options, status=status).stderr


def test_a_run_cannot_go_in_the_dataset_or_on_a_file(policemen, tmp_path):
    assert (
        "lies in the dataset" in run("train", policemen, *QUICK, "--out", policemen / "run", status=1).stderr
    )
    (tmp_path / "file").touch()
    assert (
        "is not a folder" in run("train", policemen, *QUICK, "--out", tmp_path / "file/run", status=1).stderr
    )


def test_a_damaged_picture_is_named(policemen, tmp_path):
    data = shutil.copytree(policemen, tmp_path / "data")
    picture = next(data.glob("images/*/*/000001.png"))
    picture.write_bytes(picture.read_bytes()[:99])
    assert str(picture) in run("train", data, "--model", "cnn", "--out", tmp_path / "run", status=1).stderr


@pytest.mark.parametrize(
    ("arguments", "status", "text"),
    [
        (["train", "--help"], 0, "--encoder"),
        (["train", "data", "--model", "cnn", "--out", "run"], 1, 'pip install ".[learn]"'),
        (["ask", "run", "a.png"], 1, 'pip install ".[learn]"'),
    ],
)
def test_without_the_extra(arguments, status, text):
    code = "import sys; sys.modules['torch'] = None; from polgen.cli import main; main()"
    result = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True)
    assert result.returncode == status
    assert text in result.stdout + result.stderr
