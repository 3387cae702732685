"""Copies, measuring within a rule, includes under a prefix, folders, the canvas, and labels with wording."""

import pickle
import shutil

import pytest

import polgen
from polgen.derivation.variation import Variations
from polgen.errors import PolgenError
from polgen.scene import paths
from tests.support import generator_for, grammar_trees, run, stored_trees

CREATURE = """
    global paint = "red"
    nape creature {
        legs = randint(1, 4)  has_tail = false  tail = 0  worn = paint
        rule long weight 2 {
            for i in range(legs) { part leg[i]: circle(radius = uniform(2, 9)) at (10 * i, normal(0, 3)) }
            when has_tail { set tail = uniform(0, 1) }
            ensure leg[0].radius > 7
        }
        rule flat { part leg[0]: circle(radius = pick([3, 4, 5])) }
    }
    nape family {
        rule only {
            part a: creature(color = choice("tan", "pink")) with (paint = choice("blue", "green")) at (50, 50)
            part b = a(has_tail = true) at (50, 100)
            part c = b(rotate = 90) with (paint = "black") at (150, 150)
            part d = a(has_tail = true) at (50, 200)
            part e = a.leg[0] at (200, 50)
        }
    }
    start family place origin at (0, 0)
    label same = [n.radius for n in c.leg] == [n.radius for n in a.leg]
"""


def by_path(tree):
    return dict(zip(paths(tree), tree["nodes"], strict=True))


def test_a_copy_has_its_originals_overrides_and_draws_and_new_ones_of_its_own(plex):
    trees = grammar_trees(plex(CREATURE), 30)
    assert {by_path(tree)["a"]["rule"] for tree in trees} == {"long", "flat"}
    for tree in trees:
        nodes = by_path(tree)
        a, b, c, d, e = (nodes[name] for name in "abcde")
        assert tree["label"] == "true"
        assert [node.get("copy_of") for node in (a, b, c, e)] == [
            None,
            a["id"],
            b["id"],
            nodes["a.leg[0]"]["id"],
        ]
        assert "copy_of" not in nodes["b.leg[0]"]
        assert e["attributes"] == nodes["a.leg[0]"]["attributes"]
        assert b["attributes"]["worn"] == a["attributes"]["worn"] != c["attributes"]["worn"] == "black"
        assert c["attributes"]["color"] == a["attributes"]["color"]
        assert c["attributes"]["tail"] == b["attributes"]["tail"]
        assert (b["attributes"]["tail"] != d["attributes"]["tail"]) == (a["rule"] == "long")


def test_a_changed_draw_changes_the_copies_too(plex):
    variations = Variations(generator_for(plex(CREATURE)).make(0).derivation, retry=True)
    changed = [
        variations.changed(draw, outcome)
        for draw in variations.draws
        for outcome in variations.outcomes(draw)
    ]
    assert {again.label for again in changed if again} == {"true"}


def test_a_copy_that_breaks_an_ensure_is_not_drawn_anew(plex):
    text = """
        nape blob { big = false  size = 0  rule only { set size = uniform(0, 1)  ensure size > 0.5 or not big } }
        nape pair { rule only { part a: blob  part b = a(big = true) at (0, 0) } }
        start pair  label same = a.size == b.size and b.size > 0.5
    """
    assert {tree["label"] for tree in grammar_trees(plex(text), 10)} == {"true"}


def test_a_rule_measures_parts_that_joints_have_laid_out(plex):
    (tree,) = grammar_trees(
        plex("""
        nape pole { points top  rule only { part post(scale = 2)  tie top = post.top } }
        nape frame {
            rule only {
                part bar at (100, 100)
                part pole
                join bar.b, pole.top
                part dot: circle(radius = 2) at (30, 40)
                part wire: line(through = [dot.center, pole.post.bottom]) at (0, 0)
                part bead: circle(radius = distance(wire.first, dot) + 1) at wire.last + (0, 10)
            }
        }
        start frame place origin at (0, 0)
        """),
        1,
    )
    nodes = by_path(tree)
    assert nodes["wire"]["attributes"]["through"] == [[30, 40], [140, 224]]
    assert nodes["bead"]["points"]["center"] == [140, 234] and nodes["bead"]["attributes"]["radius"] == 1


def test_at_is_short_for_place(plex):
    rule = "nape n {{ rule r {{ for i in range(2) {{ part p[i]: disc {} (uniform(0, 99), 0) }} }} }} start n"
    assert grammar_trees(plex(rule.format("at")), 3) == grammar_trees(
        plex(rule.format("place p[i].origin at")), 3
    )


def test_one_file_under_two_prefixes(plex):
    plex("").with_name("lamp.plex").write_text("""
        global watts = randint(1, 1000)
        let doubled(n) = 2 * n
        primitive bulb: circle { radius = 5  power = doubled(watts) }
        nape lamp { rule only { part bulb  part spare: bulb with (watts = 0) at (20, 0) } }
    """)
    path = plex("""
        include "lamp.plex" as a  include "lamp.plex" as b  include "lamp.plex" as b
        global watts = 7
        nape room { rule only { part a_lamp  part b_lamp with (b_watts = watts) at (0, 30) } }
        start room
        label a = a_lamp.bulb.power == a_doubled(a_watts)  label b = b_lamp.bulb.power + b_lamp.spare.power
    """)
    sample = pickle.loads(pickle.dumps(polgen.load(path))).sample(0)
    assert sample.labels == {"a": "true", "b": "14"}
    assert list(sample.tree["globals"]) == ["a_watts", "b_watts", "watts"]
    assert {node["symbol"] for node in sample.tree["nodes"]} == {
        "room",
        "a_lamp",
        "a_bulb",
        "b_lamp",
        "b_bulb",
    }


def test_folders_and_canvas_effects_travel_with_the_dataset(plex, tmp_path):
    path = plex("""
        global level = 1
        canvas { width = 40 * level  height = 64  image = "art/things"  noise = uniform(0, 0.1)  blur = 0.5 }
        primitive thing "art/things"
        nape n { rule r { part thing } }  start n
    """)
    (path.parent / "art" / "things").mkdir(parents=True)
    for name in ("bar.png", "disc.png"):
        shutil.copy(path.parent / name, path.parent / "art" / "things")
    run("generate", path, "--level", 2, "-n", 20, "--out", tmp_path / "a")
    shutil.rmtree(path.parent)
    run("generate", tmp_path / "a/source/world.plex", "--level", 2, "-n", 20, "--out", tmp_path / "b")
    run("verify", tmp_path / "a")
    trees = stored_trees(tmp_path / "a")
    assert trees == stored_trees(tmp_path / "b") and trees[0]["canvas"]["width"] == 80
    both = {"things/bar.png", "things/disc.png"}
    assert {tree["nodes"][1]["file"] for tree in trees} == {tree["canvas"]["image"] for tree in trees} == both
    assert len({tree["canvas"]["noise_seed"] for tree in trees}) == 20


def test_labels_with_wording(plex):
    path = plex("""
        global level = 2  global letters = slice("ABC", 0, level)
        nape n { sizes = [5, 6, 7]  rule r { } }  start n
        for i, c in letters {
            label size[c] = sizes[i] with (en = [c + "?", "Size " + c + "?"], options = sizes,
                en_options = ["small", "medium", "large"], en_sentence = "It is " + size[c], family = "size") when i > 0
        }
        label same = size["A"] == size_B with (zh = "一样吗？")
    """)
    (tree,) = grammar_trees(path, 1)
    assert tree["labels"] == {"size_A": "5", "size_B": "6", "same": "false"}
    english = {"wordings": ["B?", "Size B?"], "options": ["small", "medium", "large"], "sentence": "It is 6"}
    assert tree["questions"] == [
        {"label": "size_A", "family": "size", "asked": False},
        {"label": "size_B", "family": "size", "asked": True, "kind": "number", "options": ["5", "6", "7"]}
        | {"languages": {"en": english}},
        {"label": "same", "family": "same", "asked": True, "kind": "boolean", "options": ["true", "false"]}
        | {"languages": {"zh": {"wordings": ["一样吗？"]}}},
    ]
    assert "size_C" in grammar_trees(path, 1, settings=[("level", "3")])[0]["labels"]


@pytest.mark.parametrize(
    ("wording", "message"),
    [
        ("en = ''", "empty"),
        ("en = []", "empty"),
        ("en = '?', options = ['a', 'A']", "cannot be told apart"),
        ("en = '?', options = ['a', 'b'], en_options = ['x']", "has words for 1"),
    ],
)
def test_wording_that_cannot_be_asked(plex, wording, message):
    with pytest.raises(PolgenError, match=message):
        grammar_trees(plex(f"nape n {{ rule r {{ }} }}  start n  label a = 'a' with ({wording})"), 1)
