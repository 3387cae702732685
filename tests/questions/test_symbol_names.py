"""The words of a grammar that is included under a prefix, and those of the drawn kinds."""

import re

import pytest

from tests.questions.asking import ask, generate, lines_of, tree_of
from tests.questions.executor import execute
from tests.support import ROOT

pytestmark = pytest.mark.usefixtures("short_pilot")

COP = """
include "policeman.plex" as cop
canvas { width = 224  height = 224  background = "lavender" }
start cop_policeman(scale = 0.45)
label signal = state
"""
SHAPES = """
canvas { width = 128  height = 128 }
%s
nape shapes {
    rule some {
        let colors = shuffle(["red", "blue", "green", "orange"])
        let spots = shuffle([(30, 30), (98, 30), (30, 98), (98, 98)])
        when chance(0.8) { part a: circle(radius = 12, color = colors[0]) at spots[0] }
        when chance(0.8) { part b: %s at spots[1] }
        when chance(0.8) { part c: %s at spots[2] }
        for i in range(randint(0, 2)) {
            part d[i]: text(text = "AB", size = 14, color = colors[3]) at spots[3] + (0, 30 * i - 15)
        }
    }
}
start shapes place origin at (0, 0)
"""
RECT = "rect(size = (36, 20), color = colors[1])"
POLYGON = "polygon(sides = 5, radius = 15, color = colors[2])"
LINE = "line(through = [(-15, 0), (15, 0)], thickness = 4, color = colors[1])"
CURVE = "curve(through = [(-15, 9), (0, -9), (15, 9)], thickness = 4, color = colors[2])"


@pytest.fixture
def plex(tmp_path):
    """Saves a grammar by itself, with none of the tests' usual primitives."""

    def save(text):
        (tmp_path / "world.plex").write_text(text, encoding="utf-8")
        return tmp_path / "world.plex"

    return save


def asked(grammar, tmp_path, *options, status=0):
    folder = generate(grammar, tmp_path / "data", 30)
    return folder, ask(folder, "--per-image", 20, *options, status=status).stderr


def texts(folder, lang):
    return "\n".join(line["question"] for line in lines_of(folder, lang))


def test_a_vocabulary_follows_its_grammar_under_a_prefix(plex, tmp_path):
    folder, _ = asked(plex(COP), tmp_path)
    english = lines_of(folder, "en")
    assert "cop" not in texts(folder, "en") and "帽子" in texts(folder, "zh")
    hands = [line for line in english if "left or" in line["question"] and "hand" in line["question"]]
    signals = [line for line in english if line["options"] == ["go", "prepare for stop", "stop"]]
    assert hands and signals
    for line in hands:
        arm = execute(line["program"], tree_of(folder, line))
        assert line["answer"] == {"cop_larm": "left", "cop_rarm": "right"}[arm]
    for line in signals:
        assert line["answer"] == tree_of(folder, line)["labels"]["signal"] and "arms" in line["briefing"]


def test_prefixes_add_up_through_includes(plex, tmp_path):
    (tmp_path / "post.plex").write_text('include "policeman.plex" as cop')
    (tmp_path / "post.en.yaml").write_text("""
things: {cop_hat: helmet}
questions: {cop_raised_arms: {briefing: cop_sides, ask: "Arms up?", say: "{answer}"}}""")
    nested = COP.replace('"policeman.plex" as cop', '"post.plex" as town').replace("cop_", "town_cop_")
    folder, _ = asked(plex(nested), tmp_path)
    assert "helmet" in texts(folder, "en")
    (briefing,) = {line["briefing"] for line in lines_of(folder) if line["question"] == "Arms up?"}
    assert "left and right" in briefing


def test_a_name_keeps_its_prefix_only_to_tell_it_from_another(plex, tmp_path):
    (tmp_path / "toys.plex").write_text(
        "primitive ball: circle { radius = 9 }  primitive tile: rect { size = (30, 20) }"
    )
    declared = 'include "toys.plex" as old  primitive tile: rect { size = (9, 9) }'
    folder, _ = asked(plex(SHAPES % (declared, "old_ball", "old_tile")), tmp_path)
    assert set(re.findall("(?:old )?(?:ball|tile)", texts(folder, "en"))) == {"ball", "old tile"}


def test_a_file_named_after_the_include_takes_its_prefix_and_another_writes_it(plex, tmp_path, words):
    given = [
        *words("policeman.en.yaml", "things: {hat: helmet}"),
        *words("x.en.yaml", "things: {cop_sign: disc}"),
    ]
    folder, _ = asked(plex(COP), tmp_path, *given)
    assert set(re.findall(r"\b(hat|helmet|disc)\b", texts(folder, "en"))) == {"helmet", "disc"}


def test_things_that_would_have_one_word_are_all_named(plex, tmp_path):
    _, errors = asked(plex('include "policeman.plex" as guard' + COP), tmp_path, status=1)
    assert "'cop_hat' and 'guard_hat' are both 'hat'" in errors and "'cop_sign' and 'guard_sign'" in errors


@pytest.mark.full
@pytest.mark.parametrize(
    ("shapes", "english", "chinese"),
    [
        (
            (RECT, POLYGON),
            ["rectangle", "polygon", "circle", "pieces of text"],
            ["矩形", "多边形", "圆形", "处文字"],
        ),
        ((LINE, CURVE), ["line", "curve", "any text"], ["线条", "曲线"]),
    ],
)
def test_the_drawn_kinds_have_words(plex, tmp_path, shapes, english, chinese):
    folder, warnings = asked(plex(SHAPES % ("", *shapes)), tmp_path)
    assert "Chinese" not in warnings
    for lang, words in (("en", english), ("zh", chinese)):
        assert [word for word in words if word not in texts(folder, lang)] == []
    assert not re.search(r"\b(rects?|texts|a text)\b", texts(folder, "en"))


@pytest.mark.parametrize(
    ("declared", "shapes", "word", "other"),
    [
        ("", (RECT, POLYGON), "polygon", "rect"),
        ("", (LINE, CURVE), "line", "curve"),
        ("primitive ball: circle { radius = 9 }", (RECT, "ball"), "circle", "ball"),
    ],
)
def test_a_kind_is_not_spoken_of_where_its_word_fits_another(plex, tmp_path, declared, shapes, word, other):
    folder, _ = asked(plex(SHAPES % (declared, *shapes)), tmp_path)
    lines = [line for line in lines_of(folder, "en") if word in line["question"]]
    assert lines
    assert not [
        line for line in lines if other in {node["symbol"] for node in tree_of(folder, line)["nodes"]}
    ]


def test_a_pixmap_that_is_called_circle_gets_no_chinese(plex, tmp_path):
    disc = (ROOT / "tests" / "cases" / "primitives" / "disc.png").as_posix()
    grammar = SHAPES.replace("radius = 12, ", "") % (f'primitive circle "{disc}"', RECT, POLYGON)
    assert "no Chinese words for 'circle'," in asked(plex(grammar), tmp_path)[1]
