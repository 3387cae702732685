import json
import pickle
import shutil
import subprocess
import sys
import warnings
from html.parser import HTMLParser

import networkx
import numpy as np
import pytest

import polgen
from polgen.generation import source
from tests.support import CASES, run, stored_trees
from tests.views.figures import AWKWARD, awkward_grammar, write_grammar

RECIPE = """
grammar: policeman
seed: 3
size: 32
balance: true
splits:
  train: {n: 14, label_noise: 0.5}
  odd: {n: 3, where: state == "stop", balance: false}
  none: {n: 0}
"""
RARE = "nape a { rule common weight 30 { part bar } rule _rare { part bar } }\nstart a"


@pytest.fixture(scope="module")
def policeman():
    return polgen.load("policeman")


def test_importing_polgen_imports_nothing_else_and_using_it_never_imports_torch():
    script = """
import sys
before = set(sys.modules)
import polgen
assert set(sys.modules) - before == {"polgen", "polgen.version"}
assert all(hasattr(polgen, name) for name in dir(polgen)) and not hasattr(polgen, "nothing")
polgen.load("policeman").dataset(3)[0]
assert "torch" not in sys.modules
print(polgen.__version__)
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert f"polgen {result.stdout}" == run("--version").stdout, result.stderr


def test_every_option_is_its_flag(policeman, tmp_path):
    flags = ["--seed", -2, "--split", "a=0.7,b=0.3", "--set", 'uniform_color="red"', "--label", "stature"]
    run(
        "generate",
        "policeman",
        "-n",
        9,
        "--out",
        tmp_path / "d",
        *flags,
        "--where",
        'state != "go"',
        "--size",
        40,
    )
    options = {"seed": -2, "set": {"uniform_color": '"red"'}, "label": "stature", "size": 40}
    for split, where in [({"a": 0.7, "b": 0.3}, 'state != "go"'), ("a=0.7,b=0.3", ['state != "go"'])]:
        trees = [policeman.sample(number, split=split, where=where, **options).tree for number in range(9)]
        assert trees == stored_trees(tmp_path / "d")


def test_numbers_and_booleans_can_be_set(tmp_path):
    text = "global k = 1 global on = false nape a { rule r { part bar(scale = k, flip = on) } } start a"
    grammar = polgen.load(write_grammar(tmp_path, text))
    assert grammar.sample(0, set={"k": np.float32(2.5), "on": True}).tree["globals"] == {"k": 2.5, "on": True}


def test_a_recipe_gives_the_count_and_the_options(tmp_path):
    recipe = tmp_path / "recipe.yaml"
    recipe.write_text(RECIPE)
    run("generate", recipe, "--out", tmp_path / "d")
    grammar, trees = polgen.load(recipe), stored_trees(tmp_path / "d")
    for data in (grammar.dataset(), polgen.open(tmp_path / "d")):
        assert data.splits == {"train": 14, "odd": 3, "none": 0}
        for split in data.splits:
            part = data.subset(split)
            assert [part.sample(i).tree for i in range(len(part))] == [
                t for t in trees if t["split"] == split
            ]
        assert [data.classes[index] for _, index in data] == [tree["label"] for tree in trees]
    assert [grammar.sample(number, balance=False).tree for number in range(17)] != trees
    with pytest.raises(ValueError, match="has its own splits"):
        grammar.dataset(split={"a": 1})


def test_classes_are_those_that_occur_as_on_disk(tmp_path):
    grammar = polgen.load(write_grammar(tmp_path, RARE))
    assert grammar.classes == ["_rare", "common"]
    seen = []
    for count in (2, 150):
        run("generate", tmp_path / "world.plex", "-n", count, "--size", 8, "--out", tmp_path / str(count))
        seen.append(json.loads((tmp_path / str(count) / "dataset.json").read_text())["classes"])
        assert grammar.dataset(count).classes == seen[-1]
    assert seen == [["common"], ["_rare", "common"]]


def test_a_search_for_classes_that_is_cut_short_adds_the_pilots(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "_MOST_SAMPLES_SEARCHED", 2)
    assert polgen.load(write_grammar(tmp_path, RARE)).dataset(10**9).classes == ["_rare", "common"]


def test_a_billion_samples_cost_nothing_until_asked_for(policeman):
    test = policeman.dataset(10**9, split="test")
    assert len(test) == 10**8
    assert test.sample(-1).split == "test" and int(test.sample(-1).id) >= 10**9 - 10


@pytest.mark.parametrize(
    ("options", "kind", "message"),
    [
        ({"n": None}, ValueError, "'n' is missing"),
        ({"n": 0}, ValueError, "'n' must be at least 1"),
        ({"n": 1e3}, TypeError, "'n' must be a whole number, but it is 1000.0"),
        ({"seed": "1"}, TypeError, "'seed' must be a whole number"),
        ({"seed": True}, TypeError, "'seed' must be a whole number"),
        ({"balance": "no"}, TypeError, "'balance' must be True or False"),
        ({"size": (64, 64)}, TypeError, "'size' must be a whole number"),
        ({"size": 10**5}, ValueError, "'size' must be at most 8,192"),
        ({"split": [0.5, 0.5]}, TypeError, "'split' must be a dict"),
        ({"split": {}}, ValueError, "at least one split"),
        ({"split": {"a": 0.5}}, ValueError, "must add up to 1"),
        ({"split": {"a": None}}, ValueError, "the fraction of split 'a'"),
        ({"set": "a=1"}, TypeError, "'set' must be a dict"),
        ({"set": {"uniform_color": [1]}}, TypeError, "must be a number"),
        ({"set": {"uniform_color": float("nan")}}, ValueError, "must be finite"),
        ({"set": {"uniform_color": "red"}}, polgen.PolgenError, "text stands in double quotes"),
        ({"where": len}, TypeError, "'where' must be a string or a list"),
        ({"where": "false"}, polgen.PolgenError, "never holds"),
        ({"label": "stat"}, polgen.PolgenError, "did you mean 'state'"),
        ({"transform": "tensor"}, TypeError, "'transform' must be a function"),
        ({"classes": "go"}, TypeError, "'classes' must be a list"),
        ({"classes": ["go", "go"]}, ValueError, "each class once"),
    ],
)
def test_bad_arguments(policeman, options, kind, message):
    with pytest.raises(kind, match=message) as caught:
        policeman.dataset(**{"n": 3, "max_attempts": 20, **options})
    assert isinstance(caught.value, polgen.PolgenError)


def test_a_fault_in_a_grammar_comes_from_load_with_its_place():
    with pytest.raises(polgen.PolgenError) as caught:
        polgen.load(CASES / "bad" / "unknown_symbol.plex")
    place = pickle.loads(pickle.dumps(caught.value)).diagnostics[0].to_json()
    assert place["file"].endswith("unknown_symbol.plex") and place["line"]
    with pytest.raises(TypeError, match="'grammar' must be a string or a path"):
        polgen.load(None)


def test_warnings_come_once_and_name_the_callers_line(tmp_path):
    path = write_grammar(tmp_path, "global idle = 1\n" + RARE)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        polgen.load(path).sample(0, seed=1)
    (warning,) = caught
    assert "world.plex:2:8: warning: global 'idle' is never used" in str(warning.message)
    assert warning.filename == __file__


def test_a_grammar_outlives_its_files(tmp_path):
    grammar = polgen.load(write_grammar(tmp_path, RARE))
    shutil.rmtree(tmp_path)
    assert pickle.loads(pickle.dumps(grammar)).sample(0, seed=4).mask.sum() == 200


def test_masks_and_graphs_agree_with_paper(tmp_path):
    text = """
        canvas { width = 40 height = 20 }
        nape a { secret = 7 rule r { part under: bar  part over: bar(color = "red")  join under.center, over.left } }
        start a place origin at (0, 0)
    """
    sample = polgen.load(write_grammar(tmp_path, text)).sample(0)
    expected = np.zeros((2, 20, 40), bool)
    expected[0, :10, :20] = expected[1, :10, 10:30] = True
    assert np.array_equal([sample.amodal_masks[1], sample.amodal_masks[2]], expected)
    assert list(sample.mask[0]) == [1] * 10 + [2] * 20 + [0] * 10
    tree, parts = sample.graph(), sample.graph("parts")
    assert networkx.is_arborescence(tree) and list(tree.edges(data="order")) == [(0, 1, 0), (0, 2, 1)]
    assert not parts.is_directed() and list(parts.edges) == [(1, 2)]
    assert parts.nodes[2] == {"name": "over", "symbol": "bar", "bbox": (10, 0, 30, 10), "color": "red"}
    assert sample.graph(attributes=True).nodes[0]["attributes"]["secret"] == 7
    with pytest.raises(ValueError, match="'tree' or 'parts'"):
        sample.graph("joints")


def test_text_stays_text_in_a_notebook(tmp_path):
    sample = polgen.load(awkward_grammar(tmp_path)).sample(0)
    parser, tags, texts = HTMLParser(), [], []
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.append(tag), texts.append
    parser.feed(sample._repr_html_())
    assert tags == ["div", "img", "details", "summary", "pre"]
    assert "\n".join(texts) == str(sample) and AWKWARD in texts[1]


def test_check_answer_is_public():
    question = {"answer": "red", "options": ["red", "blue"]}
    assert polgen.check_answer("It is red.", question) and not polgen.check_answer("blue", question)
