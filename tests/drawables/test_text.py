import io
import random
from itertools import combinations

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.misc.psCharStrings import T2CharString
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from polgen.drawables import DrawableError
from tests.drawables.scenes import Scene

PRINTABLE = [chr(code) for code in range(33, 127)]


def font_file(is_truetype=True, copies=0):
    """Its H is a block of 400 x 500 with a hole of 200 x 100. Its X is `copies` tenfold copies of that."""
    pen = TTGlyphPen() if is_truetype else T2CharStringPen(600, None)
    for first, *rest in (
        [(100, 0), (100, 500), (500, 500), (500, 0)],
        [(200, 200), (400, 200), (400, 300), (200, 300)],
    ):
        pen.moveTo(first)
        for point in rest:
            pen.lineTo(point)
        pen.closePath()
    glyphs = dict.fromkeys([".notdef", "g0"], pen.glyph() if is_truetype else pen.getCharString())
    for level in range(copies):
        pen = TTGlyphPen(glyphs)
        for _ in range(10):
            pen.addComponent(f"g{level}", (1, 0, 0, 1, 0, 0))
        glyphs[f"g{level + 1}"] = pen.glyph()
    for glyph in glyphs.values():
        glyph.xMin, glyph.yMin, glyph.xMax, glyph.yMax = 100, 0, 500, 500
    builder = FontBuilder(1000, isTTF=is_truetype)
    builder.font.recalcBBoxes = not copies
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord("H"): "g0", ord("中"): "g0", ord("X"): f"g{copies}"})
    builder.setupGlyf(glyphs, not copies) if is_truetype else builder.setupCFF("Block", {}, glyphs, {})
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (600, 100)))
    builder.setupHorizontalHeader()
    builder.setupPost()
    builder.save(file := io.BytesIO())
    return file.getvalue()


def font_of_endless_subroutines():
    font = TTFont(io.BytesIO(font_file(is_truetype=False)), recalcBBoxes=False)
    cff = font["CFF "].cff
    for level in range(9):  # subroutines are numbered from -107
        cff.GlobalSubrs.append(
            T2CharString(program=[level - 108, "callgsubr"] * 10 * bool(level) + ["return"])
        )
    cff[0].CharStrings["g0"].setProgram([-99, "callgsubr", "endchar"])
    font.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("text", ["H", "O", "EXIT", "08"])
def test_size_is_the_height_of_a_capital_and_the_origin_its_middle(text):
    x0, y0, x1, y1 = Scene().add("text", (32, 20), text=text, size=14).box
    assert ((x0 + x1) / 2, y0, y1) == pytest.approx((32, 13, 27))


def test_no_two_characters_look_alike_at_ten_pixels():
    looks = {c: Scene(20, 20).add("text", (10, 10), text=c, size=10).darkness() for c in PRINTABLE}
    differences = {a + b: abs(looks[a] - looks[b]).sum() for a, b in combinations(PRINTABLE, 2)}
    assert min(differences.values()) > 1
    assert min(differences[pair] for pair in ("0O", "1I", "1l", "Il", "5S", "8B", "2Z")) > 4


def test_a_turned_text_has_the_box_of_its_ink():
    scene = Scene().add("text", (32, 32), text="Ty", size=20, rotate=40, color="red")
    rows, columns = np.nonzero(scene.painting().mask)
    assert (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1) == pytest.approx(scene.box, abs=1)
    assert Scene().add("text", text="").box is None


@pytest.mark.parametrize("is_truetype", [True, False])
def test_a_font_file(is_truetype):
    scene = Scene(files={"f": font_file(is_truetype)}).add("text", (32, 32), text="H中", size=20, font="f")
    assert scene.box == (12, 22, 52, 42)
    assert scene.darkness().sum() == 2 * (16 * 20 - 8 * 4)


@pytest.mark.parametrize(
    ("data", "text", "words"),
    [
        (font_file(), "He", r"the font 'f' has no character 'e' \(U\+0065\)"),
        (font_file(copies=9), "X", "a glyph of too many parts"),
        (font_of_endless_subroutines(), "H", "a glyph of too many parts"),
        (font_file()[:150], "H", "truncated or damaged"),
        (b"wOF2" + bytes(99), "H", "a web font; convert it"),
        (b"<html>", "H", "not a TrueType or OpenType font"),
    ],
    ids=range(6),
)
def test_a_font_that_cannot_be_used(data, text, words):
    with pytest.raises(DrawableError, match=words):
        Scene(files={"f": data}).add("text", text=text, font="f")


@pytest.mark.parametrize("is_truetype", [True, False])
def test_a_damaged_font_is_drawn_or_refused(is_truetype):
    rng, sound, refused = random.Random(0), font_file(is_truetype), 0
    for _ in range(150):
        data = bytearray(sound)
        for _ in range(4):
            data[rng.randrange(4, len(data))] = rng.randrange(256)
        try:
            Scene(files={"f": bytes(data)}).add("text", (32, 32), text="H", font="f").painting()
        except DrawableError:
            refused += 1
    assert 0 < refused < 150
