"""The replies of `polgen eval` as a source."""

import json

import pytest

import polgen
from tests.evaluation.stand_in import DOTS, StandIn, completion
from tests.judge.serving import serving
from tests.support import run

pytestmark = pytest.mark.full


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    with StandIn() as server:
        for name, flags in {"one": ["--twins"], "two": [], "other": ["--seed", 1]}.items():
            server.respond = lambda asked, name=name: completion(f"{name} sees {asked.dots}")
            run(*server.command(folder / name, "--style", "choice", *flags, n=3))
    return folder


def test_people_answer_a_runs_problems_and_then_judge_its_replies(runs, tmp_path):
    problems = {one.sample.png: one for one in polgen.problems(DOTS, level=1, style="choice", n=3)}
    human, verdicts = tmp_path / "human.jsonl", tmp_path / "verdicts.jsonl"

    def problem_of(item):
        problem = problems[client.request("GET", f"/pictures/{item['token']}")[2]]
        assert item["question"] == problem.prompt
        return problem

    with serving(runs / "one", "--mode", "answer", "--out", human) as client:
        assert len(client.work(lambda item: f"person sees {problem_of(item).answer}")) == 3
    sources = [f"person={human}", f"one={runs / 'one'}", f"two={runs / 'two' / 'replies.jsonl'}"]
    with serving(runs / "one", "--answers", *sources, "--out", verdicts) as client:
        client.work(lambda item: "person" if item["answer"].startswith("person") else "machine")
    lines = [json.loads(line) for line in verdicts.read_bytes().splitlines()[1:]]
    assert sorted((line["source"], line["id"], line["answer"]) for line in lines if line["source"]) == sorted(
        (name, one.id, f"{name} sees {one.answer}")
        for name in ("person", "one", "two")
        for one in problems.values()
    )
    assert "person" in run("judge-report", verdicts).stdout


def test_a_run_is_a_source_only_for_its_own_problems(runs, judged, tmp_path):
    for questions, said in [(runs / "other", "asked different problems"), (judged, "problems of its own")]:
        command = ["judge", questions, "--answers", f"a={runs / 'one'}", "--out", tmp_path / "v.jsonl"]
        assert said in run(*command, status=1).stderr
