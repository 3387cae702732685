"""Problems from a world's automatic questions."""

from collections import Counter, defaultdict

import numpy as np
import pytest
from scipy.stats import chisquare

import polgen
from polgen.derivation.sampler import derive
from polgen.derivation.tree import to_tree
from polgen.problem_sets.problem import questions_of
from polgen.problem_sets.tasks import bundled_task
from polgen.questions.program import ProgramRunner
from polgen.questions.unpainted import UnpaintedView
from polgen.questions.view import View
from polgen.questions.world import FAMILIES
from tests.questions.executor import execute

WORLDS = [
    "policeman",
    *(
        pytest.param(name, marks=pytest.mark.full)
        for name in ("house", "policemen12", "ship", "street", "tree")
    ),
]


def executed(problem):
    return execute(problem.question["program"], problem.sample.tree)


@pytest.mark.parametrize("world", WORLDS)
def test_an_answer_is_what_the_separate_executor_finds(world):
    """A result and its words go together, one to one, in each question."""
    words, results = defaultdict(set), defaultdict(set)
    for problem in polgen.problems(world, n=150):
        result, program = executed(problem), str(problem.question["program"])
        assert result is not None and problem.answer in problem.options
        if problem.options == ["yes", "no"] and isinstance(result, bool):
            assert problem.answer == ("yes" if result else "no")
        elif problem.answer.isdigit() or problem.answer in ("red", "green", "blue", "yellow"):
            assert problem.answer == str(result)
        words[program, *problem.options, result].add(problem.answer)
        results[program, *problem.options, problem.answer].add(result)
    assert {len(found) for found in (*words.values(), *results.values())} == {1}


@pytest.mark.parametrize("world", WORLDS)
def test_ruling_pictures_out_unpainted_loses_no_answer(world):
    grammar = bundled_task(world).grammar()
    derivations = [derive(grammar, ("trial", number)) for number in range(25)]
    painted = ProgramRunner([View(to_tree(one, "", ""), grammar.assets) for one in derivations])
    unpainted = ProgramRunner(list(map(UnpaintedView, derivations)))
    for form, _ in questions_of(grammar)._catalog:
        seen, assumed = (runner.answers(form.program, form.conditions) for runner in (painted, unpainted))
        assert seen.items() <= assumed.items()


def test_answers_are_even_in_a_skewed_world(skewed):
    tallies = defaultdict(Counter)
    for problem in polgen.problems(skewed, n=500):
        tallies[len(problem.options)][problem.options.index(problem.answer)] += 1
    assert tallies[2].total() > 200
    for count, tally in tallies.items():
        assert chisquare([tally[position] for position in range(count)]).pvalue > 1e-4


def test_a_rare_answer_is_as_common_as_the_usual_one(skewed):
    posts = Counter(
        problem.answer
        for problem in polgen.problems(skewed, family="color", n=300)
        if problem.options == ["red", "blue"]
    )
    assert posts.total() > 40 and 0.3 < posts["blue"] / posts.total() < 0.7


def test_families_take_turns_and_can_be_chosen():
    assert Counter(problem.family for problem in polgen.problems("policeman", n=30)) == dict.fromkeys(
        FAMILIES, 3
    )
    chosen = polgen.problems("policeman", family=["count", "action"], n=6)
    assert Counter(problem.family for problem in chosen) == {"action": 3, "count": 3}


def test_the_picture_is_the_samples():
    for problem in polgen.problems("policeman", n=5):
        assert problem.image.mode == "RGB" and np.array_equal(problem.image, problem.sample.image)
        assert problem.sample.mask.shape == problem.image.size[::-1]


def test_a_twin_has_the_same_prompt_and_another_answer():
    problems = [problem for problem in polgen.problems("policeman", style="choice", n=10) if problem.twin]
    assert len(problems) > 4
    for problem in problems:
        twin = problem.twin
        assert (twin.prompt, twin.question["program"]) == (problem.prompt, problem.question["program"])
        assert twin.answer != problem.answer and executed(twin) != executed(problem)
        assert twin.check(twin.answer) and not twin.check(problem.answer)
        assert 0 < np.any(np.asarray(twin.image) != problem.image, axis=2).mean() < 0.5
        assert twin.twin == problem != twin


def test_a_twin_changes_the_draw_that_alters_the_picture_least(plex):
    """Either draw changes whether the colours match, and the disc is the smaller."""
    grammar = plex(
        """
        canvas { width = 200  height = 140 }
        nape pair {
            rule both {
                part post(color = choice("red", "blue"), scale = 2)
                part disc(color = choice("red", "blue"))
                place post.center at (40, 70)
                place disc.center at (150, 70)
            }
        }
        start pair place origin at (0, 0)
        """
    )
    matches = [
        problem
        for problem in polgen.problems(grammar, family="color", n=60)
        if problem.question["program"][-1]["function"] == "same_color"
    ]
    assert matches and {problem.twin.sample.tree["changed"]["part"] for problem in matches} == {"disc"}


def test_a_world_with_no_draws_has_problems_and_no_twins(plex):
    grammar = plex('nape one { rule only { part disc(color = "red") } }\nstart one')
    problem = polgen.problems(grammar, family="color")[0]
    assert problem.answer in ("red", "yes") and problem.twin is None


def test_a_world_with_nothing_to_see_says_so(plex):
    with pytest.raises(polgen.PolgenError, match="no question can be asked"):
        polgen.problems(plex("nape one { rule only { part disc(scale = 0.1) } }\nstart one"))[0]
