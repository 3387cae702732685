"""The cases whose values were worked out apart from polgen, and the sketches of tasks."""

import logging
import re
from importlib.resources import files

import numpy as np
import pytest
from lark import Lark, logger

import polgen
from tests.support import CASES, grammar_trees


@pytest.mark.parametrize("path", sorted((CASES / "values").glob("*.plex")), ids=lambda path: path.stem)
def test_values(path):
    text = path.read_text(encoding="utf-8")
    expected = dict(re.findall(r"label (\w+) =.*# is (.*)", text))
    sample = polgen.load(path).sample(0)
    assert expected and sample.labels == expected
    for ink in re.findall(r"# ink (\S+)", text):
        darkness = 1 - np.asarray(sample.image.convert("L")) / 255
        assert darkness.sum() == pytest.approx(float(ink), rel=0.01)


@pytest.mark.parametrize("path", sorted((CASES / "tasks").glob("*.plex")), ids=lambda path: path.stem)
def test_a_sketch_asks_its_questions(path):
    (tree,) = grammar_trees(path, 1)
    asked = [question for question in tree["questions"] if question["asked"]]
    assert asked
    for question in asked:
        assert set(question["languages"]) == {"en", "zh"}
        assert not question["options"] or tree["labels"][question["label"]] in question["options"]


@pytest.mark.full
def test_the_syntax_has_no_conflict(caplog):
    """Lark resolves a shift/reduce conflict without a word, but for its log."""
    rules = files("polgen.language.parse").joinpath("plex.lark").read_text(encoding="utf-8")

    def conflicts(text):
        caplog.clear()
        with caplog.at_level(logging.DEBUG, logger.name):
            Lark(text, parser="lalr", lexer="basic", start=["file", "lone_expression", "illegal"], debug=True)
        return [message for message in caplog.messages if "conflict" in message]

    assert conflicts(rules) == []
    assert conflicts(rules.replace("(PLUS product)*", "(PLUS sum)*"))


def test_a_grammars_own_names_win(plex):
    (tree,) = grammar_trees(
        plex("""
        global size = 3  global as = 1  global pick = 2
        let len(x) = x + 100
        primitive circle "bar.png"
        nape line { last = 7  points first  rule only { part circle  tie first = circle.left } }
        nape text { rule only { part line } }
        start text
        label a = len(size + as + pick)  label b = line.last  label c = width(line.circle)
        """),
        1,
    )
    assert tree["labels"] == {"a": "106", "b": "7", "c": "40"}
    assert not any("kind" in node for node in tree["nodes"])
