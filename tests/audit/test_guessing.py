import json
import shutil

import pytest

from tests.audit.datasets import report_of
from tests.support import reseal, run

GENERATE = ("generate", "policeman", "--size", 128, "--split", "train=0.5,test=0.5", "--workers", 1)


@pytest.fixture(scope="module")
def asked(tmp_path_factory):
    data = tmp_path_factory.mktemp("asked") / "data"
    run(*GENERATE, "-n", 60, "--out", data)
    run("questions", data, "--lang", "en")
    return data


def test_reports_the_blind_guess(asked):
    lines = [json.loads(line) for line in (asked / "questions" / "test.jsonl").read_bytes().splitlines()]
    report = report_of(asked)
    overall, *families = report["blind_guess"]
    assert report["findings"] == []
    assert (overall["lang"], overall["family"], overall["questions"]) == ("en", None, len(lines))
    assert overall["chance"] == pytest.approx(
        sum(1 / len(line["options"]) for line in lines) / len(lines), abs=1e-4
    )
    assert {score["family"] for score in families} == {line["family"] for line in lines}


@pytest.mark.full
def test_questions_that_give_their_answers_away(asked, tmp_path):
    data = shutil.copytree(asked, tmp_path / "data")
    for path in data.glob("questions/*.jsonl"):
        told = {"family": "told", "question": "Is it?", "answer": "yes", "options": ["yes", "no"]}
        lines = [json.dumps(json.loads(line) | told) for line in path.read_bytes().splitlines()]
        path.write_text("\n".join(lines) + "\n")
    reseal(data)
    text = " ".join(run("audit", data, "--html", tmp_path / "audit.html", status=1).stdout.split())
    assert "answers 100% of the 'told' questions of 'test' in 'en', where chance is 50%" in text
    assert "<td>told</td>" in (tmp_path / "audit.html").read_text(encoding="utf-8")


@pytest.mark.full
def test_stale_questions_are_reported_and_not_used(asked, tmp_path):
    data = shutil.copytree(asked, tmp_path / "data")
    run(*GENERATE, "-n", 62, "--out", data, "--resume")
    report = report_of(data)
    (finding,) = report["findings"]
    assert (finding["check"], report["blind_guess"]) == ("questions", [])
    assert "out of date" in finding["message"]
