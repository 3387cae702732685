"""Which column of a file is scored, when predictions are saved beside the right answers."""

import csv
import json

import pytest

from polgen.scoring import predictions
from tests.scoring.asked import make_dataset, questions_of, rows_of, write_jsonl, wrong_option
from tests.support import run


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return make_dataset(tmp_path_factory.mktemp("columns") / "data", count=20)


def write_csv(path, lines):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(lines[0]))
        writer.writeheader()
        writer.writerows(lines)
    return path


@pytest.fixture(params=[write_csv, write_jsonl])
def write(request, tmp_path):
    return lambda lines: request.param(tmp_path / "p.txt", lines)


@pytest.fixture(params=["label", "answer"])
def task(request, data):
    """The usual column, and each of the dataset's own lines with a wrong prediction."""
    if request.param == "label":
        return "label", [(row, "stop" if row["label"] == "go" else "go") for row in rows_of(data)]
    return "answer", [(question, wrong_option(question)) for question in questions_of(data)]


def scored(*arguments):
    result = run("score", *arguments, "--format", "json")
    report = json.loads(result.stdout)
    return report["accuracy"], report["column"], result.stderr


@pytest.mark.parametrize("name", ["prediction", "Model Answer", "y_pred", "response"])
def test_a_copy_of_the_answers_is_not_scored_for_the_predictions_beside_it(data, write, task, name):
    file = write([{**line, name: wrong} for line, wrong in task[1]])
    column = name.lower().replace(" ", "_")
    assert f"--column {column}" in run("score", data, file, status=1).stderr
    assert scored(data, file, "--column", name) == (0, column, "")
    assert scored(data, file, "--column", task[0]) == (1, task[0], "")


def test_a_perfect_score_beside_any_other_column_is_doubted(data, write, task):
    *_, warning = scored(data, write([{"resnet": wrong, **line} for line, wrong in task[1]]))
    assert "is right in every line" in warning and "'resnet'" in warning


def test_the_usual_column_is_scored_with_a_warning_if_it_is_no_copy(data, write, task):
    usual, lines = task
    accuracy, column, warning = scored(
        data, write([{**line, usual: wrong, "raw_reply": "x"} for line, wrong in lines])
    )
    assert (accuracy, column) == (0, usual) and "and not 'raw_reply'" in warning
    quiet = [{**line, usual: wrong, "output_tokens": 5} for line, wrong in lines]
    assert scored(data, write(quiet)) == (0, usual, "")


def test_without_the_usual_column_the_only_likely_one_is_scored(data, write, task):
    keys = [({"id": line["id"], "lang": line.get("lang", "")}, wrong) for line, wrong in task[1]]
    assert scored(data, write([{**key, "pred": wrong, "pred_prob": 1} for key, wrong in keys])) == (
        0,
        "pred",
        "",
    )
    two = write([{**key, "pred_a": wrong, "pred_b": wrong} for key, wrong in keys])
    assert "may be 'pred_a' or 'pred_b'" in run("score", data, two, status=1).stderr
    unnamed = write([{**key, "resnet": wrong} for key, wrong in keys])
    assert "--column" in run("score", data, unnamed, status=1).stderr
    assert "did you mean 'resnet'?" in run("score", data, unnamed, "--column", "resnt", status=1).stderr


def test_a_reply_may_be_chat_messages_and_come_in_a_later_line(data, tmp_path):
    first, *rest = questions_of(data)
    lines = [{**line, "completion": [{"role": "assistant", "content": line["answer"]}]} for line in rest]
    file = write_jsonl(tmp_path / "p.jsonl", [first, *lines])
    assert "--column completion" in run("score", data, file, status=1).stderr
    assert (
        "p.jsonl:1:1: error: this line has no 'completion'"
        in run("score", data, file, "--column", "completion", status=1).stderr
    )
    assert scored(data, write_jsonl(file, lines), "--column", "completion")[0] == len(rest) / (len(rest) + 1)


def test_a_file_past_a_limit_is_refused(data, tmp_path):
    file = tmp_path / "p.csv"
    file.write_bytes(b"id,label" + b"\n" * (predictions.MOST_LINES + 1))
    assert "5,000,000 lines" in run("score", data, file, status=1).stderr
    with file.open("wb") as sparse:
        sparse.truncate(2**28 + 1)
    assert "256 MB" in run("score", data, file, status=1).stderr
