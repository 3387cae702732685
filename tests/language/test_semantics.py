"""A few lines of the language, a draw, and an assertion."""

import json

import numpy as np
import pytest
from PIL import Image

from polgen.errors import PolgenError
from polgen.render.painter import paint
from tests.support import CASES, generator_for, grammar_trees


def assert_holds(found, expected, path="tree"):
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_holds(found[key], value, f"{path}.{key}")
    elif isinstance(expected, list):
        for position, pair in enumerate(zip(found, expected, strict=True)):
            assert_holds(*pair, f"{path}[{position}]")
    else:
        assert found == (pytest.approx(expected, abs=0.01) if isinstance(expected, float) else expected), path


@pytest.mark.parametrize("path", sorted(CASES.glob("good/*.plex")), ids=lambda path: path.stem)
def test_case_gives_its_tree_and_picture(path):
    generator = generator_for(path)
    tree = generator.make(0).tree
    assert_holds(tree, json.loads(path.with_suffix(".json").read_text()))
    expected = np.asarray(Image.open(path.with_suffix(".png")).convert("RGB")).astype(int)
    around = np.lib.stride_tricks.sliding_window_view(
        np.pad(expected, ((1, 1), (1, 1), (0, 0)), "edge"), (3, 3), (0, 1)
    )
    away_from_edges = (around.max(axis=(3, 4)) == around.min(axis=(3, 4))).all(axis=2)
    difference = np.abs(np.asarray(paint(tree, generator.assets).image) - expected).max(axis=2)
    assert (difference[away_from_edges] > 1).mean() < 0.0005
    assert difference.mean() < 1.5


@pytest.fixture
def tree(plex):
    return lambda text: grammar_trees(plex(text), 1)[0]


def by_name(tree):
    return {node["name"]: node for node in tree["nodes"]}


def test_defaults_see_earlier_attributes_as_overridden(tree):
    root = tree("nape n { a = 1  b = a * scale  rule r { } }  start n(a = 5, scale = 2)")["nodes"][0]
    assert root["attributes"]["b"] == 10


def test_with_leaves_other_globals_as_they_were(tree):
    nodes = tree("""
        global a = 1  global b = a + 1
        nape inner { seen = a * 10 + b  rule r { } }
        nape middle { rule r { part inner } }
        nape n { rule r { part middle with (a = 5)  part after: inner  place after.origin at (0, 0) } }
        start n""")["nodes"]
    assert [node["attributes"].get("seen") for node in nodes] == [None, None, 52, 12]


def test_lets_come_before_parts_attributes_and_globals(tree):
    root = tree("""
        global v = 1
        nape n { v = v + 1  early = 0  inside = 0  late = 0
            rule r { set early = v  when true { let v = 7  set inside = v }  set late = v } }
        start n""")["nodes"][0]
    assert [root["attributes"][name] for name in ("early", "inside", "late")] == [2, 7, 2]


def test_a_point_may_follow_an_attribute(tree):
    found = tree("""
        primitive rod "bar.png" { reach = 40  point tip = (reach, 4) }
        nape n { rule r { part rod(reach = 10) } }  start n place origin at (0, 0)""")
    assert by_name(found)["rod"]["points"]["tip"] == [10, 4]


def test_counts_look_below_the_node_being_tested(tree):
    labels = tree("""
        nape bunch { k = 0  rule r { for i in range(k) { part d[i]: disc  place d[i].center at (20 * i, 0) } } }
        nape n { rule r { for i in range(4) { part b[i]: bunch(k = i)  place b[i].origin at (0, 30 * i) } } }
        start n
        label large = count(bunch where count(disc) >= 2)
        label ordered = count(a: bunch, b: bunch)
        label touching = has(a: disc, b: disc where overlaps(a, b))
        label wide = count(bunch where k > 0 and width(self) > 30)""")["labels"]
    assert labels == {"large": "2", "ordered": "12", "touching": "false", "wide": "2"}


def test_a_require_that_names_no_label_comes_before_the_labels(plex):
    grammar = plex("""
        global k = randint(1, 3)  nape n { rule r { } }  start n
        label name { "one" when k == 1  "two" when k == 2 }
        require k < 3  require name != "one" """)
    assert {tree["label"] for tree in grammar_trees(grammar, 20, balance=True)} == {"two"}


def test_a_ring_closes_within_one_pixel_of_the_canvas(plex):
    ring = """nape n {{ rule r {{ part p: bar  part q: bar  join p.a, q.a  join p.b, q.b + (0.4, 0) }} }}
              start n(scale = {})"""
    assert grammar_trees(plex(ring.format(2.5)), 1)
    with pytest.raises(PolgenError, match="ring"):
        grammar_trees(plex(ring.format(2.6)), 1)


def test_ensure_measures_in_its_own_frame(tree):
    found = tree("""
        nape inner { rule r { part bar(scale = 2)  ensure width(bar) == 80 and x(bar) == 40 } }
        nape n { rule r { part inner(rotate = 90, scale = 0.5) } }  start n""")
    assert by_name(found)["bar"]["bbox"] == [124, 108, 132, 148]


def test_ensure_starts_again_from_the_attributes_that_the_node_began_with(plex):
    grammar = plex(
        "nape n { tries = 0  rule r { set tries = tries + 1  let k = randint(1, 9)  ensure k == 1 } } start n"
    )
    assert {tree["nodes"][0]["attributes"]["tries"] for tree in grammar_trees(grammar, 20)} == {1}


def test_an_include_comes_once_and_brings_no_start_or_label(plex, tree):
    plex(
        "global g = 4  nape other { rule r { } }  start other  label theirs = 1  require false", "other.plex"
    )
    found = tree('include "other.plex"  include "./other.plex"  nape n { rule mine { part other } }  start n')
    assert (found["label"], found["labels"], found["globals"]) == ("mine", {}, {"g": 4})


def test_names_may_be_in_any_script(tree):
    found = tree("global 颜色 = 'red'; nape दिया { rule été { part disc(color = 颜色,); }; }; start दिया;")
    assert (found["label"], found["nodes"][0]["symbol"]) == ("été", "दिया")


def test_a_chain_at_the_limit_of_depth_needs_no_recursion(plex):
    grammar = plex("""
        canvas { clip = true }
        nape chain { points top  n = 2000
            rule more when n > 1 { part chain(n = n - 1)  tie top = chain.top + (0, 1) }
            rule last when n == 1 { } }
        start chain""")
    assert len(grammar_trees(grammar, 1)[0]["nodes"]) == 2000
