"""Finds 12 and the way round from the numerals, and counts the marks to each hand."""

import math

import numpy as np
from scipy.spatial.distance import pdist

from tests.tasks.shapes import of_kind


def solve(shapes, question):
    circles = of_kind(shapes, "circle")
    pins = sorted((circle.origin for circle in circles if circle.radius < 10), key=lambda pin: pin[1])
    assert len(pins) == (2 if "journey" in question else 1)

    def owner(shape):
        point = shape.corners[0] if shape in lines else shape.origin
        return np.linalg.norm(pins - point, axis=1).argmin()

    lines = of_kind(shapes, "line")
    times = [
        _minutes([shape for shape in shapes if owner(shape) == i], pin, question)
        for i, pin in enumerate(pins)
    ]
    hours, minutes = divmod((times[-1] - sum(times[:-1])) % 720, 60)
    assert hours or len(pins) == 1
    return f"{hours or 12}:{minutes:02}"


def _minutes(shapes, center, question):
    """After 12."""

    def bearing(point):
        """Clockwise from straight up."""
        x, y = point - center
        return math.degrees(math.atan2(x, -y))

    def reach(point):
        return np.linalg.norm(point - center)

    lines = sorted(of_kind(shapes, "line"), key=lambda mark: bearing(mark.corners[0]))
    assert len(lines) == 60 and pdist([min(mark.corners, key=reach) for mark in lines]).min() > 8
    marks = [bearing(mark.corners[0]) for mark in lines]
    assert "unevenly" in question or np.allclose(np.diff(marks), 6, atol=0.01)

    def place(point):
        """In marks, clockwise from the first."""
        return np.interp(bearing(point), [marks[-1] - 360, *marks, marks[0] + 360], range(-1, 61))

    numerals = [(5 * int(text.text), place(text.origin)) for text in of_kind(shapes, "text")]
    ways = (1, -1) if "counter-clockwise" in question else (1,)
    dials = [(way, numerals[0][1] - way * numerals[0][0]) for way in ways]
    ((way, twelve),) = [
        (way, twelve) for way, twelve in dials if all(_apart(twelve + way * m, at) < 1 for m, at in numerals)
    ]
    assert "turned" in question or abs(marks[round(twelve) % 60]) < 0.01
    short, long = sorted((max(hand.corners, key=reach) for hand in of_kind(shapes, "polygon")), key=reach)
    assert reach(long) > 1.3 * reach(short)
    minute = round(way * (place(long) - twelve)) % 60
    assert _apart(twelve + way * minute, place(long)) < 0.01
    hour = (way * (place(short) - twelve) - minute / 12) / 5
    assert abs(hour - round(hour)) < 0.02
    return 60 * round(hour) + minute


def _apart(one, other):
    return abs((one - other + 30) % 60 - 30)


def clues(shapes, question):
    return {"numerals": " ".join(sorted(text.text for text in of_kind(shapes, "text")))}
