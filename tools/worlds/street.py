"""The road that the policemen stand on, at its size on the canvas."""

from tools.pen import SHADE, WHITE, Pen, box


def road() -> Pen:
    pen = Pen(800, 56)
    pen.fill(box(0, 0, 800, 56), (170, 170, 170, 255))
    pen.fill(box(0, 0, 800, 8), SHADE)
    pen.fill(box(0, 8, 800, 10), (120, 120, 120, 255))
    for left in range(20, 800, 80):
        pen.fill(box(left, 47, left + 40, 51), WHITE)
    return pen


PARTS = (road,)
