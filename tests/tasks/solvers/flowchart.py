"""Finds which box each arrow leaves and enters, and runs what the boxes say."""

import math
import operator
import re
from itertools import combinations

from shapely import LineString, MultiPoint, Point, Polygon, box

from tests.tasks.shapes import of_kind, within

OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, ">": operator.gt, "mod": operator.mod}
MOST_STEPS = 100


def solve(shapes, question):
    assert "print" in question
    says, leads = _read(shapes)
    at = min(says, key=lambda shape: shape.center[1])
    assert at.color == "yellow"
    values = {}

    def value(text):
        if " " not in text:
            return values[text] if text in values else int(text)
        a, sign, b = text.split()
        return OPERATORS[sign](value(a), value(b))

    for _ in range(MOST_STEPS):
        text, answer = says[at], None
        if text.startswith("print "):
            return value(text.removeprefix("print "))
        if (at, None) in leads:
            for name, formula in re.findall(r"(\w) = ([^,]+)", text):
                values[name] = value(formula)
                assert 0 < values[name] < 100
        else:
            test = text.replace("is even", "mod 2 = 0")
            holds = value(test.removesuffix(" = 0")) == 0 if "mod" in test else value(test)
            answer = "yes" if holds else "no"
        at = leads[at, answer]
    raise AssertionError("it runs on too long")


def clues(shapes, question):
    texts = [text.text for text in of_kind(shapes, "text")]
    return {"loops": sum("mod" in text for text in texts), "the last step": texts[-2]}


def _read(shapes):
    """What each box says, and where it leads: by "yes" and "no" from a diamond, and by None from any other."""
    texts, polygons = of_kind(shapes, "text"), of_kind(shapes, "polygon")
    heads = [shape for shape in polygons if len(shape.corners) == 3]
    regions = {shape: Polygon(shape.corners) for shape in polygons if shape not in heads}
    says = {}
    for shape, region in regions.items():
        (text,) = within(texts, shape)
        assert region.contains(box(*text.box).buffer(-1)), f"'{text.text}' does not fit"
        says[shape] = text.text
    answers = [text for text in texts if text.text in ("yes", "no")]
    arrows, leads = [LineString(line.corners) for line in of_kind(shapes, "line")], {}
    for arrow in arrows:
        ends = [arrow.coords[0], arrow.coords[-1]]
        (tip,) = [end for end in ends if any(math.dist(end, head.center) < 6 for head in heads)]
        (tail,) = set(ends) - {tip}
        touched = [shape for shape, region in regions.items() if region.distance(arrow) < 8]
        assert len(touched) == 2, "an arrow grazes a third box"
        source, target = (
            min(touched, key=lambda one: regions[one].distance(Point(end))) for end in (tail, tip)
        )
        (answer,) = [text.text for text in answers if math.dist(text.origin, tail) < 25] or [None]
        assert (source, answer) not in leads
        leads[source, answer] = target
    for a, b in combinations(arrows, 2):
        assert min(MultiPoint(a.coords).distance(b), MultiPoint(b.coords).distance(a)) > 8, (
            "arrows run together"
        )
    return says, leads
