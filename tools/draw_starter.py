"""Draws the pixmaps of the world that `polgen init` writes: python -m tools.draw_starter."""

import math
from pathlib import Path

from tools.pen import DARK, SHADE, WHITE, Pen, box, oval, path

STARTER = Path(__file__).parent.parent / "polgen" / "starter"


def pot() -> Pen:
    pen = Pen(120, 96, outline=3)
    pen.shape(pen.symmetric(path("M 60 24 L 12 24 L 24 86 Q 26 94 34 94 L 60 94")))
    pen.fill(path("M 14 26 L 106 26 L 104.5 34 L 15.5 34"), SHADE)
    pen.line([(24 + 9 * step, 56 if step % 2 else 66) for step in range(9)], 3, DARK)
    pen.shape(box(2, 2, 118, 26, corner=7))
    return pen


def stem() -> Pen:
    pen = Pen(14, 150, outline=2.5)
    pen.shape(box(2.5, 2, 11.5, 148, corner=5))
    return pen


def leaf() -> Pen:
    pen = Pen(64, 36, outline=2.5)
    pen.fill(path("M 2 18 C 14 42 46 34 62 18"), SHADE)
    pen.shape(path("M 2 18 C 14 -6 46 2 62 18"), outline=1.5)
    pen.line(path("M 2 18 C 14 -6 46 2 62 18 C 46 34 14 42 2 18"))
    return pen


def bloom() -> Pen:
    pen = Pen(80, 80, outline=2.5)
    petal = path("M 0 0 C 16 -14 38 -19 38 0 C 38 19 16 14 0 0")
    for step in (1, 3, 5, 7, 0, 2, 4, 6):
        cos, sin = math.cos(step * math.tau / 8), math.sin(step * math.tau / 8)
        turned = [(40 + x * cos - y * sin, 40 + x * sin + y * cos) for x, y in petal]
        pen.shape(turned, SHADE if step % 2 else WHITE)
    pen.shape(oval(40, 40, 11), DARK)
    for x, y in ((36, 37), (43, 36), (40, 43)):
        pen.fill(oval(x, y, 1.6), SHADE)
    return pen


PARTS = (pot, stem, leaf, bloom)

if __name__ == "__main__":
    for draw in PARTS:
        draw().image().save(STARTER / f"{draw.__name__}.png", optimize=True)
