import json
from collections import Counter

import pytest

from polgen import bundled
from tests.support import contents, generator_for, grammar_trees, run, stored_trees

WORLD = """
global paint = choice("red", "green", "navy", "gold")
global turn = 0
nape n { rule on { part bar(color = paint, rotate = turn) }  rule no weight 2 { part post(color = paint) }
         rule off { part disc(color = paint) } }
start n  label shape = rule  label warm = paint in ("red", "gold")
"""
CONFOUND = "confound: {global: paint, strength: 0.8, values: {on: red, no: green, off: navy}}"
OWN_COLOUR = {"on": "red", "no": "green", "off": "navy"}


@pytest.fixture
def recipe(plex):
    def save(text, encoding="utf-8"):
        path = plex(WORLD).with_name("recipe.yaml")
        path.write_bytes(f"grammar: world.plex\n{text}\n".encode(encoding))
        return path

    return save


@pytest.mark.full
@pytest.mark.parametrize(("balance", "slack"), [("yes", 0), ("no", 0.05)])
def test_confounder_and_noise_rates_are_those_asked(recipe, balance, slack):
    trees = grammar_trees(
        recipe(f"balance: {balance}\nsplits:\n  a: {{n: 1, label_noise: 0.1, {CONFOUND}}}"), 3000
    )
    for shape, own in OWN_COLOUR.items():
        ours = [tree for tree in trees if tree["labels"]["shape"] == shape]
        colours = Counter(tree["nodes"][1]["attributes"]["color"] for tree in ours)
        given = Counter(tree["label"] for tree in ours)
        assert len(ours) / 3000 == pytest.approx(
            1 / 3 if balance == "yes" else 0.25 + 0.25 * (shape == "no"), abs=slack
        )
        for other, colour in OWN_COLOUR.items():
            assert colours[colour] / len(ours) == pytest.approx(0.8 if colour == own else 0.1, abs=slack)
            assert given[other] / len(ours) == pytest.approx(0.9 if other == shape else 0.05, abs=slack)


def test_each_split_has_its_own_count_conditions_and_settings(recipe, tmp_path):
    path = recipe("""
seed: 010
label: warm
balance: on
size: 16
splits:
  no: {n: 12, where: shape != "on", label_noise: 0.5}
  010:
    n: 5
    balance: off
    where: [paint == "red", shape == "on"]
    set: {turn: 010}""")
    run("generate", path, "--out", tmp_path / "out")
    manifest = json.loads((tmp_path / "out/dataset.json").read_text())
    assert (manifest["seed"], manifest["splits"], manifest["classes"]) == (
        10,
        {"no": 12, "010": 5},
        ["false", "true"],
    )
    trees = stored_trees(tmp_path / "out")
    assert {(tree["split"], tree["globals"]["turn"], tree["labels"]["shape"] == "on") for tree in trees} == {
        ("no", 0, False),
        ("010", 10, True),
    }
    assert any(tree["label"] != tree["labels"]["warm"] for tree in trees)
    assert all(
        (tmp_path / "out/images" / tree["split"] / tree["label"] / f"{tree['id']}.png").exists()
        for tree in trees
    )


def test_a_split_does_not_depend_on_the_others(recipe):
    def of_b(others):
        trees = grammar_trees(recipe(f"splits:\n{others}  b: {{n: 9, label_noise: 0.3, {CONFOUND}}}"), 40)
        return [(tree["label"], tree["nodes"]) for tree in trees if tree["split"] == "b"][:9]

    assert of_b("") == of_b("  a: {n: 20, where: paint == 'red'}\n")


@pytest.mark.full
def test_workers_a_resume_and_the_files_encoding_change_no_byte(recipe, tmp_path):
    text = f"balance: true\nsize: 16\nsplits:\n  a: {{n: 60, label_noise: 0.2, {CONFOUND}}}\n  b: {{n: 10}}"
    run("generate", recipe(text), "--out", tmp_path / "one", "--workers", 1)
    path = recipe(text.replace("\n", "\r\n").replace(" ", "\u00a0"), "utf-16")
    run("generate", path, "-n", 9, "--out", tmp_path / "two")
    run("generate", path, "--out", tmp_path / "two", "--resume", "--workers", 2)
    assert contents(tmp_path / "one") == contents(tmp_path / "two")


def test_nothing_is_written_when_a_later_split_cannot_be_met(recipe, tmp_path):
    path = recipe("splits:\n  a: {n: 5000}\n  b:\n    n: 1\n    where: turn == 1")
    assert "recipe.yaml:6:12: error" in run("generate", path, "--out", tmp_path / "out", status=1).stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.full
@pytest.mark.parametrize("name", bundled.recipes())
def test_bundled_recipe_holds_out_what_it_says(name):
    generator = generator_for(name)
    trees = [generator.make(number).tree for number in range(110)]
    fact = {
        "iid": lambda tree: False,
        "compositional": lambda tree: (tree["globals"]["uniform_color"], tree["label"]) == ("green", "stop"),
        "confounded": lambda tree: (
            tree["globals"]["uniform_color"]
            != {"stop": "red", "go": "green", "prepare for stop": "navy"}[tree["label"]]
        ),
        "depth": lambda tree: tree["globals"]["depth"] > 3,
    }[name]
    assert not generator.warnings
    assert all(fact(tree) == (tree["split"] == "test_ood") for tree in trees)


def test_the_set_flag_wins_over_a_splits_own(recipe):
    trees = grammar_trees(recipe("splits: {a: {n: 1, set: {turn: 2}}}"), 1, settings=[("turn", "3")])
    assert trees[0]["globals"]["turn"] == 3
