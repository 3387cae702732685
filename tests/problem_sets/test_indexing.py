"""What a problem depends on, mixtures, ids, pickles and faults in the arguments."""

import pickle
import shutil
from itertools import islice

import numpy as np
import pytest

import polgen
from polgen import bundled
from tests.support import run


def content(problem):
    return problem.question, problem.prompt, problem.sample.tree, problem.image.tobytes()


def test_a_problem_depends_on_nothing_asked_before_it():
    forward = list(map(content, polgen.problems("policeman", n=6)))
    endless = polgen.problems("policeman")
    assert [content(endless[index]) for index in (5, 2, np.int64(0))] == [forward[5], forward[2], forward[0]]
    assert list(map(content, islice(endless, 3))) == forward[:3]
    assert endless[10**30].id.startswith(f"policeman/test/seed0/{10**30}/")


def test_splits_and_seeds_share_no_picture():
    keywords = [{}, {"split": "train"}, {"seed": 1}, {"seed": -1, "split": "val"}]
    pictures = [
        one.image.tobytes() for given in keywords for one in polgen.problems("policeman", n=10, **given)
    ]
    assert len(set(pictures)) == 40


def test_language_and_style_change_only_the_words():
    english, chinese = (
        polgen.problems("policeman", n=12),
        polgen.problems("policeman", lang="zh", style="reason"),
    )
    for one, other in zip(english, chinese, strict=False):
        assert one.sample.tree == other.sample.tree and one.question["program"] == other.question["program"]
        assert one.options.index(one.answer) == other.options.index(other.answer)
        assert one.prompt != other.prompt and other.lang == "zh"


def test_a_mixture_goes_through_tasks_and_levels_in_turn(levelled):
    mixture = polgen.problems([levelled, "policeman"], level=[2, 4], n=7)
    turn = [("row", 2), ("row", 4), ("policeman", None)]
    assert [(problem.task, problem.level) for problem in mixture] == [*turn, *turn, turn[0]]
    assert content(mixture[4]) == content(polgen.problems(levelled, level=4)[1])
    assert mixture[-1] == mixture[6] and mixture[1:6:2] == [mixture[1], mixture[3], mixture[5]]


def test_every_level_is_the_default_and_sets_the_global(levelled):
    problems = list(polgen.problems(levelled, n=5))
    assert [(one.level, one.sample.tree["globals"]["level"]) for one in problems] == [
        (n, n) for n in range(1, 6)
    ]
    assert polgen.problems(levelled, set={"level": 3})[0] == problems[2]


def test_a_level_that_is_drawn_is_no_difficulty(plex):
    grammar = plex(
        'global level = choice(1, 2)\nnape one { rule r { part disc(scale = level, color = "red") } }\nstart one'
    )
    assert [problem.level for problem in polgen.problems(grammar, n=2)] == [None, None]


def test_set_replaces_a_global(levelled):
    problem = polgen.problems(levelled, level=2, set={"paint": '"green"'})[0]
    assert problem.sample.tree["nodes"][1]["attributes"]["color"] == "green"


@pytest.mark.parametrize(
    "keywords",
    [
        {},
        {"lang": "zh", "style": "choice", "seed": -3, "split": "train"},
        {"family": ["count", "action"], "set": {"glove_color": 'choice("red", "blue") # a/b?c&d'}},
    ],
)
def test_an_id_makes_its_problem_again(keywords):
    problem = next(one for one in polgen.problems("policeman", **keywords) if one.twin)
    for one in (problem, problem.twin):
        assert content(polgen.problem(one.id)) == content(one)


def test_a_users_grammar_is_not_taken_for_the_bundled_one_of_its_name(levelled):
    own = polgen.problems(levelled.rename(levelled.with_name("policeman.plex")))[0]
    with pytest.raises(polgen.PolgenError, match="not bundled"):
        polgen.problem(own.id)
    assert polgen.problems(bundled.locate("policeman"))[0].id == "policeman/test/seed0/0/en/short"


@pytest.mark.parametrize(
    "text",
    ["", "policeman", "policeman/test/seed0/007/en/short", "policeman/level2/test/seed0/7/en/short",
     "policeman/test/seed0/7/en/short?colour=red", "policeman/test/seed0/7/en/long", "polceman/test/seed0/7/en/short"],
)  # fmt: skip
def test_what_is_no_id_is_refused(text):
    with pytest.raises(polgen.PolgenError):
        polgen.problem(text)


def test_problems_pickle_without_their_files(levelled):
    problems = polgen.problems([levelled, "policeman"], level=2, style="choice", n=4)
    data = pickle.dumps((problems, list(problems)))
    shutil.rmtree(levelled.parent)
    again, made = pickle.loads(data)
    assert list(map(content, again)) == list(map(content, made)) == list(map(content, problems))
    assert [one.twin for one in made] == [one.twin for one in problems]


def test_only_finite_problems_have_an_end():
    endless, finite = polgen.problems("policeman"), polgen.problems("policeman", n=3)
    assert len(finite) == 3 and endless and len(endless[2:4]) == 2
    with pytest.raises(TypeError, match="endless"):
        len(endless)
    for problems, index in ((finite, 3), (finite, -4), (endless, -1), (endless, slice(2, None))):
        with pytest.raises(IndexError):
            problems[index]
    with pytest.raises(polgen.PolgenError, match="whole number"):
        endless["0"]


@pytest.mark.parametrize(
    ("task", "keywords", "said"),
    [
        ("policemn", {}, "did you mean 'policeman'"),
        ("confounded", {}, "is a recipe"),
        ([], {}, "'task' is an empty list"),
        (["policeman", 3], {}, r"'task\[1\]' must be a string or a path"),
        ("policeman", {"style": "reasoning"}, "did you mean 'reason'"),
        ("policeman", {"family": "colour"}, "did you mean 'color'"),
        ("policeman", {"lang": "Chinese"}, "did you mean 'zh'"),
        ("policeman", {"lang": "fr"}, "'fr'"),
        ("policeman", {"level": 2}, "no levels in 'policeman'"),
        ("policeman", {"level": 6}, "'level' must be at most 5"),
        ("policeman", {"level": "3"}, "'level' must be a whole number"),
        ("policeman", {"level": 2, "set": {"level": 3}}, "given twice"),
        ("policeman", {"set": {"glove_colour": '"red"'}}, "did you mean 'glove_color'"),
        ("policeman", {"split": "a/b"}, "cannot be a split"),
        ("policeman", {"seed": 1.5}, "'seed' must be a whole number"),
        ("policeman", {"n": 0}, "'n' must be at least 1"),
        ("policeman", {"levels": 3}, "did you mean 'level'"),
    ],
)
def test_a_bad_argument_is_named_at_the_call(task, keywords, said):
    with pytest.raises(polgen.PolgenError, match=said):
        polgen.problems(task, **keywords)


@pytest.fixture
def tasks(levelled, monkeypatch):
    """Bundled tasks of the tests' own, with an include that they share."""
    folder = levelled.parent / "tasks"
    shutil.copytree(levelled.parent, levelled.parent.with_name("shared"))
    shutil.move(levelled.parent.with_name("shared"), folder / "shared")
    for name in ("first", "second", "third"):
        text = levelled.read_text().replace("shapes.plex", "shared/shapes.plex")
        (folder / f"{name}.plex").write_text(f"# The {name} task.\n{text}")
    (folder / "suites.yaml").write_text("some: [second, first]\nothers: [third]\n")
    monkeypatch.setattr(bundled, "TASKS", folder)


def test_a_suite_stands_for_its_tasks(tasks):
    problems = list(polgen.problems("all", level=2, n=3))
    assert [problem.task for problem in problems] == ["second", "first", "third"]
    assert list(polgen.problems(["some", "first"], level=2, n=2)) == problems[:2]
    assert polgen.problem("third/level2/test/seed0/0/en/short").question == problems[2].question
    with pytest.raises(polgen.PolgenError, match="did you mean 'others'"):
        polgen.problems("other")


def test_commands_take_a_tasks_name(tasks, tmp_path):
    run("generate", "third", "-n", 2, "--out", tmp_path / "data")
    assert "The second task." in run("list").stdout
    assert "'some' is a suite" in run("validate", "some", status=1).output


def test_every_bundled_task_is_in_one_suite():
    assert sorted(bundled.suites().get("all", [])) == list(bundled.tasks())
    assert not {*bundled.tasks(), *bundled.suites()} & {*bundled.grammars(), *bundled.recipes()}
