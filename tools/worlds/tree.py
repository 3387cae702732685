"""The parts of a tree. All of them grow upwards."""

from tools.pen import DARK, INK, SHADE, SHEEN, Pen, oval, path


def trunk() -> Pen:
    pen = Pen(112, 190)
    pen.shape(pen.symmetric(path("M 56 2 Q 38 2 38 20 Q 40 100 32 156 Q 26 180 3 187 L 36 184 L 56 188")))
    for furrow in ("M 50 44 Q 52 70 48 96", "M 63 84 Q 62 116 66 146", "M 48 130 Q 47 156 40 172"):
        pen.line(path(furrow), 2.5, DARK)
    return pen


def branch() -> Pen:
    pen = Pen(28, 120)
    pen.shape(pen.symmetric(path("M 14 2 Q 6 2 6 10 L 3 106 Q 3 118 14 118")), outline=3)
    return pen


def leaf() -> Pen:
    pen = Pen(76, 96)
    pen.fill(pen.symmetric(path("M 38 94 C -16 80 2 28 38 2")), SHADE)
    pen.shape(path("M 38 94 C -16 80 2 28 38 2"), outline=2)
    for y in (46, 64, 82):
        for vein in pen.pair(path(f"M 38 {y} L {18 if y > 50 else 24} {y - 16}")):
            pen.line(vein, 2)
    pen.line(pen.symmetric(path("M 38 94 C -16 80 2 28 38 2")))
    return pen


def fruit() -> Pen:
    pen = Pen(44, 50)
    pen.shape(pen.symmetric(path("M 22 13 C 10 4 1 14 2 26 C 3 40 13 51 22 47")), outline=3)
    pen.line(path("M 22 15 Q 22 7 27 2.5"), 3.5, INK)
    pen.fill(oval(12, 24, 3, 5), SHEEN)
    return pen


PARTS = (trunk, branch, leaf, fruit)
