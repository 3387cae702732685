import random

import pytest
from scipy.stats import binomtest

from polgen.scoring.accuracy import accuracy, chances


@pytest.mark.parametrize(("right", "count"), [(0, 10), (7, 10), (10, 10), (981, 1000), (1, 1)])
def test_independent_marks_get_the_wilson_interval(right, count):
    found = accuracy((str(number), number < right) for number in range(count))
    assert found["interval"] == pytest.approx(list(binomtest(right, count).proportion_ci(method="wilson")))


@pytest.mark.parametrize("right", [0, 30, 50])
def test_copies_of_a_mark_do_not_narrow_the_interval(right):
    marks = [(str(number), number < right) for number in range(50)]
    assert accuracy(marks * 10)["interval"] == pytest.approx(accuracy(marks)["interval"])


def test_the_interval_covers_the_truth_when_pictures_differ_in_difficulty():
    rng, covered = random.Random(0), 0
    for _ in range(400):
        eases = [rng.choice([0.4, 1.0]) for _ in range(60)]
        marks = [(str(picture), rng.random() < ease) for picture, ease in enumerate(eases) for _ in range(5)]
        low, high = accuracy(marks * 2)["interval"]
        covered += low <= 0.7 <= high
    assert 0.92 <= covered / 400 <= 0.98


def test_chance_for_an_open_answer_is_that_of_another_question_of_its_kind():
    lines = [
        {"family": "time", "options": [], "answer": answer} for answer in ("1:00", "1:00", "1:00", "2:00")
    ]
    lines += [
        {"family": "word", "options": [], "answer": "1:00"},
        {"family": "time", "options": [1, 2], "answer": 1},
    ]
    assert chances(lines) == pytest.approx([2 / 3, 2 / 3, 2 / 3, 0, 0, 1 / 2])
