"""Reads each mark's cell, and carries on every rule that fits the seven dials."""

import math
from itertools import combinations

import numpy as np

from tests.tasks.induction import candidate_clues, lettered, the_only
from tests.tasks.shapes import of_kind, within


def read(shapes, question):
    spokes = of_kind(shapes, "line")[0]
    cells = sum(math.dist(point, spokes.origin) > 1 for point in spokes.corners)
    dials = [circle for circle in of_kind(shapes, "circle") if circle.outline == "black"]

    def places(dial):
        found = {}
        for mark in of_kind(within(shapes, dial), "polygon"):
            right, down = mark.corners.mean(axis=0) - dial.origin
            place = math.atan2(right, -down) / math.tau * cells
            assert abs(place - round(place)) < 0.05
            found[math.hypot(right, down)] = round(place)
        inwards = [found[radius] for radius in sorted(found, reverse=True)]
        offsets = [a - b for a, b in combinations(inwards, 2) if "counted from" in question]
        return tuple(place % cells for place in inwards + offsets)

    shown, candidates = lettered(shapes, dials)
    shown.sort(key=lambda dial: (round(dial.origin[1]), dial.origin[0]))
    return cells, np.array([places(dial) for dial in shown]), {k: places(v) for k, v in candidates.items()}


def next_places(places, cells, question):
    steps = np.diff(places) % cells
    for period in (1, 2, 3):
        if (steps[period:] == steps[:-period]).all():
            yield (places[-1] + steps[-period]) % cells
    if len(set(np.diff(steps) % cells)) == 1:
        yield (places[-1] + 2 * steps[-1] - steps[-2]) % cells
    if all(len(set(np.diff(places[first::2]) % cells)) == 1 for first in (0, 1)):
        yield (2 * places[-2] - places[-4]) % cells
    if "sum of the two" in question and ((steps[:-2] + steps[1:-1]) % cells == steps[2:]).all():
        yield (places[-1] + steps[-2] + steps[-1]) % cells


def solve(shapes, question):
    cells, shown, candidates = read(shapes, question)
    assert len(shown) == 7
    wanted = [
        (i, place) for i, places in enumerate(shown.T) for place in next_places(places, cells, question)
    ]
    return the_only([name for name, places in candidates.items() if all(places[i] == p for i, p in wanted)])


def clues(shapes, question):
    cells, shown, candidates = read(shapes, question)
    away = {name: (np.array(places) - shown[-1]) % cells for name, places in candidates.items()}
    guesses = candidate_clues(candidates)
    if cells == 16:  # where the steps are small, as at the low levels, the next place is near by right
        guesses["nearest to the last"] = min(away, key=lambda k: np.minimum(away[k], cells - away[k]).sum())
    return guesses
