import json

import pytest

from tests.scoring.asked import write_jsonl
from tests.support import run

HEAD = {"format": 1, "mode": "turing", "dataset": "d", "sources": {"mqa": "m"}, "settings": {}}


def verdicts(judge, given, expected=None, lang="en"):
    return [
        {
            "judge": judge,
            "seat": 0,
            "mode": "turing" if isinstance(verdict, str) else "score",
            "id": f"{number:06}-q0",
            "image_id": f"{number:06}",
            "lang": lang,
            "source": "mqa" if expected is None else None,
            "verdict": {"p": "person", "m": "machine"}.get(verdict, verdict),
            "expected": expected,
        }
        for number, verdict in enumerate(given)
    ]


@pytest.fixture
def file(tmp_path):
    lines = [
        HEAD,
        *verdicts("ann", "pmmm") + verdicts("ann", [2, 2, 1, 2]) + verdicts("ann", [0, 0, 0, 1], expected=0),
        *verdicts("bo", "ppmm") + verdicts("bo", [0, 1, 2, 2]),
        *verdicts("cy", "pppm", lang="zh"),
        *verdicts("di", "pppp")
        + verdicts("di", "pm", expected="machine")
        + verdicts("di", [0] * 8, expected=0),
    ]
    return write_jsonl(tmp_path / "v.jsonl", lines)


def reported(*arguments):
    return json.loads(run("judge-report", *arguments, "--format", "json").stdout)


def test_rates_means_and_spreads(file):
    assert reported(file)["sources"]["mqa"] == {
        "judged": 12,
        "pass_rate": 0.5,
        "pass_rate_by_group": [0.25, 0.5, 0.75],
        "pass_rate_spread": 0.25,
        "scored": 8,
        "mean_score": 1.5,
        "mean_score_by_group": [1.75, 1.25],
        "mean_score_spread": pytest.approx(0.5 / 2**0.5),
        "scores": [1, 2, 5],
        "verdict_agreement": None,
        "score_agreement": {"share": 0.25, "count": 4},
    }


def test_those_who_fail_screening_in_either_pass_are_named(file):
    result = run("judge-report", file)
    assert "left out 1 judge who failed screening: 'di'" in result.stderr
    assert ["mqa", "50.0%", "25.0%", "12", "-"] in [line.split() for line in result.stdout.splitlines()]
    assert reported(file, "--min-screening", 0.5)["sources"]["mqa"]["pass_rate"] == 10 / 16
    assert reported(file, "--min-screening", 1)["left_out"] == ["ann", "di"]


def test_groups_and_language_can_be_chosen(file):
    assert reported(file, "--groups", 2)["groups"]["turing"] == [["ann", "cy"], ["bo"]]
    own = reported(file, "--lang", "zh")["sources"]["mqa"]
    assert (own["pass_rate"], own["pass_rate_spread"], own["mean_score"]) == (0.75, None, None)


def test_files_are_pooled_only_if_they_are_of_one_study(file, tmp_path):
    assert reported(file, file) == reported(file)
    other = write_jsonl(tmp_path / "other.jsonl", [{**HEAD, "sources": {"mqa": "changed"}}])
    assert "the answers of 'mqa' are not the same" in run("judge-report", file, other, status=1).stderr


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ([HEAD], "there are no verdicts"),
        ([HEAD, *verdicts("ann", [3])], "v.jsonl:2:1: error: this line is not a verdict"),
        ([HEAD, []], "v.jsonl:2:1: error: this line is damaged"),
        ([{**HEAD, "format": 2}], "upgrade polgen"),
    ],
)
def test_faults(tmp_path, lines, said):
    assert said in run("judge-report", write_jsonl(tmp_path / "v.jsonl", lines), status=1).stderr


def test_the_report_says_why_a_judge_failed(file):
    assert "di failed: 1 of 2 screening items right in turing, under 75%" in run("judge-report", file).stdout


def test_the_judges_are_those_of_the_language(file):
    report = reported(file, "--lang", "zh")
    assert (list(report["judges"]), report["left_out"]) == (["cy"], [])


def test_one_screening_item_is_no_pass_and_a_constant_verdict_fails(tmp_path):
    lines = [HEAD]
    for judge, given in {"same": "mmm", "brief": "m", "varied": "mpm"}.items():
        other = [{**verdict, "source": "human"} for verdict in verdicts(judge, given)]
        lines += verdicts(judge, given) + other + verdicts(judge, "m", expected="machine")
    file = write_jsonl(tmp_path / "v.jsonl", lines)
    judges = reported(file)["judges"]
    assert {name: own["standing"] for name, own in judges.items()} == {
        "same": "failed",
        "brief": "too_few",
        "varied": "too_few",
    }
    assert judges["same"]["reasons"] == ["said 'machine' all 7 times in turing"]
    result = run("judge-report", file)
    assert "passed" not in result.stdout
    assert "kept 2 judges with too few screening items" in result.stderr
    assert reported(file, "--min-screening", 0)["left_out"] == []


def test_agreement_is_over_the_answers_that_every_group_judged(file):
    own = reported(file, "--lang", "en")["sources"]["mqa"]
    assert own["verdict_agreement"] == {"share": 3 / 4, "count": 4}
    assert own["score_agreement"] == {"share": 1 / 4, "count": 4}
    assert reported(file)["sources"]["mqa"]["verdict_agreement"] is None
