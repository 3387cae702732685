"""Both readers on replies in the styles of real models. The replies are model-written and model-labelled."""

from pathlib import Path

import pytest
import yaml

from polgen import check_answer
from tests.scoring.asked import read_jsonl

HERE = Path(__file__).parent
# The lenient reader takes "red behind" for another thing, as it would "red shoes", and passes over "colours".
KNOWN_MISREADINGS = ["3 colours.", "The hull is green in front and red behind."]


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
