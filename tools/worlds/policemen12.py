"""What the simpler policeman of the twelve-class set does not borrow from the full one."""

from tools.pen import DARK, INK, SHADE, SHEEN, WHITE, Pen, box, oval, path, star


def torso() -> Pen:
    pen = Pen(116, 176)
    coat = "M 58 2 L 40 2 L 14 10 Q 2 14 2 30 Q 6 80 16 118 Q 8 146 6 170 Q 30 175 58 174"
    pen.shape(pen.symmetric(path(coat)))
    pen.shape(path("M 41 3 L 75 3 L 58 46"), SHEEN, 2.5)
    pen.fill(pen.symmetric(path("M 58 8 L 52 8 L 56 18 L 53 33 L 58 46")), INK)
    pen.line(path("M 58 46 L 58 173"), 2)
    for y in (60, 78, 96):
        pen.shape(oval(58, y, 5), SHEEN, 1.8)
    pen.shape(star(87, 54, 14, 7), SHEEN, 2)
    for flap in pen.pair(path("M 21 140 L 45 142 L 44 153 L 19 151")):
        pen.shape(flap, SHADE, 2)
    pen.shape(box(14, 110, 102, 125, 2), INK)
    pen.fill(box(47, 110, 69, 125, 2), WHITE)
    pen.fill(box(53, 115, 63, 120), INK)
    return pen


def trousers() -> Pen:
    pen = Pen(108, 148)
    for boot in pen.pair(path("M 49 122 L 26 122 Q 23 129 13 131 Q 1 134 2 146 L 52 146 Q 52 132 49 122")):
        pen.shape(boot, DARK)
    pen.shape(pen.symmetric(path("M 54 2 L 13 2 Q 14 60 23 124 L 50 124 L 54 30")))
    return pen


def baton_arm() -> Pen:
    """A sleeve, a fist and a striped baton in one piece."""
    pen = Pen(180, 42)
    pen.shape(box(110, 13, 178, 29, 6), INK, 3)
    for left in (130, 154):
        pen.fill(box(left, 15, left + 13, 27), SHEEN)
    pen.shape(box(98, 7, 124, 35, 10), DARK, 3)
    sleeve = path("M 21 2 Q 60 2 102 6 L 102 36 Q 60 40 21 40 C -4 40 -4 2 21 2")
    pen.fill(sleeve, WHITE)
    pen.shape(path("M 76 4 L 89 5 L 89 37 L 76 38"), SHEEN, 2)
    pen.line(sleeve)
    return pen


PARTS = (torso, trousers, baton_arm)
