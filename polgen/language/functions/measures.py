"""The functions that measure nodes and points."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from polgen.geometry import ROUNDER, Box, Point, boxes_overlap, linear_map, six_decimals
from polgen.language.functions.function import Function, Table
from polgen.language.functions.numbers import finite
from polgen.language.functions.points import x_of, y_of
from polgen.language.limits import MAX_COORDINATE, WHOLE_LIMIT
from polgen.language.runtime import DerivationNode, Undefined
from polgen.language.types import (
    ANY_NUMBER,
    ANY_POINT,
    BOOLEAN,
    COORDINATE,
    NODE,
    NUMBER,
    POINT,
    Constraint,
    Type,
    list_of,
    shown,
)

_NODE, _EITHER = Constraint(NODE), Constraint(NODE | POINT)


def point_of(node: DerivationNode, name: str) -> Point:
    (u, v), (a, b, c, d, e, f) = node.points[name], node.affine
    return six_decimals(a * u + b * v + c), six_decimals(d * u + e * v + f)


def _box(node: DerivationNode) -> Box:
    if node.box is None:
        raise Undefined("empty-box", f"has no value: '{node.name}' has no pixels")
    return node.box


def _of_box(measure: Callable[[Box], float]) -> Function:
    def apply(node: DerivationNode) -> float:
        return (measure(node.box or _box(node)) * 1e6 + ROUNDER - ROUNDER) / 1e6

    return Function({"n": _NODE}, NUMBER, apply, 0, measures=True)


def _overlaps(one: DerivationNode, other: DerivationNode) -> bool:
    return bool(one.box and other.box and boxes_overlap(one.box, other.box))


def _centre(thing: DerivationNode | Point) -> Point:
    if isinstance(thing, tuple):
        return thing
    left, top, right, bottom = _box(thing)
    return (left + right) / 2, (top + bottom) / 2


def _polar(radius: float, degrees: float) -> Point:
    x, _, y, _ = linear_map(radius, radius, False, degrees)
    return (x * 1e6 + ROUNDER - ROUNDER) / 1e6, (y * 1e6 + ROUNDER - ROUNDER) / 1e6


def _distance(first: DerivationNode | Point, second: DerivationNode | Point) -> float:
    start = first if type(first) is tuple else _centre(first)
    end = second if type(second) is tuple else _centre(second)
    length = (math.dist(start, end) * 1e6 + ROUNDER - ROUNDER) / 1e6
    return length if length < WHOLE_LIMIT else finite(length)


def _angle(first: DerivationNode | Point, second: DerivationNode | Point) -> float:
    (x, y), (to_x, to_y) = _centre(first), _centre(second)
    return six_decimals(math.degrees(math.atan2(y - to_y, to_x - x + 0.0)) % 360) % 360


def _of_outlines(name: str, *things: DerivationNode | Point) -> Any:
    from polgen.drawables import measures  # it imports shapely

    figures: list[measures.Figure] = []
    for thing in things:
        if isinstance(thing, tuple):
            if max(map(abs, thing)) > MAX_COORDINATE:
                raise Undefined("range", f"needs a point {COORDINATE.wording}, but has {shown(thing)}")
            figures.append(thing)
        else:
            below = thing.run.nodes[thing.id : thing.end]
            figures.append([(node.drawable, node.affine) for node in below if node.drawable])
            thing.run.spend(len(below) + measures.cost(figures[-1]), thing.made_at)
    return getattr(measures, name)(*figures)


def _gap(*things: DerivationNode | Point) -> float:
    gap: float | None = _of_outlines("gap", *things)
    if gap is None:
        raise Undefined("empty-box", "has no value: one of them has no outline")
    return gap


def _measure(result: Type, apply: Callable[..., Any], **parameters: Constraint) -> Function:
    return Function(parameters, result, apply, 10, measures=True)


TABLE: Table = {
    "x": [_of_box(lambda box: (box[0] + box[2]) / 2), Function({"p": ANY_POINT}, NUMBER, x_of, 0)],
    "y": [_of_box(lambda box: (box[1] + box[3]) / 2), Function({"p": ANY_POINT}, NUMBER, y_of, 0)],
    "width": _of_box(lambda box: box[2] - box[0]),
    "height": _of_box(lambda box: box[3] - box[1]),
    "overlaps": Function({"n": _NODE, "m": _NODE}, BOOLEAN, _overlaps, 0, measures=True),
    "polar": Function({"r": COORDINATE, "degrees": ANY_NUMBER}, POINT, _polar, 12),
    "angle": _measure(NUMBER, _angle, p=_EITHER, q=_EITHER),
    "distance": _measure(NUMBER, _distance, p=_EITHER, q=_EITHER),
    "gap": _measure(NUMBER, _gap, a=_EITHER, b=_EITHER),
    "crossings": _measure(
        list_of(POINT), lambda a, b: list(_of_outlines("crossings", a, b)), a=_NODE, b=_NODE
    ),
    "inside": _measure(BOOLEAN, lambda a, b: a is not b and _of_outlines("inside", a, b), a=_EITHER, b=_NODE),
    "area": _measure(NUMBER, lambda node: _of_outlines("area", node), n=_NODE),
    "visible": Function(
        {"n": _NODE}, NUMBER, lambda node: node.run.visible(node), measures=True, paints=True
    ),
}
