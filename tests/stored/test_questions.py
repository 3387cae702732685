"""The questions that release 1 asked: their programs and answers. Their wording may be mended."""

import json
from pathlib import Path

import pytest

from tests.questions.asking import ask, generate, lines_of

HERE = Path(__file__).parent / "release-1" / "questions"
SLOWER = ("house", "policemen12", "ship", "street", "tree")


def without_words(line):
    """The answer is its position among the options."""
    steps = [[step["function"], *step["inputs"], *step["value_inputs"]] for step in line["program"]]
    return [line["id"], line["family"], line["options"].index(line["answer"]), len(line["options"]), steps]


@pytest.mark.parametrize(
    "world", ["policeman", *(pytest.param(world, marks=pytest.mark.full) for world in SLOWER)]
)
def test_a_bundled_world_is_asked_its_golden_questions(world, tmp_path):
    folder = generate(world, tmp_path / world, 12)
    ask(folder)
    golden = [json.loads(line) for line in (HERE / f"{world}.jsonl").read_bytes().splitlines()]
    assert [without_words(line) for line in lines_of(folder, "en")] == golden
