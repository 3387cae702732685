import math
import re
from collections import Counter
from itertools import permutations

from shapely import LineString, Polygon

from tests.tasks.lettered import lettered_panels, only, shape_name
from tests.tasks.shapes import of_kind


class Panel:
    def __init__(self, shapes):
        self.figures = of_kind(shapes, "polygon")
        self.links = [
            {min(self.figures, key=lambda one: math.dist(one.origin, end)) for end in line.corners}
            for line in of_kind(shapes, "line")
        ]
        for line, ends in zip(of_kind(shapes, "line"), self.links, strict=True):
            stroke = LineString(line.corners)
            assert all(stroke.distance(Polygon(one.corners)) > 5 for one in self.figures if one not in ends)
            assert stroke.length - sum(stroke.intersection(Polygon(one.corners)).length for one in ends) > 12

    def figure(self, role):
        if role.startswith("the figure joined to"):
            other = self.figure(f"the {role.split()[-1]} figure")
            return only(only(ends for ends in self.links if other in ends) - {other})
        measure, margin = {
            "the largest figure": (lambda one: -math.log(Polygon(one.corners).area), math.log(1.8)),
            "the smallest figure": (lambda one: math.log(Polygon(one.corners).area), math.log(1.8)),
            "the highest figure": (lambda one: one.origin[1], 30),
            "the lowest figure": (lambda one: -one.origin[1], 30),
            "the leftmost figure": (lambda one: one.origin[0], 30),
            "the rightmost figure": (lambda one: -one.origin[0], 30),
        }[role]
        first, second, *_ = sorted(self.figures, key=measure)
        assert measure(second) - measure(first) > margin
        return first

    def holds(self, a, relation, b):
        if relation == "has the same colour as":
            return a.color == b.color
        if relation == "has the same shape as":
            return shape_name(a) == shape_name(b)
        if relation == "is joined by a straight line to":
            return {a, b} in self.links
        right, down = a.origin - b.origin
        lead = {"is left of": -right, "is right of": right, "is above": -down, "is below": down}[relation]
        assert abs(lead) > 30
        return lead > 0


def _panels(shapes):
    return lettered_panels(shapes, of_kind(shapes, "rect"))


def solve(shapes, question):
    """Tries every rule that the question allows, with and without a figure's being related to itself."""
    panels = {name: Panel(held) for name, held in _panels(shapes).items()}
    forms, roles = (
        listed.split("; ") for listed in re.findall(r"one of these(?: forms)?: ([^.]+)\.", question)
    )
    cast = {name: {role: panel.figure(role) for role in roles} for name, panel in panels.items()}
    singled_out = set()
    for x, y in permutations(roles, 2):
        alone = {name for name in panels if cast[name][x] is cast[name][y]}
        for form in forms:
            failing = {
                name
                for name, panel in panels.items()
                if name not in alone and not panel.holds(cast[name][x], form[2:-2], cast[name][y])
            }
            singled_out.update(*(names for names in (failing, failing | alone) if len(names) == 1))
    return only(singled_out)


def clues(shapes, question):
    panels = {name: of_kind(held, "polygon") for name, held in _panels(shapes).items()}
    looks = {name: [(one.color, shape_name(one)) for one in figures] for name, figures in panels.items()}
    seen = Counter(look for some in looks.values() for look in some)
    return {
        "rarest figures": min(looks, key=lambda name: sum(seen[look] for look in looks[name])),
        "most paint": max(panels, key=lambda name: sum(Polygon(one.corners).area for one in panels[name])),
    }
