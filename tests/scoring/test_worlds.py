"""The reader against the questions of every bundled world."""

import pytest

from polgen.dataset.reader import DatasetFolder
from polgen.questions.store import read_questions
from polgen.scoring.answers import check_answer, read_answer
from tests.support import ROOT, run

WORLDS = sorted(path.stem for path in (ROOT / "grammars").glob("*.plex"))
WRAPPINGS = {"en": ["{}", "I think the answer is {}."], "zh": ["{}", "答案是{}。"]}
HEDGES = {"en": ["{} or {}", "{}, {}"], "zh": ["{}或{}", "{}，{}"]}


@pytest.fixture(scope="module", params=WORLDS)
def questions(request, tmp_path_factory):
    root = tmp_path_factory.mktemp("world") / "data"
    run("generate", request.param, "-n", 12, "--out", root, "--workers", 1)
    run("questions", root, "--lang", "en,zh", "--per-image", 8, "--workers", 1)
    return list(read_questions(DatasetFolder(root)))


def test_the_answer_is_right_and_every_other_option_is_wrong(questions):
    for question in questions:
        assert check_answer(question["sentence"], question), question
        for option in question["options"]:
            for wrapping in WRAPPINGS[question["lang"]]:
                assert check_answer(wrapping.format(option), question) is (option == question["answer"]), (
                    question
                )


def test_a_sentence_is_understood_without_being_known(questions):
    for question in questions:
        other = next(option for option in question["options"] if option != question["answer"])
        blind = {**question, "sentence": "", "answer": other}
        assert read_answer(question["sentence"], blind) == question["answer"], question


def test_naming_two_options_is_wrong(questions):
    for question in questions:
        for other in set(question["options"]) - {question["answer"]}:
            for hedge in HEDGES[question["lang"]]:
                assert not check_answer(hedge.format(question["answer"], other), question), question
                assert not check_answer(hedge.format(other, question["answer"]), question), question
