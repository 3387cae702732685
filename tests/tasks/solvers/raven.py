"""Tries every law on every trait, along the rows and down the columns. All that fit must agree."""

import math
import operator
from itertools import product

from tests.tasks.induction import candidate_clues, lettered, shape_name, the_only
from tests.tasks.shapes import of_kind, within

PLACES = 8


def read(shapes):
    """A panel is its shape, colour, number, dots and bars."""

    def traits(frame):
        held = within(shapes, frame)
        figures = [shape for shape in held if shape.kind != "line" and shape.color != "black"]

        def places(kind, offset):
            marks = [mark.center - frame.center for mark in of_kind(held, kind) if mark.color == "black"]
            return frozenset(round(math.atan2(y, x) / math.tau * PLACES + offset) % PLACES for x, y in marks)

        look = the_only([(shape_name(figure), figure.color) for figure in figures])
        return *look, len(figures), places("circle", 0.5), places("line", 0)

    frames = [rect for rect in of_kind(shapes, "rect") if rect.color == "white"]
    shown, candidates = lettered(shapes, frames)
    return [traits(frame) for frame in shown], {name: traits(frame) for name, frame in candidates.items()}


def turned(places, by):
    return frozenset((place + by) % PLACES for place in places)


def laws(first_line, may_turn):
    """Each says whether a line obeys it."""
    yield lambda a, b, c: a == b == c
    yield lambda a, b, c: len({a, b, c}) == 3 and {a, b, c} == set(first_line)
    if isinstance(first_line[0], int):
        yield lambda a, b, c: b - a == c - b == first_line[1] - first_line[0]
        yield lambda a, b, c: c == a + b
        yield lambda a, b, c: c == a - b
    if isinstance(first_line[0], frozenset):
        for by in range(PLACES):
            yield lambda a, b, c, by=by: (b, c) == (turned(a, by), turned(b, by))
        for combine in (operator.or_, operator.and_, operator.xor, operator.sub):
            for i, j in product(range(-2, 3) if may_turn else (0,), repeat=2):
                yield lambda a, b, c, combine=combine, i=i, j=j: c == combine(turned(a, i), turned(b, j))


def solve(shapes, question):
    shown, candidates = read(shapes)
    assert len(shown) == 8
    wanted = []
    for trait, cells in enumerate(zip(*shown, strict=True)):
        offered, endings = {traits[trait] for traits in candidates.values()}, []
        for lines in ([cells[i : i + 3] for i in (0, 3, 6)], [cells[i::3] for i in range(3)]):
            for law in laws(lines[0], "up to two places" in question):
                if law(*lines[0]) and law(*lines[1]):
                    endings += [value for value in offered if law(*lines[2], value)]
        wanted.append(the_only(endings))
    return the_only([name for name, traits in candidates.items() if list(traits) == wanted])


def clues(shapes, question):
    return candidate_clues(read(shapes)[1])
