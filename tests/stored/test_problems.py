"""Problems that release 2 gave. These files are never made again. The wording may be mended, so they hold none."""

import json
from pathlib import Path

import pytest

import polgen
from tests.stored.test_questions import without_words
from tests.stored.test_release_1 import assert_same_values, read_lines

HERE = Path(__file__).parent / "release-2" / "problems"
QUICK = ("policeman",)


def recorded(problem):
    line, tree = problem.question, problem.sample.tree
    return {
        "question": without_words(line if problem.options else line | {"options": [line["answer"]]}),
        "choices": [problem.options.index(choice) for choice in line.get("choices", [])],
        "labels": tree["labels"],
        "globals": tree["globals"],
        "changed": tree.get("changed"),
        "nodes": [[node["symbol"], node["attributes"]["color"], node["bbox"]] for node in tree["nodes"]],
    }


@pytest.mark.parametrize(
    "path",
    [
        pytest.param(path, id=path.stem, marks=[] if path.stem in QUICK else pytest.mark.full)
        for path in sorted(HERE.glob("*.jsonl"))
        if not path.with_suffix(".plex").exists()
    ],
)
def test_an_id_gives_its_golden_problem(path):
    for golden in read_lines(path):
        assert_same_values(json.loads(json.dumps(recorded(polgen.problem(golden["question"][0])))), golden)


def test_worded_labels_give_their_golden_problems():
    problems = list(polgen.problems(HERE / "labels.plex", level=[1, 3], style="choice", n=16))
    problems += [problem.twin for problem in problems[:5]]
    assert_same_values(
        json.loads(json.dumps(list(map(recorded, problems)))), read_lines(HERE / "labels.jsonl")
    )
