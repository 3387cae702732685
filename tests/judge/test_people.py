"""`polgen eval-people`, and its run beside a model's."""

import io
import json

import numpy as np
import pytest
from PIL import Image

from tests.evaluation.stand_in import DOTS, StandIn, completion, replies
from tests.judge.serving import serving
from tests.scoring.asked import read_jsonl
from tests.support import run

pytestmark = pytest.mark.full


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """Right at level 2 alone."""
    out = tmp_path_factory.mktemp("runs") / "model"
    with StandIn() as server:
        server.respond = lambda asked: completion(str(asked.dots if asked.level == 2 else 0))
        run(*server.command(out, level="1-3", n=8))
    return out


def counter(client):
    return lambda item: str(
        (np.asarray(Image.open(io.BytesIO(client.picture(item))).convert("L")) < 128).sum() // 16
    )


def test_people_share_a_part_of_a_models_problems_and_are_paired_with_it(model, tmp_path):
    out = tmp_path / "people"
    arguments = [DOTS, "--level", "2-3", "-n", 6, "--beside", model, "--per-person", 8, "--out", out]
    with serving(*arguments, name="eval-people") as client:
        assert len(client.work(counter(client), "ann", seconds=2)) == 8
        token = client.post("/next", "bo")["item"]["token"]
        assert (
            client.post("/reply", "bo", status=400, token=token, reply="fuor", seconds=1)["code"] == "unread"
        )
        for seconds in (None, -1, "3", float("nan")):
            client.post("/reply", "bo", status=400, token=token, reply="1", seconds=seconds)
    with serving(*arguments, name="eval-people") as client:
        assert client.post("/next", "ann")["item"] is None
        assert len(client.work(lambda item: "", "bo", seconds=30)) == 4
    asked = {line["id"]: line["picture"] for line in replies(model)}
    assert [line["picture"] for line in replies(out)] == [asked[line["id"]] for line in replies(out)]

    result = run("eval-report", model, out, "--format", "json", "--html", tmp_path / "both.html")
    comparison = json.loads(result.stdout)
    assert "left out 12 problems" in result.stderr
    assert comparison["runs"][0]["by_task"]["dots"]["highest_level_passed"] == 2
    assert {
        level: (own["gained"], own["lost"]) for level, own in comparison["differences"][0]["by_level"].items()
    } == {"2": (0, 2), "3": (4, 0)}
    people = comparison["runs"][1]["by_person"]
    assert {name: (own["accuracy"], own["median_seconds"]) for name, own in people.items()} == {
        "ann": (1, 2),
        "bo": (0, 30),
    }
    rows = [line.split() for line in run("eval-report", model, out).stdout.splitlines()]
    assert [row[4:] for row in rows if row[:3] == ["dots", "3", "6"]] == [["0.0%", "66.7%", "2.0"]]
    assert "median seconds" in (tmp_path / "both.html").read_text(encoding="utf-8")
    assert "4 given up" in run("eval-report", out, "--html", tmp_path / "people.html").stdout


def test_screening_uses_other_problems_and_counts_in_no_score(tmp_path):
    out = tmp_path / "people"
    with serving(
        DOTS, "--level", "2-3", "-n", 1, "--screen-first", 2, "--out", out, name="eval-people"
    ) as client:
        assert len(client.work(lambda item: "", "careless", seconds=1)) == 2
        assert len(client.work(counter(client), "ann", seconds=1)) == 4
    screening = {line["id"] for line in read_jsonl(out / "extra.jsonl")}
    assert all("/level2/" in id for id in screening)
    assert [(line["person"], line["id"] in screening) for line in replies(out)] == [("ann", False)] * 2


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--seed", 1], "a run with --seed 0"),
        (["--style", "short"], "--style reason"),
        (["-n", 9], "has no reply to"),
    ],
)
def test_problems_that_the_model_was_not_asked_are_refused_at_the_start(model, tmp_path, flags, said):
    command = [
        "eval-people",
        DOTS,
        "--level",
        1,
        "-n",
        1,
        "--beside",
        model,
        "--out",
        tmp_path / "people",
        *flags,
    ]
    assert said in run(*command, status=1).stderr
    assert not (tmp_path / "people").exists()


def test_people_do_not_answer_into_a_models_run(model):
    assert "holds a model's replies" in run("eval-people", DOTS, "--out", model, status=1).stderr
    assert "eval-people clock" in run("judge", "clock", "--mode", "answer", "--out", "x", status=1).stderr
