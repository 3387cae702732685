"""The parts of a ship that sails to the right, at twice their size on the canvas."""

from tools.pen import DARK, SHADE, SHEEN, WHITE, Pen, box, oval, path


def hull() -> Pen:
    pen = Pen(440, 116, outline=4)
    deck = "M 3 8 L 58 8 Q 62 26 80 26 L 340 26 Q 396 24 437 3"
    waves = "".join(f"Q {x - 20} 124 {x - 40} 104" for x in range(372, 52, -40))
    side = path(f"{deck} Q 406 50 372 104 {waves} Q 14 70 3 8")
    pen.fill(side, WHITE)
    rail = path("M 6 22 L 50 22 Q 56 40 80 40 L 340 40 Q 390 38 424 22")
    pen.fill(path(deck) + rail[::-1], SHEEN)
    pen.line(rail, 2.5)
    pen.line(path("M 39 90 L 381 90"), 2.5)
    pen.line(side)
    return pen


def mast() -> Pen:
    pen = Pen(20, 280, outline=3)
    pen.shape(path("M 6 12 L 14 12 L 16 278 L 4 278"))
    pen.shape(oval(10, 10, 8))
    return pen


def sail() -> Pen:
    """It lies aft of the mast, which is at its right edge."""
    pen = Pen(100, 190)
    pen.shape(path("M 97 3 Q 14 70 4 182 L 97 182"))
    for seam in ("M 49 56 Q 72 64 96 60", "M 24 102 Q 60 112 96 104", "M 12 144 Q 54 154 96 146"):
        pen.line(path(seam), 2.5, SHADE)
    pen.line(path("M 97 3 Q 14 70 4 182 L 97 182 L 97 3"))
    pen.shape(box(2, 181, 98, 188, 3), DARK, 3)
    return pen


def flag() -> Pen:
    pen = Pen(68, 44)
    pen.shape(path("M 66 4 C 44 -3 28 12 3 5 L 18 22 L 3 39 C 28 47 44 31 66 38"))
    return pen


def porthole() -> Pen:
    pen = Pen(40, 40)
    pen.shape(oval(20, 20, 18), SHADE)
    pen.shape(oval(20, 20, 12), outline=2.5)
    return pen


PARTS = (hull, mast, sail, flag, porthole)
