import pytest

from polgen.audit.occlusion import OcclusionChecker
from polgen.render.painter import paint
from polgen.scene import paths
from tests.audit.datasets import findings_of, generate, report_of
from tests.support import generator_for, stored_trees

# A key lies in the open or, now and then, under the lid.
BOX = """
primitive key "tile.png" {{ scale = 0.5  color = choice("red", "green") }}
primitive lid "tile.png" {{ scale = 2  color = "navy"  z = 1 }}
nape figure {{
    covered = chance(0.2)
    wide = chance(0.5)
    rule only {{
        part lid
        part bar: tile(scale_x = 2 if wide else 1)
        place lid.center at (12, 12)
        place bar.center at (24, 40)
        {key}
    }}
}}
start figure place origin at (0, 0)
label kind = {label}
"""
KEY = "part key  place key.center at ((12 if covered else 36), uniform(8, 16))"


def covered_keys(data):
    return [
        tree["id"]
        for tree in stored_trees(data)
        if tree["nodes"][0]["attributes"]["covered"] and tree["nodes"][-1]["symbol"] == "key"
    ]


@pytest.mark.parametrize("flags", [("--size", 96), ("--masks",)])
@pytest.mark.parametrize(
    ("key", "label"),
    [
        (f"when chance(0.5) {{ {KEY} }}", "has(key)"),
        (f"when wide {{ {KEY} }}", "wide"),
        (KEY, "key.color"),
        (KEY, "y(key) < 12"),
    ],
)
def test_names_a_hidden_deciding_part(tmp_path, key, label, flags):
    data = generate(tmp_path, BOX.format(key=key, label=label), "-n", 30, *flags)
    (finding,) = findings_of(report_of(data), "hidden")
    assert finding["names"] == ["key"]
    assert finding["samples"] == covered_keys(data)


def test_a_hidden_part_whose_draw_is_made_in_another(tmp_path):
    key = "part other: key  place other.center at (40, 26)\n" + KEY.replace(
        "part key", "part key(color = other.color)"
    )
    data = generate(tmp_path, BOX.format(key=key, label="key.color"), "-n", 30)
    (finding,) = findings_of(report_of(data), "hidden")
    assert finding["samples"] == covered_keys(data)


@pytest.mark.parametrize("label", ["wide", "width(bar) > 10"])
def test_a_hidden_part_that_decides_nothing_is_only_counted(tmp_path, label):
    data = generate(tmp_path, BOX.format(key=KEY, label=label), "-n", 30)
    report, count = report_of(data), len(covered_keys(data))
    assert report["findings"] == []
    assert report["hidden"] == [{"symbol": "key", "hidden": count, "replayed": count, "deciding": 0}]


def test_one_hidden_part_among_hundreds_that_decide(tmp_path):
    grammar = """
    primitive dot "tile.png" { scale = 0.25  color = choice("red", "green") }
    nape figure { rule only {
        for i in range(256) { part d[i]: dot  place d[i].origin at (3 * (i % 16), 3 * (i - i % 16) / 16) }
        part lid: tile(scale = 0.25)
        place lid.origin at (0, 0)
    } }
    start figure place origin at (0, 0)
    label kind = count(dot where color == "red") % 2
    """
    report = report_of(generate(tmp_path, grammar, "-n", 3, "--split", "train=1", "--where", 'kind == "0"'))
    assert report["hidden"] == [{"symbol": "dot", "hidden": 3, "replayed": 3, "deciding": 3}]


def test_a_deciding_part_off_the_canvas(tmp_path):
    grammar = """
    canvas { width = 32  height = 32  clip = true  background = rgb(randint(0, 99), randint(0, 99), 0) }
    primitive tile "tile.png" { color = choice("red", "green") }
    nape figure { rule only { part tile } }
    start figure place origin at (choice(4, 60), 4)
    label kind = tile.color
    """
    data = generate(tmp_path, grammar, "-n", 20)
    (finding,) = findings_of(report_of(data), "hidden")
    assert finding["samples"] == [
        tree["id"] for tree in stored_trees(data) if tree["nodes"][1]["bbox"][0] > 32
    ]


def test_a_class_that_no_pixel_shows(tmp_path):
    grammar = "global secret = chance(0.5)  nape figure { rule only { part tile } }  start figure  label kind = secret"
    (finding,) = report_of(generate(tmp_path, grammar, "-n", 20))["findings"]
    assert (finding["check"], finding["names"]) == ("hidden", ["secret"])


def test_sparing_the_painter_loses_no_hidden_part():
    generator = generator_for("tree", settings=[("depth", "randint(2, 5)")])
    sight, hiding = OcclusionChecker(generator.assets), 0
    for number in range(24):
        tree = generator.make(number).tree
        visible = paint(tree, generator.assets, with_mask=True).visible
        hidden = {paths(tree)[node] for node, seen in visible.items() if seen < 0.1}
        assert sight.hidden(tree).keys() == hidden
        hiding += bool(hidden)
    assert 0 < hiding < 24
