"""The policeman's nine parts, at twice their size on the canvas. Arms point right."""

from tools.pen import DARK, INK, SHADE, SHEEN, WHITE, Pen, Point, box, oval, path, star


def hat() -> Pen:
    pen = Pen(100, 56)
    pen.shape(pen.symmetric(path("M 50 2 Q 26 3 6 15 Q -1 20 5 24 L 19 34 L 50 34")))
    pen.shape(pen.symmetric(path("M 50 40 L 19 41 Q 14 44 18 47 Q 32 54 50 54")), DARK)
    pen.shape(box(18, 31, 82, 42, 2), INK)
    for column in range(10):
        left, top = 20 + 6 * column, 32 + 4.5 * (column % 2)
        pen.fill(box(left, top, left + 6, top + 4.5), WHITE)
    pen.shape(pen.symmetric(path("M 50 8 L 41 11 Q 40 23 50 28")), SHEEN, 2.5)
    return pen


def face() -> Pen:
    pen = Pen(80, 72)
    for ear in pen.pair(oval(9, 36, 7, 8)):
        pen.shape(ear, outline=3)
    pen.shape(pen.symmetric(path("M 40 2 Q 10 2 10 18 L 10 40 C 10 60 24 70 40 70")))
    for sideburn in pen.pair(path("M 10 12 L 18 8 L 16 30 L 10 32")):
        pen.fill(sideburn, INK)
    for eye in pen.pair(oval(28, 32, 3.4, 4.2)):
        pen.fill(eye, INK)
    pen.fill(oval(40, 41, 6, 5), SHADE)
    pen.fill(pen.symmetric(path("M 40 46 Q 30 42 25 49 Q 23 51 20 50 Q 27 58 40 51")), INK)
    pen.line(path("M 35 59 Q 40 62 45 59"), 2.2)
    return pen


def mbody() -> Pen:
    pen = Pen(92, 100)
    pen.shape(pen.symmetric(path("M 46 2 L 30 2 L 12 8 Q 2 11 2 24 Q 4 52 12 86 L 46 86")))
    pen.shape(path("M 31 3 L 61 3 L 46 38"), SHEEN, 2.5)
    pen.fill(pen.symmetric(path("M 46 8 L 41 8 L 44 16 L 41 28 L 46 38")), INK)
    for lapel in pen.pair(path("M 31 3 L 23 16 L 31 19 L 29 25 L 46 40")):
        pen.line(lapel, 2.5)
    pen.line(path("M 46 40 L 46 84"), 2)
    for y in (49, 61, 73):
        pen.shape(oval(46, y, 4), SHEEN, 1.6)
    pen.shape(star(69, 44, 11, 5.5), SHEEN, 1.8)
    pen.shape(path("M 15 42 L 33 42 L 33 56 Q 24 62 16 56"), SHADE, 2)
    pen.line(path("M 15 47 L 24 50 L 33 47"), 2)
    pen.shape(box(11, 84, 81, 98, 2), INK)
    pen.fill(box(37, 84, 55, 97, 2), WHITE)
    pen.fill(box(42, 88, 50, 93), INK)
    return pen


def arm() -> Pen:
    pen = Pen(100, 34)
    sleeve = path("M 17 2 Q 56 2 97 5 L 97 29 Q 56 32 17 32 C -3 32 -3 2 17 2")
    pen.fill(sleeve, WHITE)
    pen.shape(path("M 72 3.6 L 84 4.2 L 84 29.8 L 72 30.4"), SHEEN, 2)
    pen.line(sleeve)
    return pen


def hand() -> Pen:
    pen = Pen(50, 42)
    pen.shape(
        path(
            "M 2 16 L 11 15 Q 14 6 22 2.5 Q 30 1 28 7 L 24 13 L 40 12 Q 46 13 44 18"
            "Q 51 22 46 26 Q 49 31 42 33 Q 42 39 34 39 L 20 39 Q 14 38 11 34 L 2 34"
        ),
        outline=3,
    )
    for crease in ("M 44 18 L 31 19", "M 46 26 L 32 26", "M 42 33 L 31 32.5"):
        pen.line(path(crease), 1.8)
    return pen


def _octagon(x: float, y: float, half: float) -> list[Point]:
    side = half * 0.414
    quarter = [(half, -side), (half, side), (side, half), (-side, half)]
    return [(x + way * dx, y + way * dy) for way in (1, -1) for dx, dy in quarter]


def sign() -> Pen:
    """A paddle, with the fist that grips it."""
    pen = Pen(100, 66)
    pen.shape(box(20, 30, 44, 36), DARK, 3)
    pen.shape(path("M 2 25 L 9 24 Q 13 19 21 20 Q 29 21 28 33 Q 29 45 21 46 Q 13 47 9 42 L 2 41"), outline=3)
    for y in (27, 33, 39):
        pen.line(path(f"M 20 {y} L 27 {y}"), 1.6)
    pen.shape(_octagon(67, 33, 31))
    pen.shape(box(60, 13, 74, 53, 2), SHEEN, 3)
    return pen


def skirt() -> Pen:
    pen = Pen(100, 52)
    pen.shape(pen.symmetric(path("M 50 2 L 20 2 Q 9 20 2 44 Q 23 51 43 50 L 50 36")))
    pen.line(path("M 50 2 L 50 36"), 2)
    for flap in pen.pair(path("M 19 21 L 38 23 L 37 32 L 16 30")):
        pen.shape(flap, SHADE, 2)
    return pen


def leg() -> Pen:
    pen = Pen(50, 116)
    pen.shape(path("M 7 92 L 27 92 Q 30 98 38 100 Q 49 103 48 114 L 2 114 Q 2 102 7 92"), DARK)
    pen.shape(path("M 2 2 L 32 2 Q 36 40 30 94 L 6 94 Q 4 50 2 28"))
    pen.line(path("M 19 30 L 18 86"), 2, SHADE)
    return pen


def pedestal() -> Pen:
    """A striped drum, seen from a little above."""
    pen = Pen(188, 62)
    wall = path("M 2 15 L 2 46 C 2 64 186 64 186 46 L 186 15")
    pen.fill(wall, WHITE)
    rim = path("M 2 46 C 2 64 186 64 186 46")
    for first in (3, 7, 11, 15, 19):
        foot = rim[first : first + 3]
        pen.fill([(foot[0][0], 15), *foot, (foot[-1][0], 15)], DARK)
    pen.line(wall)
    pen.shape(oval(94, 15, 92, 13))
    return pen


PARTS = (hat, face, mbody, arm, hand, sign, skirt, leg, pedestal)
