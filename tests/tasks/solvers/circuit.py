"""Follows each wire back from a gate's input, and works the gates out by the names written on them."""

import math
from functools import cache

from shapely import LineString, Point, Polygon, STRtree, unary_union

from tests.tasks.shapes import of_kind, within

GATES = {
    "AND": lambda a, b: a and b,
    "OR": lambda a, b: a or b,
    "XOR": lambda a, b: a != b,
    "NAND": lambda a, b: not (a and b),
    "NOR": lambda a, b: not (a or b),
    "XNOR": lambda a, b: a == b,
}


def solve(shapes, question):
    names = _names(shapes)
    regions = {body: Polygon(body.corners) for body in names}
    bubbles = [circle for circle in of_kind(shapes, "circle") if circle.color == "white"]
    wires = [line for line in of_kind(shapes, "line") if len(line.corners) == 4]

    def source(point):
        """The gate or input whose output is here."""
        (found,) = [
            body for body in names if abs(body.center[1] - point[1]) < 1 and -2 < point[0] - body.box[2] < 10
        ]
        return found

    @cache
    def value(body):
        if names[body] in "01":
            return names[body] == "1"
        has_bubble = any(regions[body].distance(Point(bubble.origin)) < 6 for bubble in bubbles)
        assert has_bubble == (names[body] in ("NAND", "NOR", "XNOR"))
        a, b = [
            source(wire.corners[0]) for wire in wires if regions[body].distance(Point(wire.corners[-1])) < 1
        ]
        assert a is not b
        return GATES[names[body]](value(a), value(b))

    nets = {}
    for wire in wires:
        nets.setdefault(source(wire.corners[0]), []).append(LineString(wire.corners.round(3)))
    dots = [dot.origin.round(3) for dot in of_kind(shapes, "circle") if dot.color == "black"]
    _check_plain([unary_union(lines) for lines in nets.values()], dots)
    outputs = _outputs(shapes)
    assert len(nets) + len(outputs) == len(names), "a gate leads nowhere"
    assert f"{len(outputs)} bits, from A to {max(outputs)}" in question
    return "".join(str(int(value(outputs[letter]))) for letter in sorted(outputs))


def clues(shapes, question):
    names, outputs = _names(shapes), _outputs(shapes)
    last = [names[outputs[letter]] for letter in sorted(outputs)]
    return {
        "inputs": "".join(name for name in names.values() if name in "01"),
        "what the last gates mostly give": tuple(name in ("OR", "NAND") for name in last),
    }


def _names(shapes):
    texts = of_kind(shapes, "text")
    return {body: within(texts, body)[0].text for body in of_kind(shapes, "polygon")}


def _outputs(shapes):
    bodies = of_kind(shapes, "polygon")
    letters = [text for text in of_kind(shapes, "text") if len(text.text) == 1 and text.text.isalpha()]
    return {
        letter.text: min(bodies, key=lambda body: math.dist(body.center, letter.origin)) for letter in letters
    }


def _check_plain(nets, dots):
    """Wires of two signals cross squarely, away from corners and dots, and each fork has a dot."""
    tree = STRtree(nets)
    forks = set()
    for index, net in enumerate(nets):
        ends = [point for part in getattr(net, "geoms", [net]) for point in (part.coords[0], part.coords[-1])]
        forks |= {point for point in ends if ends.count(point) > 2}
        for part in getattr(net, "geoms", [net]):
            for point in part.coords:
                assert list(tree.query(Point(point), "dwithin", 8)) == [index], "two signals come too near"
    assert forks == {tuple(dot) for dot in dots}
