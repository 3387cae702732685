"""The parts of a house, at twice their size on the canvas."""

from tools.pen import DARK, INK, SHADE, WHITE, Pen, box, oval, path


def wall() -> Pen:
    pen = Pen(280, 240, outline=4)
    pen.fill(box(2, 2, 278, 238), WHITE)
    for y in range(40, 220, 22):
        pen.line([(3, y), (277, y)], 2, (222, 222, 222, 255))
    pen.fill(box(2, 2, 278, 18), SHADE)
    pen.shape(box(2, 218, 278, 238), SHADE, 3)
    for x in range(30, 270, 32):
        pen.line([(x, 219), (x, 237)], 2)
    pen.line([*box(2, 2, 278, 238), (2, 2)])
    return pen


def roof() -> Pen:
    pen = Pen(340, 112, outline=4)
    slopes = path("M 66 2 L 274 2 L 337 98 L 3 98")
    pen.fill(slopes, WHITE)
    for row in range(1, 4):
        y, left = 24 * row - 6, 66 - 15.75 * row + 4
        tiles = 7 + row
        width = (340 - 2 * left) / tiles
        for tile in range(tiles):
            x = left + tile * width
            pen.line(path(f"M {x} {y} C {x + 3} {y + 16} {x + width - 3} {y + 16} {x + width} {y}"), 2)
    pen.line([*slopes, slopes[0]])
    pen.shape(box(2, 98, 338, 110, 3), SHADE)
    return pen


def chimney() -> Pen:
    pen = Pen(48, 76, outline=4)
    pen.shape(box(7, 12, 41, 74))
    for row, y in enumerate((14, 29, 44, 59)):
        pen.line([(7, y), (41, y)], 2)
        x = 19 if row % 2 else 29
        pen.line([(x, y), (x, y + 15)], 2)
    pen.shape(box(2, 2, 46, 15, 2), SHADE)
    return pen


def smoke() -> Pen:
    pen = Pen(96, 58)
    puffs = [(13, 48, 8), (24, 35, 13), (43, 25, 17), (64, 19, 16), (79, 24, 14), (60, 32, 13)]
    for x, y, radius in puffs:
        pen.fill(oval(x, y, radius + 2), DARK)
    for x, y, radius in puffs:
        pen.fill(oval(x, y, radius - 1), WHITE)
    return pen


def door() -> Pen:
    pen = Pen(72, 108, outline=4)
    pen.shape(path("M 6 100 L 6 30 C 6 -7 66 -7 66 30 L 66 100"))
    pen.shape(path("M 18 48 L 18 31 C 18 9 54 9 54 31 L 54 48"), SHADE, 2)
    pen.shape(box(18, 66, 54, 90), SHADE, 2)
    pen.fill(oval(56, 57, 4.5), INK)
    pen.shape(box(2, 98, 70, 106, 2), DARK)
    return pen


def window() -> Pen:
    pen = Pen(80, 72, outline=4)
    pen.shape(box(8, 2, 72, 62), outline=4)
    for curtain in pen.pair(path("M 8 2 L 32 2 Q 28 26 8 42")):
        pen.shape(curtain, SHADE, 2)
    pen.line([(40, 2), (40, 62)])
    pen.line([(8, 32), (72, 32)])
    pen.shape(box(2, 62, 78, 70, 2), DARK)
    return pen


PARTS = (wall, roof, chimney, smoke, door, window)
