import random
from pathlib import Path

import pytest

import polgen
from polgen import bundled
from tests.support import run
from tests.tasks.checks import Record, check_problem, ways_round

TASKS = sorted(bundled.tasks())


@pytest.mark.parametrize("task", TASKS)
def test_the_solver_agrees_at_the_first_level(task):
    for problem in polgen.problems(task, level=1, n=3):
        check_problem(problem)


@pytest.mark.full
@pytest.mark.parametrize("task", TASKS)
def test_the_solver_agrees_at_every_level_and_on_twins(task):
    problems = list(polgen.problems(task, seed=1, n=40))
    twins = [problem.twin for problem in problems[:5] if problem.twin]
    assert twins
    for problem in problems + twins:
        check_problem(problem)


@pytest.mark.full
@pytest.mark.parametrize("task", TASKS)
def test_it_validates_with_no_warning(task):
    assert run("validate", task).stderr == ""


@pytest.mark.parametrize("task", TASKS)
def test_it_is_short_and_its_solver_stands_apart(task):
    lines = bundled.tasks()[task].read_text(encoding="utf-8").splitlines()
    assert len(lines) <= 120 and max(map(len, lines)) <= 130
    assert "import polgen" not in (
        text := (Path(__file__).parent / "solvers" / f"{task}.py").read_text("utf-8")
    )
    assert "from polgen" not in text and "._own" not in text


def test_the_checks_find_a_way_round():
    def found(answer, clue, options=("a", "b", "c"), picture=lambda n: n):
        draw = random.Random(0).choice
        answers = [answer(draw) for _ in range(600)]
        records = [
            Record("f", one, options, picture(n), {"ink": clue(one, n)}) for n, one in enumerate(answers)
        ]
        return " ".join(ways_round(records))

    def even(draw):
        return draw("abc")

    assert found(even, lambda answer, n: n) == ""
    assert "uneven" in found(lambda draw: draw("aabc"), lambda answer, n: n)
    assert "'ink' gives" in found(even, lambda answer, n: ord(answer) + n / 300)
    assert "commonest" in found(lambda draw: draw("aabcd"), lambda answer, n: n, options=())
    assert "repeat" in found(even, lambda answer, n: n, picture=lambda n: n % 500)


@pytest.mark.parametrize(
    ("words", "varies"),
    [
        (["crossings"], False),
        (["counting"], True),
        (["counting", "--set", 'colors=["red", "blue", "yellow"]', "--set", "forms=[0, 1, 4]"], False),
    ],
)
def test_a_class_that_needs_its_question_is_warned_of(tmp_path, words, varies):
    said = run("generate", *words, "-n", 2, "--out", tmp_path).stderr
    assert ("answers a question that may differ between pictures" in said) == varies
