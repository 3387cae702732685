"""Comparisons of place and size. Each gives None where the difference is too slight to be plain."""

from __future__ import annotations

from polgen.questions.view import View

DIRECTIONS = {"left": (0, -1), "right": (0, 1), "above": (1, -1), "below": (1, 1)}  # axis, sign
SIZES = {"wider": (0, 1), "narrower": (0, -1), "taller": (1, 1), "shorter": (1, -1)}

_LEAST_RATIO = 1.2


def exceeds(view: View, first: int, second: int, way: str) -> bool | None:
    """Whether `first` is, say, "left" of `second` or "taller" than it."""
    axis, sign = DIRECTIONS.get(way) or SIZES[way]
    found = (_place_order if way in DIRECTIONS else _size_order)(view, first, second, axis)
    return found == sign if found else None


def ranked(view: View, nodes: list[int], way: str) -> list[int]:
    """The furthest that way first, however slight the difference."""
    (axis, sign), boxes = DIRECTIONS.get(way) or SIZES[way], view.boxes
    near_edge = 1 if way in DIRECTIONS else -1  # the edges' sum is a place, and their difference a size
    return sorted(nodes, key=lambda node: -sign * (boxes[node][axis + 2] + near_edge * boxes[node][axis]))


def on_side(view: View, node: int, direction: str) -> bool | None:
    """Whether a node is in that half of the picture. It must lie wholly in one."""
    axis, sign = DIRECTIONS[direction]
    low, high = view.boxes[node][axis::2]
    middle = (view.width, view.height)[axis] / 2
    offset = (low + high) / 2 - middle
    return None if low < middle < high or abs(offset) < view.least_gap else offset * sign > 0


def gap(view: View, first: int, second: int) -> float:
    """Between two boxes: 0 or less where they touch."""
    a, b = view.boxes[first], view.boxes[second]
    return max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3])


def _place_order(view: View, first: int, second: int, axis: int) -> int:
    """The middle of each must lie beyond the other's edge."""
    a, b = view.boxes[first], view.boxes[second]
    a0, a1, b0, b1 = a[axis], a[axis + 2], b[axis], b[axis + 2]
    one, other = (a0 + a1) / 2, (b0 + b1) / 2
    if one >= b1 and other <= a0 and one - other >= view.least_gap:
        return 1
    return -1 if other >= a1 and one <= b0 and other - one >= view.least_gap else 0


def _size_order(view: View, first: int, second: int, axis: int) -> int:
    """Their whole sizes and the sizes in sight must agree."""
    if first in view.slanted or second in view.slanted:
        return 0
    (a0, a1), (b0, b1) = view.boxes[first][axis::2], view.boxes[second][axis::2]
    whole = _length_order(view, a1 - a0, b1 - b0)
    in_sight = whole and _length_order(view, view.seen_sizes[first][axis], view.seen_sizes[second][axis])
    return whole if whole == in_sight else 0


def _length_order(view: View, first: float, second: float) -> int:
    if max(first, second) < _LEAST_RATIO * min(first, second) or abs(first - second) < view.least_gap:
        return 0
    return 1 if first > second else -1
