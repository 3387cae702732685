"""What release 2 stored of studies with people. These files are never made again."""

import json
import shutil
from pathlib import Path

import pytest

from tests.judge.serving import serving
from tests.stored.test_eval_run import leaves
from tests.support import run

STORED = Path(__file__).parent / "release-2" / "judging"
OLDER = Path(__file__).parent / "release-1"


@pytest.mark.parametrize(
    ("command", "name", "report"),
    [
        ("judge-report", "verdicts.jsonl", "verdicts-report.json"),
        ("eval-report", "people", "people-report.json"),
    ],
)
def test_it_gives_the_report_that_it_gave(command, name, report):
    now = leaves(json.loads(run(command, STORED / name, "--format", "json").stdout))
    then = leaves(json.loads((STORED / report).read_bytes()))
    assert {path: now[path] for path in then} == pytest.approx(then)


def test_the_last_judge_of_a_repeated_evaluation_goes_on(tmp_path):
    out = shutil.copy(STORED / "verdicts.jsonl", tmp_path)
    sources = f"typed={OLDER / 'judging/typed.jsonl'}", f"mqa={OLDER / 'runs/mqa/predictions.jsonl'}"
    flags = ["-n", 2, "--per-judge", 2, "--repeats", 2, "--screening", 0, "--out", out]
    with serving(OLDER / "dataset", "--answers", *sources, *flags) as client:
        assert len(client.work(lambda item: "person", "d")) == 1
    report = json.loads(run("judge-report", out, "--format", "json").stdout)
    assert report["coverage"]["turing"] == {"given": 8, "needed": 8}


def test_a_person_who_failed_screening_is_still_asked_nothing(tmp_path):
    shutil.copy(STORED / "human.extra.jsonl", tmp_path)
    flags = [
        "--mode",
        "answer",
        "--lang",
        "en",
        "-n",
        2,
        "--screen-first",
        1,
        "--out",
        tmp_path / "human.jsonl",
    ]
    with serving(OLDER / "dataset", *flags) as client:
        assert client.post("/next", "careless")["item"] is None
        assert client.post("/next", "new")["item"]
