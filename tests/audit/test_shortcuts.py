import pytest

from tests.audit.datasets import TOWER, edit_tree, findings_of, generate, named, report_of
from tests.support import reseal, run


def confound(strength, tall="red", short="green"):
    return f"confound: {{global: paint, strength: {strength}, values: {{tall: {tall}, short: {short}}}}}"


@pytest.mark.full
@pytest.mark.parametrize("strength", [0.9, 0.6])
def test_names_a_planted_confounder(tmp_path, strength):
    (tmp_path / "recipe.yaml").write_text(f"""
        grammar: policeman
        size: 64
        splits:
          train:
            n: 240
            label_noise: 0.05
            confound:
              global: uniform_color
              strength: {strength}
              values: {{stop: red, go: green, prepare for stop: navy}}
          test: {{n: 30}}
    """)
    run("generate", tmp_path / "recipe.yaml", "--out", tmp_path / "data", "--workers", 1)
    report = report_of(tmp_path / "data")
    (finding,) = report["findings"]
    assert (finding["check"], finding["names"][0], finding["splits"]) == (
        "shortcuts",
        "uniform_color",
        ["train"],
    )
    assert all(name == "self.coat" or name.endswith("color") for name in finding["names"])
    (score,) = [feature for feature in report["features"] if feature["name"] == "uniform_color"]
    assert score["splits"]["train"]["accuracy"] == pytest.approx(strength, abs=0.04)
    assert report["deciding_draws"] == ["body: let left_up", "body: let right_up", "body: let sign_in"]


@pytest.mark.full
@pytest.mark.parametrize("seed", range(20))
def test_finds_nothing_in_the_iid_policeman(tmp_path, seed):
    flags = ["--size", 48, "--seed", seed, "--workers", 1, *["--balance"] * (seed % 2)]
    run("generate", "policeman", "-n", 45, "--split", "train=1", "--out", tmp_path / "data", *flags)
    report = report_of(tmp_path / "data")
    assert report["findings"] == []
    best = report["features"][0]
    assert (best["name"], best["role"], best["accuracy"]) == ("self.state", "follows", 1)
    assert best["p_value"] < 1e-4


def test_a_confounder_that_is_reversed_in_another_split(tmp_path):
    recipe = f"splits:\n  a: {{n: 80, {confound(0.9)}}}\n  b: {{n: 80, {confound(0.1)}}}\n  c: {{n: 40}}"
    (finding,) = report_of(generate(tmp_path, TOWER, recipe=recipe))["findings"]
    assert (finding["names"], finding["splits"]) == (["paint", "tower.color"], ["a", "b"])


def test_splits_that_differ_are_not_pooled(tmp_path):
    recipe = """splits:
      a: {n: 60, where: tall, set: {paint: '"red"'}}
      b: {n: 60, where: not tall, set: {paint: '"navy"'}}"""
    assert report_of(generate(tmp_path, TOWER, recipe=recipe))["findings"] == []


@pytest.mark.full
@pytest.mark.parametrize(
    ("where", "culprits"),
    [
        ("tall == (0.8 < size < 1.2)", {"size", "block.scale", "width(block)", "height(block)"}),
        ('tall == (paint == "red")', {"paint", "tower.color"}),
        ("tall == has(spot)", {"has(spot[0])"}),
        ('tall != has(spot where color == "white") or not has(spot)', {"spot[0].color"}),
    ],
)
def test_what_a_condition_ties_to_the_class(tmp_path, where, culprits):
    report = report_of(generate(tmp_path, TOWER, "-n", 160, "--where", where))
    assert culprits <= set(findings_of(report, "shortcuts")[0]["names"]) <= named(report, "shortcut")
    # No single change of `tall` meets the condition, and yet it is what decides.
    assert {"self.tall", "tower.scale_y", "height(tower)"} <= named(report, "follows")


def test_two_shortcuts_are_two_findings(tmp_path):
    recipe = f"splits: {{train: {{n: 200, where: tall or size > 1.1, {confound(0.85)}}}}}"
    findings = report_of(generate(tmp_path, TOWER, recipe=recipe))["findings"]
    assert sorted(finding["names"][0] for finding in findings) == ["paint", "size"]


def test_features_come_from_the_stored_trees(tmp_path):
    data = generate(tmp_path, TOWER, "-n", 150)
    assert report_of(data)["findings"] == []
    for path in data.glob("trees/*/tall/*.json"):
        edit_tree(path, lambda tree: tree["canvas"].update(background=f"#{200:x}{int(tree['id']):04x}"))
    reseal(data)
    (finding,) = report_of(data)["findings"]
    assert finding["names"] == ["canvas.background"]


def test_odds_that_depend_on_the_class_make_a_shortcut(tmp_path):
    grammar = TOWER.replace("color = paint", 'color = "red" if chance(0.9 if tall else 0.1) else "green"')
    (finding,) = report_of(generate(tmp_path, grammar, "-n", 100))["findings"]
    assert finding["names"] == ["tower.color"]


def test_a_draw_that_decides_only_rarely_is_no_shortcut(tmp_path):
    grammar = """
    global nudge = chance(0.5)
    nape figure {
        luck = randint(1, 25)
        rule only { part tile(scale = 2 if nudge else 1, rotate = luck) }
    }
    start figure
    label kind { "rare" when nudge and luck <= 3  otherwise "usual" }
    """
    report = report_of(generate(tmp_path, grammar, "-n", 450, "--split", "train=1"))
    (nudge,) = [feature for feature in report["features"] if feature["name"] == "nudge"]
    assert nudge["p_value"] < 1e-4
    assert findings_of(report, "shortcuts") == []


def test_a_feature_that_follows_only_rarely_is_confirmed_by_more_replays(tmp_path):
    grammar = """
    nape figure {
        side = randint(1, 8)
        rule only { part tile(rotate = 5 * side, color = "red" if chance(0.1) and side == 8 else "white") }
    }
    start figure
    label kind = side
    """
    report = report_of(generate(tmp_path, grammar, "-n", 800, "--split", "train=1", "--seed", 2))
    (color,) = [feature for feature in report["features"] if feature["name"] == "tile.color"]
    assert (color["role"], color["p_value"] < 1e-4) == ("follows", True)
    assert report["effort"]["replayed"] > 24
    assert findings_of(report, "shortcuts") == []


def test_a_draw_that_a_rule_never_lets_change_alone(tmp_path):
    grammar = """
    nape figure {
        first = chance(0.5)
        rule only {
            let second = chance(0.5)
            require first != second
            part tile(scale = 2 if first else 1)
        }
    }
    start figure
    label kind = first
    """
    report = report_of(generate(tmp_path, grammar, "-n", 80))
    assert report["findings"] == []
    assert "tile.scale" in named(report, "follows")


def test_a_part_that_only_some_classes_have(tmp_path):
    grammar = """
    nape figure {
        a = chance(0.5)
        b = chance(0.5)
        rule only { when a == b { part tile(scale = 2 if a else 1) } }
    }
    start figure place origin at (8, 8)
    label kind { "both" when a and b  "one" when a or b  otherwise "none" }
    """
    report = report_of(generate(tmp_path, grammar, "-n", 160))
    assert findings_of(report, "shortcuts") == []
    assert {"has(tile)", "tile.scale"} <= named(report, "follows")


def test_a_shortcut_deep_in_a_recursion(tmp_path):
    grammar = """
    nape chain {
        points start_
        left = 3
        rule more when left > 0 {
            part tile(color = choice("red", "green") if left == 1 else "white", scale = 0.5)
            part rest: chain(left = left - 1)
            join tile.right, rest.start_
            tie start_ = tile.left
        }
        rule done when left == 0 { }
    }
    nape figure { big = chance(0.5)  rule only { part chain(scale = 2 if big else 1) } }
    start figure
    label kind = big
    require big == has(tile where color == "red")
    """
    (finding,) = report_of(generate(tmp_path, grammar, "-n", 80))["findings"]
    assert finding["names"] == ["chain.rest.rest.tile.color"]


def test_a_box_that_only_moves_with_the_class_keeps_its_size(tmp_path):
    grammar = """
    nape figure {
        far = chance(0.5)
        rule only { part tile(rotate = 33)  place tile.center at (31.1 if far else 9.7, 20) }
    }
    start figure place origin at (0, 0)
    label kind = far
    """
    report = report_of(generate(tmp_path, grammar, "-n", 80))
    assert {feature["name"] for feature in report["features"] if feature["kind"] == "box"} == {
        "x(self)",
        "x(tile)",
    }


def test_twins_are_audited_too(tmp_path):
    recipe = f"balance: true\nsplits: {{train: {{n: 101, {confound(0.9)}}}}}"
    run("twins", generate(tmp_path, TOWER, recipe=recipe), "--out", tmp_path / "twins", "--workers", 1)
    (finding,) = report_of(tmp_path / "twins")["findings"]
    assert finding["names"][0] == "paint"
