"""Problems from labels with wording."""

import pickle
from collections import Counter

import pytest

import polgen

DOTS = """
canvas {{ width = 120  height = 40 }}
nape dots {{
    paints = ["red" if chance(0.25) else "blue" for i in range(3)]
    rule row {{
        for i, paint in paints {{ part dot[i]: circle(radius = 6 + 3 * i, color = paint) at (20 + 35 * i, 20) }}
    }}
}}
start dots place origin at (0, 0)
label kind = "dots"
{labels}
"""
REDS = (
    'label reds = count(circle where color == "red") with (en = "How many are red?", zh = "有几个红色的？"{})'
)


@pytest.fixture
def dots(plex):
    return lambda labels: plex(DOTS.format(labels=labels))


def colors(problem):
    return [node["attributes"]["color"] for node in problem.sample.tree["nodes"][1:]]


def test_skewed_answers_are_made_even_and_are_true(dots):
    """Left alone, 27 pictures in 64 have no red dot, and one has three."""
    problems = list(polgen.problems(dots(REDS.format(", options = range(4)")), n=40))
    assert Counter(problem.answer for problem in problems) == dict.fromkeys("0123", 10)
    assert all(problem.answer == str(colors(problem).count("red")) for problem in problems)
    assert problems[0].question["program"] == [
        {"function": "query_label", "inputs": [], "value_inputs": ["reds"]}
    ]
    assert problems[0].prompt.startswith("How many are red?\nGive a whole number from 0 to 3.")


def test_an_impossible_option_is_never_sought(dots):
    problems = polgen.problems(dots(REDS.format(", options = range(6)")), n=20)
    assert Counter(problem.answer for problem in problems) == dict.fromkeys("0123", 5)


def test_the_quick_way_to_rule_answers_out_changes_no_problem(dots, monkeypatch):
    grammar = dots('label first = paints[0] with (en = "Which?", options = ["red", "blue"])')
    screened = [problem.sample.tree for problem in polgen.problems(grammar, n=20)]
    monkeypatch.setattr("polgen.problem_sets.labels.screen_for", lambda grammar: None)
    assert [problem.sample.tree for problem in polgen.problems(grammar, n=20)] == screened


def test_options_that_differ_between_pictures_are_even_by_position(dots):
    label = 'label first = paints[0] with (en = "Which?", options = ["red", "blue", "x" + paints[1]])'
    problems = list(polgen.problems(dots(label), n=30))
    assert Counter(problem.answer for problem in problems) == {"red": 15, "blue": 15}
    assert {problem.options[2] for problem in problems} == {"xred", "xblue"}


def test_an_open_answer_comes_as_the_grammar_gives_it(dots):
    problems = list(polgen.problems(dots(REDS.format("")), style="choice", n=100))
    assert sum(problem.answer in "01" for problem in problems) > 70
    assert problems[0].options == [] and "choices" not in problems[0].question
    assert "Give a whole number." in problems[0].prompt
    assert problems[0].check(problems[0].answer, strict=True) and not problems[0].check("9")


def test_a_label_is_drawn_from_those_not_withheld(dots):
    labels = """
    for i in range(3) {
        label is_red[i] = paints[i] == "red" with (en = format("Is dot {} red?", i), family = "red")
            when paints[2] == "blue" and i < 2
    }
    """
    problems = list(polgen.problems(dots(labels), n=100))
    asked = Counter(problem.question["question"] for problem in problems)
    assert asked.keys() == {"Is dot 0 red?", "Is dot 1 red?"} and min(asked.values()) > 30
    for problem in problems:
        dot = int(problem.question["question"][7])
        assert colors(problem)[2] == "blue" and problem.answer == (
            "yes" if colors(problem)[dot] == "red" else "no"
        )


def test_a_question_that_is_always_withheld_says_so(dots, monkeypatch):
    monkeypatch.setattr("polgen.problem_sets.labels.MOST_PICTURES", 50)
    with pytest.raises(polgen.PolgenError, match="withholds every question"):
        polgen.problems(dots(REDS.format("") + ' when paints[0] == "green"'))[0]


def test_a_family_may_be_chosen_even_if_it_is_drawn(dots):
    grammar = dots(REDS.format(', family = "warm" if paints[0] == "red" else "cold"'))
    assert {colors(problem)[0] for problem in polgen.problems(grammar, family="warm", n=10)} == {"red"}
    with pytest.raises(polgen.PolgenError, match="did you mean 'cold'"):
        polgen.problems(grammar, family="cool")


def test_options_get_their_words_in_each_language(dots):
    grammar = dots(
        """
        label paint = paints[0] with (en = "A?", zh = "甲？", options = ["red", "blue", "grey"])
        label is_red = paints[0] == "red" with (en = "B?", zh = "乙？")
        label heat = "hot" if paints[0] == "red" else "cold" with (
            en = "C?", zh = "丙？", options = ["hot", "cold"], zh_options = ["暖", "冷"], zh_sentence = "看第一个。"
        )
        """
    )
    words = {"paint": ["红色", "蓝色", "灰色"], "is_red": ["是", "不是"], "heat": ["暖", "冷"]}
    for problem in polgen.problems(grammar, lang="zh", n=20):
        assert problem.options == words[problem.family]
        assert problem.answer == problem.options[colors(problem)[0] != "red"]
        assert problem.sentence == ("看第一个。" if problem.family == "heat" else problem.answer)


def test_missing_words_are_named(dots):
    with pytest.raises(polgen.PolgenError, match="label 'first' has no wording in 'zh'"):
        polgen.problems(dots('label first = paints[0] with (en = "Which?")'), lang="zh")
    label = 'label first = paints[0] with (zh = "哪个？", options = ["red", "blue", "teal"])'
    with pytest.raises(polgen.PolgenError, match="no 'zh' word for 'teal'"):
        polgen.problems(dots(label), lang="zh")[0]


def test_a_language_needs_no_templates(dots):
    label = 'label first = paints[0] == "red" with (fr = "Rouge ?", fr_options = ["oui", "non"])'
    problem = polgen.problems(dots(label), lang="fr")[0]
    assert problem.answer == ("oui" if colors(problem)[0] == "red" else "non") and problem.check(
        problem.answer
    )


def test_a_drawn_sample_pickles(dots):
    problem = polgen.problems(dots(REDS.format("")))[0]
    assert problem.sample.mask.any()
    again = pickle.loads(pickle.dumps(problem.sample))
    assert again.png == problem.sample.png


def test_a_twin_recolours_the_smallest_dot(dots):
    for problem in polgen.problems(dots(REDS.format(", options = range(4)")), n=4):
        twin = problem.twin
        assert colors(twin)[0] != colors(problem)[0] and colors(twin)[1:] == colors(problem)[1:]
        assert (twin.prompt, twin.answer) == (problem.prompt, str(colors(twin).count("red")))


def test_a_change_that_alters_the_question_makes_no_twin(dots):
    label = 'label first = paints[0] with (en = format("Is it not {}?", paints[0]))'
    assert polgen.problems(dots(label))[0].twin is None


def test_a_change_that_cannot_be_seen_makes_no_twin(plex):
    grammar = plex(
        """
        global secret = chance(0.5)
        nape one { rule r { part disc } }
        start one
        label told = secret with (en = "Is it?")
        """
    )
    assert polgen.problems(grammar)[0].twin is None


def test_a_broken_ensure_runs_its_block_again_and_the_rest_stays(plex):
    grammar = plex(
        """
        canvas { width = 120  height = 60 }
        nape row {
            wanted = 0
            rule dots {
                for i in range(3) { part dot[i]: circle(radius = 8, color = choice("red", "blue")) at (20 * i, 0) }
                ensure count(circle where color == "red") == wanted
            }
        }
        nape scene {
            reds = randint(0, 3)
            rule both {
                part row(wanted = reds) at (20, 15)
                part other: rect(size = (9, 9)) at (uniform(10, 110), 45)
            }
        }
        start scene place origin at (0, 0)
        label answer = reds with (en = "How many are red?", options = range(4))
        """
    )
    for problem in polgen.problems(grammar, n=4):
        twin = problem.twin
        assert twin.answer == str(colors(twin).count("red")) != problem.answer
        assert twin.sample.tree["nodes"][-1] == problem.sample.tree["nodes"][-1]
