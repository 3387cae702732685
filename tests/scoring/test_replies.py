"""Both readers on replies in the styles of real models. The replies are model-written and model-labelled."""

from pathlib import Path

import pytest
import yaml

from polgen import check_answer
from tests.scoring.asked import read_jsonl

HERE = Path(__file__).parent
# The lenient reader takes "red behind" for another thing, as it would "red shoes", and passes over "colours".
KNOWN_MISREADINGS = ["3 colours.", "The hull is green in front and red behind."]
# Remarks on the side that have more of the question's words than of others
KNOWN_MISREADINGS_OF_TASKS = [
    "左右指他自己的左右，所以他的右臂在图的左边。",
    "I'd have to go and zoom in on the picture to tell which arms are his.",
    "B is on top, so it comes off first, followed by E.",
    "The red square has the number 7 on it.",
]


@pytest.fixture(scope="module")
def cases():
    """Each reply with each answer that its question could have, and whether it is then right."""
    found = [(line["reply"], line, line["right"]) for line in read_jsonl(HERE / "replies.jsonl")]
    for asked in yaml.safe_load((HERE / "replies.yaml").read_bytes()):
        for meant, replies in [*asked["means"].items(), (None, asked["never_right"])]:
            for answer in asked["options"] or [*asked["means"], *asked["others"]]:
                found += [(reply, {**asked, "answer": answer}, answer == meant) for reply in replies]
    return found


@pytest.mark.parametrize(("strict", "known"), [(True, []), (False, KNOWN_MISREADINGS)])
def test_wrong_replies_get_no_credit(cases, strict, known):
    assert [reply for reply, line, right in cases if not right and check_answer(reply, line, strict)] == known


def test_the_lenient_reader_credits_most_right_replies(cases):
    credited = [check_answer(reply, line) for reply, line, right in cases if right]
    assert sum(credited) >= 0.95 * len(credited) > 500


def test_the_lenient_reader_takes_what_the_strict_one_takes(cases):
    taken = [
        (reply, line) for reply, line, right in cases if right and check_answer(reply, line, strict=True)
    ]
    assert len(taken) > 250
    assert all(check_answer(reply, line) for reply, line in taken)


def credited_replies_to_tasks(kind, strict=False):
    lines = read_jsonl(HERE / "task_replies.jsonl")
    return [reply for line in lines for reply in line[kind] if check_answer(reply, line, strict)]


def test_wrong_prose_about_a_task_gets_no_credit():
    assert credited_replies_to_tasks("wrong", strict=True) == []
    assert credited_replies_to_tasks("wrong") == KNOWN_MISREADINGS_OF_TASKS


def test_most_of_the_360_right_replies_to_tasks_are_credited():
    assert len(credited_replies_to_tasks("right")) >= 0.7 * 360


@pytest.mark.parametrize(
    ("question", "answer", "right", "remark"),
    [
        (
            "Count the pairs of overlapping circles. A circle may be in several pairs.",
            "3",
            "There are 3 overlapping pairs.",
            "There are 3 circles.",
        ),
        (
            "How many of these shapes are red triangles? Size and rotation do not matter.",
            "1",
            "The number of red triangles is 1.",
            "The number of blue triangles is 1.",
        ),
        (
            "Which figure is the top one, rotated? The others are mirror images.",
            "C",
            "Figure C is the top figure, rotated.",
            "Figure C is a mirror image.",
        ),
        (
            "Which train goes east? It has a car with a flat or a peaked roof.",
            "B",
            "Train B goes east.",
            "Train B has a flat roof.",
        ),
    ],
)
def test_the_rules_of_a_task_are_not_taken_for_what_it_asks(question, answer, right, remark):
    asked = {"question": question, "answer": answer, "options": list("0123" if answer.isdigit() else "ABCD")}
    assert check_answer(right, asked)
    assert not check_answer(remark, asked)
