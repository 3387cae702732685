"""Briefings and synonyms; and faults in the word files beside a grammar, as `validate` and `questions` meet them."""

import json
import shutil

import pytest

from tests.questions.asking import ask, generate, lines_of
from tests.questions.conftest import TOYS
from tests.support import ROOT, run

QUESTIONS = "questions: {lucky: {family: reason, program: 'scene().filter_symbol(disc).exist()'}}"
ENGLISH = """\
questions:
  lucky:
    briefing: luck
    ask: Is this picture lucky?
    say: {yes: "Yes.", no: "No."}
briefings:
  luck: >
    A disc
    brings luck.
"""
CHINESE = """\
things: {disc: {word: 圆盘, measure: 个}, post: {word: 柱子, measure: 根}, bar: {word: 横杆, measure: 根}}
questions: {lucky: {briefing: luck, ask: 这张图吉利吗？, say: "{answer}。"}}
briefings: {luck: 有圆盘就吉利。}
"""


@pytest.fixture
def world(plex, short_pilot):
    """Gives the grammar, with sound word files but for those given."""

    def world(**changed):
        grammar = plex(TOYS)
        for tag, text in ({"questions": QUESTIONS, "en": ENGLISH, "zh": CHINESE} | changed).items():
            grammar.with_suffix(f".{tag}.yaml").write_bytes(
                text if isinstance(text, bytes) else text.encode()
            )
        return grammar

    return world


def diagnostics(grammar, status):
    found = json.loads(run("validate", grammar, "--format", "json", status=status).stdout)["diagnostics"]
    return [one for one in found if one["code"] != "unused"]


def test_a_briefing_goes_only_with_the_questions_that_name_it(world, tmp_path, words):
    folder = generate(world(), tmp_path / "data", 20)
    ask(folder)
    assert {(line["question"], line["briefing"]) for line in lines_of(folder) if line["briefing"]} == {
        ("Is this picture lucky?", "A disc brings luck."),
        ("这张图吉利吗？", "有圆盘就吉利。"),
    }
    ask(folder, *words("x.en.yaml", "questions: {lucky: {ask: 'Lucky?', say: '{answer}.'}}"))
    assert {line["briefing"] for line in lines_of(folder) if line["question"] == "Lucky?"} == {
        "A disc brings luck."
    }


def test_synonyms_add_up_and_never_fit_two_answers(world, tmp_path, words):
    listed = "synonyms: {Red: [crimson, dark, post], blue: [azure, Dark, red], green: lime}"
    folder = generate(world(en=ENGLISH + listed), tmp_path / "data", 20)
    ask(folder, "--per-image", 20, *words("x.en.yaml", "synonyms: {red: [scarlet, crimson], green: []}"))
    found = {tuple(line["options"]): line["synonyms"] for line in lines_of(folder, "en")}
    assert found["red", "blue"] == [["red", "crimson", "scarlet"], ["blue", "azure"]]
    assert found["red", "green"] == [["red", "crimson", "dark", "scarlet"]]
    assert found["yes", "no"] == []


@pytest.mark.parametrize(
    ("tag", "text", "line", "message"),
    [
        ("en", ENGLISH.replace("Is this", "{subject} is: this"), 4, "not valid YAML"),
        ("en", ENGLISH.replace("this picture", "{subject}"), 4, "no slot 'subject'"),
        ("en", ENGLISH.replace('"No."', '"{anser}."'), 5, "no slot 'anser'"),
        ("en", ENGLISH.replace(', no: "No."', ""), 3, "no sentence for the answer 'no'"),
        ("en", ENGLISH.replace("briefing: luck", "briefing: lukc"), 3, "there is no briefing 'lukc'"),
        ("en", ENGLISH + "synonyms:\n  red: crimson, scarlet", 11, "is read as one synonym"),
        ("en", ENGLISH + "things: {dsic: ball}", 10, "there is no symbol 'dsic'"),
        ("en", "things: {disc: ball}", None, "no 'en' wording for 'lucky'"),
        ("zh", CHINESE.replace("post: {word: 柱子, measure: 根}, ", ""), None, "no 'zh' word for 'post'"),
        ("zh", CHINESE.encode("gbk"), 1, "is not valid UTF-8"),
        ("fr", "things:\n\tdisc: rondelle", 2, "a tab cannot stand here"),
        ("questions", QUESTIONS.replace("exist", "exists"), 1, "there is no function 'exists'"),
    ],
)
def test_validate_finds_a_fault_at_its_line(world, tag, text, line, message):
    (fault,) = diagnostics(world(**{tag: text}), status=1)
    assert message in fault["message"] and fault["line"] == line
    assert line is None or fault["file"].endswith(f"world.{tag}.yaml")


def test_validate_names_a_missing_form_once(world):
    (fault,) = diagnostics(world(zh=CHINESE.replace(", measure: 个", "")), status=1)
    assert fault["message"] == "'圆盘' has no form 'measure'"


def test_validate_checks_a_question_that_no_picture_allows(world):
    never = QUESTIONS.replace("family:", "only_if: 'scene().count().is_number(99)', family:")
    (fault,) = diagnostics(world(questions=never, en=ENGLISH.replace("this picture", "{it}")), status=1)
    assert "no slot 'it'" in fault["message"]


@pytest.mark.parametrize(
    ("tag", "text", "message"),
    [
        ("zh", CHINESE.replace("briefing: luck, ", ""), "'lucky' has a briefing in 'en', but none in 'zh'"),
        ("zh", CHINESE + "synonyms: {disc: [盘子]}", "'disc' is not the word for any answer"),
        ("ood", "grammar: world.plex", "has no key 'grammar'"),
        ("fr", "things: {disc: rondelle}", "no templates for the language 'fr'"),
    ],
)
def test_validate_only_warns_of_what_stops_nothing(world, tag, text, message):
    (warning,) = diagnostics(world(**{tag: text}), status=0)
    assert message in warning["message"]


def test_a_grammar_that_asks_by_its_labels_needs_no_words_for_its_things(plex):
    grammar = plex(TOYS.replace("count(disc)", 'count(disc) with (en = "How many?", zh = "几个？")'))
    grammar.with_suffix(".zh.yaml").write_text("synonyms: {2: [一对]}", encoding="utf-8")
    assert diagnostics(grammar, status=0) == []
    grammar.with_suffix(".zh.yaml").write_text("synonyms: {2: [一对}", encoding="utf-8")
    assert "not valid YAML" in diagnostics(grammar, status=1)[0]["message"]


def test_sound_word_files_get_no_word(world):
    assert diagnostics(world(), status=0) == []


@pytest.mark.parametrize(
    ("tag", "broken", "name"),
    [
        ("en", "things: [", "world.en.yaml"),
        ("zh", CHINESE.encode("gbk"), "mended.zh.yaml"),
        ("questions", "thing: {}", "x.questions.yaml"),
    ],
)
def test_words_mend_a_broken_file(world, tmp_path, words, tag, broken, name):
    sound = generate(world(), tmp_path / "sound", 10)
    folder = generate(world(**{tag: broken}), tmp_path / "data", 10)
    ask(sound)
    assert "give a corrected copy with --words" in ask(folder, status=1).stderr
    mended = {"questions": QUESTIONS, "en": ENGLISH, "zh": CHINESE}[tag]
    assert f"all of 'world.{tag}.yaml' is left out" in ask(folder, *words(name, mended)).stderr
    assert lines_of(folder) == lines_of(sound)


def test_half_a_mend_says_why_words_are_missing(world, tmp_path, words):
    folder = generate(world(en="things: ["), tmp_path / "data", 3)
    errors = ask(folder, *words("x.en.yaml", "things: {disc: ball}"), status=1).stderr
    assert "all of 'world.en.yaml' is left out" in errors and "no 'en' wording for 'lucky'" in errors


def test_the_warning_names_the_words_that_chinese_lacks(plex, tmp_path, short_pilot):
    grammar = plex(TOYS)
    (grammar.parent / "shapes.zh.yaml").write_text(
        "things: {disc: {word: 圆盘, measure: 个}}", encoding="utf-8"
    )
    warnings = ask(generate(grammar, tmp_path / "data", 3)).stderr
    assert "no Chinese words for 'bar' and 'post'" in warnings


@pytest.mark.full
def test_release_1s_word_files_work_and_take_todays_briefings(tmp_path, short_pilot):
    folder = shutil.copytree(ROOT / "tests" / "stored" / "release-1" / "dataset", tmp_path / "data")
    ask(folder, "--per-image", 30)
    before = lines_of(folder)
    assert {(line["lang"], line["briefing"]) for line in before} == {("en", ""), ("zh", "")}
    ask(folder, "--per-image", 30, "--words", ROOT / "grammars" / "policeman.en.yaml")
    after = lines_of(folder)
    assert [(line["program"], line["answer"]) for line in after] == [
        (line["program"], line["answer"]) for line in before
    ]
    assert any("prepare for stop" in line["briefing"] for line in after)


def test_a_question_that_yaml_cuts_short_is_warned_of(world, tmp_path):
    grammar = world(en=ENGLISH.replace("this picture", "picture #1"))
    (warning,) = diagnostics(grammar, 0)
    assert warning["line"] == 4 and "reads only 'Is picture'" in warning["message"]
    assert "reads only 'Is picture'" in ask(generate(grammar, tmp_path / "data", 5)).stderr


def test_a_wording_that_swells_past_the_limit_is_refused(world):
    swelling = CHINESE.replace("{answer}。", "{answer}" * 1000).replace(
        "say:", f"answers: {{yes: {'是' * 1000}}}, say:"
    )
    assert any("over 20,000 characters" in one["message"] for one in diagnostics(world(zh=swelling), 1))
