import numpy as np
import pytest
from PIL import Image

from polgen.errors import Source
from polgen.language.sources import read_sources
from polgen.views.points import JOINT_COLOR, POINT_COLOR, marks_of
from polgen.views.symbol_preview import SymbolInstances
from tests.support import contents, grammar_trees, run
from tests.views.figures import awkward_grammar, write_grammar

PAIR = """
    canvas { width = 128  height = 128 }
    nape pair { rule r { part a: bar(color = "lime")  part b: bar(color = "lime")  join a.tip, b.left } }
    start pair place origin at (40, 60)
"""
UNFINISHED = """
    primitive dot "bar.png" { size = 0  scale = size  color = "lime" }
    nape needy { side = "none"
        rule west when side == "left" { part bar(color = "lime") }
        rule east when side == "right" { part dot(size = 2) }
    }
    nape unused { side = 0
        rule one when side == 1 { part bar(color = "lime") }
        rule two weight 0 { part bar(color = "lime") }
    }
    nape rare { rule r { part bar(color = "lime") } }
    nape stuck { size = 0  rule r { part bar(scale = size, color = "lime") } }
    nape nothing { points p  rule empty { } }
    nape huge {
        rule usual { part needy(side = choice("left": 20, "right": 1), scale = 100) }
        rule odd weight 1e-9 { part rare(scale = 100) }
    }
    start huge
"""


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def preview(grammar, *flags):
    run("preview", grammar, "--out", "sheet.png", *flags)
    with Image.open("sheet.png") as sheet:
        return np.array(sheet)


def box_of(sheet, color):
    rows, columns = np.nonzero((sheet == Image.new("RGB", (1, 1), color).getpixel((0, 0))).all(axis=2))
    return np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])


def specimens(path, request, count):
    found = SymbolInstances(read_sources(path), Source("--symbol", request), (), 0).made(count)
    return [(specimen.tree["nodes"][0]["rule"], specimen.is_in_use) for specimen in found]


def test_the_pictures_are_the_first_ids_and_have_captions(tmp_path):
    flags = ["-n", 4, "--seed", 2, "--size", 128, "--balance", "--set", 'uniform_color="red"']
    run("generate", "policeman", "--out", "data", *flags)
    sheet = preview("policeman", *flags, "--columns", 2)
    captions = {}
    for number, (top, left) in enumerate([(56, 20), (56, 160), (238, 20), (238, 160)]):
        (path,) = tmp_path.glob(f"data/images/*/*/00000{number}.png")
        with Image.open(path) as image:
            assert np.array_equal(sheet[top : top + 128, left : left + 128], image)
        captions.setdefault(sheet[top + 131 : top + 152, left : left + 128].tobytes(), set()).add(
            path.parent.name
        )
    assert sorted(map(sorted, captions.values())) == [["go"], ["prepare for stop"], ["stop"]]


def test_points_are_marked_where_they_lie(tmp_path):
    path = write_grammar(tmp_path, PAIR)
    assert marks_of(grammar_trees(path, 1)[0], {"bar": {"tip"}, "pair": ()}) == [
        ((60, 65), "tip, left", True),
        ((80, 65), "tip", False),
    ]
    corner = box_of(preview(path, "-n", 1, "--size", 512), "lime")[:2] - (160, 240)
    x, y = corner + np.array([240, 260])
    sheet = preview(path, "-n", 1, "--points")
    assert "#" + bytes(sheet[y, x + 3]).hex() == JOINT_COLOR
    assert "#" + bytes(sheet[y, x + 80]).hex() == POINT_COLOR


@pytest.mark.parametrize(
    "symbol", ["bar(color = 'lime')", "dot", "needy", "unused", "rare", "huge", "stuck(size = 1)"]
)
def test_any_symbol_of_a_figure_that_does_not_fit_is_shown_whole_and_large(tmp_path, symbol):
    sheet = preview(write_grammar(tmp_path, UNFINISHED), "--symbol", symbol, "-n", 1, "--size", 300)
    left, top, right, bottom = box_of(sheet, "lime")
    assert 190 < right - left < 300 and abs((right - left) - 2 * (bottom - top)) <= 4


def test_rules_take_turns(tmp_path):
    path = write_grammar(tmp_path, UNFINISHED)
    assert specimens(path, "needy", 4) == [("west", True), ("east", True)] * 2
    assert specimens(path, "unused", 3) == [("one", False), ("two", False), ("one", False)]
    assert specimens(path, "needy(side = 'right')", 2) == [("east", False)] * 2


def test_a_symbol_needs_no_start_and_no_ink(tmp_path):
    assert box_of(preview(write_grammar(tmp_path, ""), "--symbol", "bar", "--points"), POINT_COLOR).all()
    assert box_of(
        preview(write_grammar(tmp_path, UNFINISHED), "--symbol", "nothing", "--points"), POINT_COLOR
    ).all()


def test_recipes_and_awkward_names(tmp_path):
    assert preview("confounded", "-n", 1).shape == preview(awkward_grammar(tmp_path), "-n", 1).shape
    assert box_of(preview(awkward_grammar(tmp_path), "--symbol", "图", "-n", 1), "red").all()


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        (["--where", "false", "--symbol", "bar"], 2, "cannot go with --symbol"),
        (["--symbol", "neddy"], 1, "did you mean 'needy'?"),
        (["--symbol", "bar("], 1, "'bar(' is not a symbol"),
        (["--symbol", "bar(colour = 1)"], 1, "has no attribute 'colour'"),
        (["--symbol", "stuck"], 1, "--symbol 'stuck(NAME = VALUE)'"),
        (["-n", 1000, "--size", 2000], 1, "lower -n or --size"),
        ([], 1, "to see the whole figure: --symbol huge"),
    ],
)
def test_faults(tmp_path, flags, status, message):
    result = run("preview", write_grammar(tmp_path, UNFINISHED), "--out", "a.png", *flags, status=status)
    assert message in result.stderr
    assert not (tmp_path / "a.png").exists()


@pytest.mark.parametrize("out", ["primitives/bar.png", "world/bar.png", "world/hat.png"])
def test_a_sheet_neither_replaces_a_pixmap_nor_is_found_before_it(tmp_path, out):
    for folder in ("primitives", "world"):
        (tmp_path / folder).mkdir()
    path = write_grammar(tmp_path / "primitives", 'primitive hat "hat.png"').rename("world/world.plex")
    before = contents(tmp_path)
    assert "would take the place of" in run("preview", path, "--symbol", "bar", "--out", out, status=1).stderr
    assert contents(tmp_path) == before


def test_a_sheet_may_have_a_pixmaps_name_elsewhere_and_be_made_again():
    for _ in range(2):
        run("preview", "policeman", "--symbol", "hat", "--size", 64, "--out", "hat.png")


def test_a_new_task_is_shown_at_five_levels_unless_one_is_chosen(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("init", "--task", "arrows")
    assert run("validate", "arrows/arrows.plex").stderr == ""
    run("preview", "arrows/arrows.plex", "--out", "levels.png")
    run("preview", "arrows/arrows.plex", "--level", 5, "-n", 1, "--out", "one.png")
    levels, one = (np.asarray(Image.open(name)) for name in ("levels.png", "one.png"))
    cells = [levels[56:416, 20 + 372 * column : 380 + 372 * column] for column in range(5)]
    assert [np.array_equal(cell, one[56:416, 20:380]) for cell in cells] == [False] * 4 + [True]
    assert (levels[450:] < 100).any(), "the questions are written below"
    assert (
        "not from 1 to 5"
        in run("preview", "arrows/arrows.plex", "--level", 6, "--out", "x.png", status=2).stderr
    )
