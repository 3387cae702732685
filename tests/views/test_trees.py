import base64
import json
import subprocess
from xml.etree import ElementTree

import pytest

from polgen.views.dot import tree_dot
from polgen.views.outline import sample_html, tree_text
from polgen.views.svg import tree_svg
from polgen.views.wording import value_text
from tests.support import grammar_trees
from tests.views.figures import AWKWARD, awkward_grammar, bare_tree, write_grammar

SVG = "{http://www.w3.org/2000/svg}"


def svg_texts(svg):
    return ["".join(text.itertext()) for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def test_the_text_has_symbols_rules_and_what_is_not_default(tmp_path):
    text = """
        global tone = "red"
        nape arm { up = false  rule bent { part bar(color = tone, rotate = 100 / 3) } }
        nape man { rule whole {
            part left: arm(up = true, scale = 1) with (tone = "blue")
            part bar(flip = true)
            join left.origin, bar.tip
        } }
        start man
        label pose = "waving"
    """
    (tree,) = grammar_trees(write_grammar(tmp_path, text), 1)
    assert tree_text(tree).split("\n") == [
        "000000 (train): waving",
        'labels   pose="waving"',
        'globals  tone="red"',
        'canvas   256x256  background="white"',
        "",
        "0  man (whole)",
        '1  ├── left: arm (bent)  up=true  with tone="blue"',
        '2  │   └── bar  color="blue"  rotate=33.33',
        "3  └── bar  flip=true",
    ]


@pytest.mark.parametrize(
    ("value", "text"),
    [(3, "3"), (2.0, "2"), (67.99536, "68"), (1.00002, "1.00002"), (1e-7, "1e-07"), (123456, "123456")],
)
def test_numbers(value, text):
    assert value_text(value) == text


@pytest.mark.full
def test_graphviz_reads_the_same_tree_and_text(tmp_path):
    (tree,) = grammar_trees(awkward_grammar(tmp_path), 1)
    drawn = subprocess.run(["dot", "-Tjson"], input=tree_dot(tree).encode(), capture_output=True, check=True)
    graph = json.loads(drawn.stdout)
    texts = [
        [step["text"] for step in item["_ldraw_"] if "text" in step] for item in (graph, *graph["objects"])
    ]
    assert texts == [
        ["000000 (train): 停 & 'go' [b]"],
        ["图 (规则)", f"note='{AWKWARD}'"],
        ["横: bar", 'color="red"', 'with motto="other"'],
    ]
    assert [(edge["tail"], edge["head"]) for edge in graph["edges"]] == [(0, 1)]


def test_the_svg_has_the_picture_and_keeps_text_as_text(tmp_path):
    (tree,) = grammar_trees(awkward_grammar(tmp_path), 1)
    svg = tree_svg(tree, b"picture")
    assert f"图 (规则)  note='{AWKWARD}'" in svg_texts(svg)
    (link,) = [
        image.get("{http://www.w3.org/1999/xlink}href")
        for image in ElementTree.fromstring(svg).iter(f"{SVG}image")
    ]
    assert base64.b64decode(link.removeprefix("data:image/png;base64,")) == b"picture"


def test_control_characters_reach_neither_terminal_nor_xml():
    tree = bare_tree([None]) | {"globals": {"g": "\x1b[31m\x00\uffff"}}
    assert 'g="\ufffd[31m\ufffd\ufffd"' in tree_text(tree)
    assert 'globals  g="\ufffd[31m\ufffd\ufffd"' in svg_texts(tree_svg(tree, b""))


def test_the_indent_of_a_deep_tree_starts_again():
    lines = tree_text(bare_tree([None, *range(1999)])).split("\n")[-2000:]
    assert lines[24] == "  24  " + "    " * 23 + "└── n (r)"
    assert lines[25] == "  25  +24 └── n (r)"
    assert lines[1999] == "1999  +1992 " + "    " * 6 + "└── n (r)"


@pytest.mark.full
@pytest.mark.parametrize("parents", [[None, *range(1999)], [None] + [0] * 49_999], ids=["deep", "wide"])
def test_the_largest_trees_take_a_few_bytes_a_node(parents):
    tree = bare_tree(parents)
    for view in (tree_text(tree), tree_dot(tree), tree_svg(tree, b"")):
        assert view.count("(r)") == len(parents)
        assert len(view) < 600 * len(parents)
    assert sample_html(tree, b"").count("(r)") < 300
