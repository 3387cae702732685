import math
import re
from collections import Counter

from tests.tasks.shapes import of_kind
from tests.tasks.solvers.officers import in_rows, officers_in

_WAYS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}


def solve(shapes, question):
    men, at = _read(shapes)
    for way, garment in _steps(question):
        color = men[at].garments[garment]
        while men[at := (at[0] + _WAYS[way][0], at[1] + _WAYS[way][1])].garments[garment] != color:
            pass
    return _squads(men)[_squad(men[at])]


def _read(shapes):
    men = {(r, c): man for r, row in enumerate(in_rows(officers_in(shapes))) for c, man in enumerate(row)}
    (pedestal,) = of_kind(shapes, "pedestal")
    return men, min(men, key=lambda at: math.dist(men[at].legs[0].center, pedestal.center))


def _steps(question):
    return re.findall(r"\((\w+), (\w+)\)", question.split("Take ")[1])


def _squad(man):
    return man.jacket.color, man.signal


def _squads(men):
    return Counter(map(_squad, men.values()))


def clues(shapes, question):
    men, start = _read(shapes)
    return {
        "sizes of squads": tuple(sorted(_squads(men).values())),
        "last step": _steps(question)[-1],
        "start": start,
    }
