"""Words, wordings and a world's own questions, as a user writes them."""

import re

import pytest

from polgen.colors import parse_color
from polgen.questions import english
from polgen.questions.palette import shade_of
from tests.questions.asking import ask, generate, lines_of
from tests.support import CASES

CHINESE = "things: {disc: {word: 圆盘, measure: 个}, post: {word: 柱子, measure: 根}, bar: {word: 横杆, measure: 根}}"


def test_a_third_language_is_only_more_yaml(toys):
    ask(toys, "--per-image", 10)
    alone = lines_of(toys)
    ask(toys, "--per-image", 10, "--lang", "fr,en", "--words", CASES.parent / "questions" / "toys.fr.yaml")
    assert lines_of(toys, "en") == alone
    french = lines_of(toys, "fr")
    assert [line["id"] for line in french] == [line["id"] for line in alone]
    said = {(line["question"], line["sentence"]) for line in french}
    assert ("Combien y a-t-il de rondelles ?", "Il y en a 2.") in said
    assert ("Y a-t-il une rondelle verte ?", "Oui.") in said
    assert ("Y a-t-il un poteau bleu ?", "Non.") in said


def test_words_given_later_add_a_language_and_mend_another(toys, words):
    ask(toys, *words("toys.zh.yaml", CHINESE), *words("en.yaml", "things: {disc: {word: die, many: dice}}"))
    texts = "".join(line["question"] for line in lines_of(toys))
    assert "几个圆盘" in texts and "many dice" in texts and "disc" not in texts


def test_a_vocabulary_beside_the_grammar_travels_with_the_dataset(toys, tmp_path):
    (tmp_path / "world" / "world.zh.yaml").write_text(CHINESE, encoding="utf-16")
    ask(generate(tmp_path / "world" / "world.plex", tmp_path / "again", 10))
    assert len(lines_of(tmp_path / "again", "zh")) == len(lines_of(tmp_path / "again", "en")) > 0


def test_an_english_vocabulary_must_be_whole(toys, tmp_path):
    (tmp_path / "world" / "shapes.en.yaml").write_text("things: {disc: ball, bar: rod}")
    folder = generate(tmp_path / "world" / "world.plex", tmp_path / "again", 3)
    assert "no 'en' word for 'post'" in ask(folder, status=1).stderr


def test_every_missing_word_is_named(toys):
    errors = ask(toys, "--lang", "en,zh", status=1).stderr
    assert re.findall("no 'zh' word for '(.*)'", errors) == ["bar", "disc", "post"]
    assert not (toys / "questions").exists()


def test_languages_that_are_not_there(toys):
    assert "no templates for the language 'de'" in ask(toys, "--lang", "de", status=1).stderr
    assert "not a language code" in ask(toys, "--lang", "en,../x", status=2).stderr


def own(program, more=""):
    return f"questions:\n  q:\n    family: count\n    program: {program}\n{more}"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("words.yaml", "things: {}", "does not say which language"),
        ("x.zh.yaml", CHINESE.replace(", measure: 个", ""), "'圆盘' has no form 'measure'"),
        ("x.en.yaml", "things: {disc: post}", "'disc' and 'post' are both 'post'"),
        ("x.en.yaml", "thing: {}", "x.en.yaml:1:1: error: a vocabulary has no key 'thing'"),
        ("x.en.yaml", "things:\n  dsic: ball", "x.en.yaml:2:3: error: there is no symbol 'dsic'"),
        (
            "x.en.yaml",
            "templates:\n  count: {ask: 'How many {thng}?', say: x}",
            ":2:16: error: this wording has no slot",
        ),
        ("x.en.yaml", "templates:\n  count: {ask: 'How many {thing?', say: x}", "has no partner"),
        ("x.en.yaml", "templates:\n  count: {ask: [], say: x}", "at least one wording"),
        ("x.en.yaml", "templates:\n  count: {ask: x, say: {1: x}}", "no sentence for the answer '0'"),
        ("x.en.yaml", "colors: {red: blue}", "must differ"),
        ("x.questions.yaml", "things: {dsic: []}", "did you mean 'disc'?"),
        ("x.questions.yaml", "things: {disc: [colour]}", "did you mean 'color'?"),
        ("x.questions.yaml", own("scene().count("), "x.questions.yaml:4:14: error: this is not a program"),
        ("x.questions.yaml", own("scene().cuont()"), "did you mean 'count'?"),
        ("x.questions.yaml", own("scene().query_color()"), "'query_color' takes (node), but is given (set)"),
        ("x.questions.yaml", own("scene().filter_symbol(dog).count()"), "there is no symbol 'dog'"),
        ("x.questions.yaml", own("query_label(disks)"), "did you mean 'discs'?"),
        ("x.questions.yaml", own("scene()"), "gives a set, which is no answer"),
        ("x.questions.yaml", own("subject.query_color()"), "a question with an 'about'"),
        ("x.questions.yaml", own("1 + 1"), "is neither a call nor"),
        ("x.questions.yaml", own("scene().count()", "    only_if: scene()"), "must give a truth"),
        ("x.questions.yaml", own("scene().count()"), "no 'en' wording for 'q'"),
    ],
)
def test_a_fault_is_named(toys, words, name, text, message):
    assert message in ask(toys, *words(name, text), status=1).stderr
    assert not (toys / "questions").exists()


def test_a_wording_takes_the_first_form_that_a_word_has(toys, words):
    text = """
things: {disc: {word: disc, few: rings}}
templates: {count: {ask: "Count {thing.few|many}{thing.none|}.", say: "{answer}"}}"""
    ask(toys, "--per-image", 20, *words("x.en.yaml", text))
    assert "Count rings." in {line["question"] for line in lines_of(toys)}
    ask(toys, "--per-image", 20, *words("x.en.yaml", text.replace("few:", "other:")))
    assert "Count discs." in {line["question"] for line in lines_of(toys)}


def test_braces_in_a_word_stay_text(toys, words):
    ask(toys, *words("x.en.yaml", "things: {post: '{answer}'}"))
    assert any("the {answer}" in line["question"] for line in lines_of(toys))


@pytest.mark.parametrize(
    ("name", "one", "several"),
    [
        ("hat", "a hat", "hats"),
        ("ice_box", "an ice box", "ice boxes"),
        ("FrontWheel", "a front wheel", "front wheels"),
        ("policeman", "a policeman", "policemen"),
        ("human", "a human", "humans"),
        ("leaf", "a leaf", "leaves"),
        ("roof", "a roof", "roofs"),
        ("knife", "a knife", "knives"),
        ("berry", "a berry", "berries"),
        ("chimney", "a chimney", "chimneys"),
        ("bus", "a bus", "buses"),
        ("tomato", "a tomato", "tomatoes"),
        ("left_foot", "a left foot", "left feet"),
        ("uniform", "a uniform", "uniforms"),
        ("umbrella", "an umbrella", "umbrellas"),
        ("hourglass", "an hourglass", "hourglasses"),
        ("bunch_of_grapes", "a bunch of grapes", "bunches of grapes"),
        ("trousers", "trousers", "pairs of trousers"),
    ],
)
def test_english_from_a_name(name, one, several):
    forms = english.noun_forms(english.words_of(name))
    assert (forms["a"], forms["many"]) == (one, several)


def test_colour_names():
    plain = {
        "navy": "blue",
        "saddlebrown": "brown",
        "lime": "green",
        "gold": "yellow",
        "pink": "pink",
        "black": "black",
    }
    assert {css: shade_of(parse_color(css)).name for css in plain} == plain
    doubtful = {
        "teal": "green",
        "maroon": "red",
        "salmon": "pink",
        "olive": "green",
        "magenta": "pink",
        "indigo": "purple",
    }
    for css, name in doubtful.items():
        shade = shade_of(parse_color(css))
        assert shade.name is None and name in shade.near, css
