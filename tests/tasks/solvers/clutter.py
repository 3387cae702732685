import math
from collections import Counter

from tests.tasks.shapes import of_kind
from tests.tasks.solvers.officers import officers_in


def solve(shapes, question):
    figures = officers_in(shapes)
    whole = [one for one in figures if one.hats and one.faces and len(one.legs) == 2]
    if "badge" in question:
        whole = [one for one in whole if _badge_offset(one, shapes) > 0]
    (policeman,) = whole
    for figure in figures:
        _check_view(figure, shapes)
    _check_nothing_seems_his(policeman, shapes)
    return policeman.signal


def _badge_offset(figure, shapes):
    badge = min(of_kind(shapes, "circle"), key=lambda badge: math.dist(badge.origin, figure.chest))
    offset = (badge.origin - figure.chest) @ figure.leftward
    assert abs(offset) > 5
    return offset


def _middle(shape):
    return shape.at(
        {"leaf": (38, 48), "hand": (26, 23), "sign": (66, 33), "face": (40, 36), "hat": (50, 28)}[shape.kind]
    )


def _check_view(figure, shapes):
    """No leaf reaches the middle of what must be seen."""
    points = [_middle(part) for part in [*figure.hats, *figure.faces, *(arm.end for arm in figure.arms)]]
    points += [leg.at((18, 70)) for leg in figure.legs]
    for leaf in of_kind(shapes, "leaf"):
        assert all(math.dist(_middle(leaf), point) > 38 * leaf.scale for point in points)


def _check_nothing_seems_his(policeman, shapes):
    own = [part for arm in policeman.arms for part in (arm.sleeve, arm.end)]
    for arm in policeman.arms:
        for sleeve in of_kind(shapes, "arm"):
            assert sleeve in own or math.dist(sleeve.at((16, 17)), arm.sleeve.at((16, 17))) > 15
        for sign in of_kind(shapes, "sign"):
            assert sign in own or math.dist(_middle(sign), _middle(arm.end)) > 12


def clues(shapes, question):
    signs, figures = of_kind(shapes, "sign"), officers_in(shapes)
    dummies = [one for one in figures if not (one.hats and one.faces and len(one.legs) == 2)]
    return {"signs": len(signs), "broken dummies": str(Counter(one.signal for one in dummies).most_common(1))}
