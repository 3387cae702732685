"""The functions that measure nodes."""

from __future__ import annotations

from collections.abc import Callable

from polgen.geometry import Box, boxes_overlap, six_decimals
from polgen.language.functions.function import Function
from polgen.language.runtime import DerivationNode, Undefined
from polgen.language.types import BOOLEAN, NODE, NUMBER, Constraint

_NODE = Constraint(NODE)


def _box(node: DerivationNode) -> Box:
    if node.box is None:
        raise Undefined("empty-box", f"has no value: '{node.name}' has no pixels")
    return node.box


def _of_box(measure: Callable[[Box], float]) -> Function:
    return Function({"n": _NODE}, NUMBER, lambda node: six_decimals(measure(_box(node))), 0, measures=True)


def _overlaps(one: DerivationNode, other: DerivationNode) -> bool:
    return bool(one.box and other.box and boxes_overlap(one.box, other.box))


TABLE = {
    "x": _of_box(lambda box: (box[0] + box[2]) / 2),
    "y": _of_box(lambda box: (box[1] + box[3]) / 2),
    "width": _of_box(lambda box: box[2] - box[0]),
    "height": _of_box(lambda box: box[3] - box[1]),
    "overlaps": Function({"n": _NODE, "m": _NODE}, BOOLEAN, _overlaps, 0, measures=True),
}
