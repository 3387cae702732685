"""What release 1 wrote. These files are never made again: every later release must still pass with them."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import polgen
from tests.judge.serving import serving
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
        "operands.plex",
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


@pytest.mark.parametrize(
    ("name", "grammar", "count", "flags"),
    [
        ("flipped", "twins.yaml", 12, []),
        ("kept", "twins.yaml", 12, ["--keep-label"]),
        ("retried", "retries.plex", 8, ["--keep-label"]),
        ("confounded", "splits.yaml", 22, ["--keep-label", "--change", "paint"]),
    ],
)
def test_twins_change_the_same_draws_to_the_same_values(name, grammar, count, flags, tmp_path):
    run("generate", ADDRESSES / grammar, "-n", count, "--out", tmp_path / "data")
    run("twins", tmp_path / "data", "--out", tmp_path / "twins", *flags)
    assert_same_values(stored_trees(tmp_path / "twins"), read_lines(ADDRESSES / f"twins_{name}.jsonl"))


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
    assert printed_json("score", dataset, tmp_path / "replies.jsonl")["accuracy"] == 1


def printed_json(*arguments):
    return json.loads(run(*arguments, "--format", "json").stdout)


@pytest.mark.parametrize(
    ("file", "accuracy"), [("runs/recursive/predictions.jsonl", 2 / 3), ("judging/typed.jsonl", 1)]
)
def test_stored_predictions_are_scored(file, accuracy):
    assert printed_json("score", HERE / "dataset", HERE / file)["accuracy"] == pytest.approx(
        accuracy, abs=1e-4
    )


@pytest.mark.full
def test_the_stored_run_gives_the_answers_that_it_gave():
    questions = read_lines(HERE / "dataset/questions/test.jsonl")
    for question, stored in zip(questions, read_lines(HERE / "runs/mqa/predictions.jsonl"), strict=True):
        found = run("ask", HERE / "runs/mqa", HERE / "dataset" / question["image"], question["question"])
        assert found.stdout.strip() == stored["answer"]


def test_the_stored_verdicts_give_the_stored_report():
    stored = json.loads((HERE / "judging/report.json").read_bytes())
    assert_same_values(printed_json("judge-report", HERE / "judging/verdicts.jsonl"), stored)


def test_a_judge_goes_on_where_the_stored_verdicts_end(tmp_path):
    verdicts = Path(shutil.copy(HERE / "judging/verdicts.jsonl", tmp_path))
    before = verdicts.read_bytes()
    sources = f"typed={HERE / 'judging/typed.jsonl'}", f"mqa={HERE / 'runs/mqa/predictions.jsonl'}"
    with serving(HERE / "dataset", "--answers", *sources, "--out", verdicts) as client:
        assert client.work(lambda item: "person", "one", "en") == []
        shown = client.work(lambda item: "person", "two", "zh")
    left = read_lines(HERE / "judging/left_for_two.jsonl")
    assert [[item["question"], item["answer"]] for item in shown] == left
    assert verdicts.read_bytes().startswith(before)
    assert len(read_lines(verdicts)) == before.count(b"\n") + len(left)


def test_no_question_that_has_a_stored_answer_is_put_again(tmp_path):
    answers = shutil.copy(HERE / "judging/typed.jsonl", tmp_path)
    with serving(HERE / "dataset", "--mode", "answer", "--out", answers) as client:
        assert client.post("/next", "typist")["item"] is None
