"""The words for place and size, in a scene whose answers are plain from its numbers."""

import pytest

from polgen.questions.program import ProgramRunner, call, every, steps_of
from polgen.questions.view import View
from tests.questions.executor import execute
from tests.support import generator_for

# The post is 10 x 60 and the bar is 40 x 8. y grows downwards, so the post is at the top left.
SCENE = """canvas { width = 128  height = 128 }
    nape toys { rule both {
        part post(color = "red")  place post.center at (20, 32)
        part bar(color = "blue")  place bar.center at (100, 110)
    } }
    start toys place origin at (0, 0)"""
POST, BAR = (every(symbol).then("unique") for symbol in ("post", "bar"))
BOTH = call("terminals")


def symbol_of(nodes):
    return nodes.then("unique").then("query_symbol")


@pytest.fixture
def check(plex):
    """Both polgen and the tests' executor must give what is expected."""
    generator = generator_for(plex(SCENE))
    tree = generator.make(0).tree
    runner = ProgramRunner([View(tree, generator.assets)])

    def check(program, expected):
        assert (runner.results(program), execute(steps_of(program), tree)) == ([expected], expected), program

    return check


def test_places(check):
    for way, end in (("left", "leftmost"), ("above", "highest")):
        check(symbol_of(BOTH.then("filter_side", way)), "post")
        check(symbol_of(BOTH.then("filter_relation", BAR, way)), "post")
        check(symbol_of(BOTH.then("filter_extreme", end)), "post")
    for way, end in (("right", "rightmost"), ("below", "lowest")):
        check(symbol_of(BOTH.then("filter_side", way)), "bar")
        check(symbol_of(BOTH.then("filter_relation", POST, way)), "bar")
        check(symbol_of(BOTH.then("filter_extreme", end)), "bar")
    for axis, of_post, of_bar in (("horizontal", "left", "right"), ("vertical", "above", "below")):
        check(POST.then("query_side", axis), of_post)
        check(BAR.then("query_side", axis), of_bar)
        check(POST.then("query_relation", BAR, axis), of_post)
        check(BAR.then("query_relation", POST, axis), of_bar)


def test_sizes(check):
    for size, end, symbol in (
        ("wider", "widest", "bar"),
        ("narrower", "narrowest", "post"),
        ("taller", "tallest", "post"),
        ("shorter", "shortest", "bar"),
    ):
        check(POST.then("select_size", BAR, size).then("query_symbol"), symbol)
        check(symbol_of(BOTH.then("filter_extreme", end)), symbol)
