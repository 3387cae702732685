import math

import numpy as np

from tests.tasks.shapes import nearest, of_kind, within
from tests.tasks.solvers.officers import officers_in


def solve(shapes, question):
    men, pointers = officers_in(shapes), of_kind(shapes, "polygon")
    posts = [[man, _way(nearest(pointers, man.chest).center - man.chest)] for man in men]
    assert all(_has_one_pointer(man, pointers) for man in men)
    vehicles = _vehicles(shapes)
    return "".join(str(int(_gets_through(*vehicles[name], posts, question))) for name in sorted(vehicles))


def _has_one_pointer(man, pointers):
    first, *others = sorted(math.dist(pointer.center, man.chest) for pointer in pointers)
    return all(other > 1.3 * first for other in others)


def _way(offset):
    return np.round(offset / np.abs(offset).max())


def _vehicles(shapes):
    """By letter: where each is, the way that its windscreen points, and its kind."""
    rects, found = of_kind(shapes, "rect"), {}
    shells = [rect for rect in rects if rect.color in ("blue", "yellow", "white")]
    for text in of_kind(shapes, "text"):
        shell = nearest(shells, text.origin)
        parts = [part for part in within(rects, shell) if part.layer > shell.layer]
        (windscreen,) = [part for part in parts if part.color != "red"]
        kind = "ambulance" if len(parts) > 1 else "bus" if shell.color == "yellow" else "car"
        found[text.text] = shell.center, _way(windscreen.center - shell.center), kind
    assert len(found) == len(shells)
    return found


def _gets_through(at, way, kind, posts, question):
    """Where the question says so, it turns the pointers of the posts that it passes."""
    assert kind == "car" or kind in question
    while ahead := [post for post in posts if _is_ahead(post[0].chest - at, way)]:
        man, facing = post = min(ahead, key=lambda post: math.dist(post[0].chest, at))
        held_by = {-1: ("stop", "prepare for stop"), 0: (), 1: () if kind == "bus" else ("stop",)}[
            facing @ way
        ]
        if man.signal in held_by and (kind != "ambulance" or man.shows_sign):
            return False
        if "quarter turn clockwise" in question:
            post[1] = np.array([-facing[1], facing[0]])
        at, to_left = man.chest, np.array([way[1], -way[0]])
        for arm, turned in zip(man.arms, (to_left, -to_left), strict=True):
            if "lowered sign turns" in question and arm.end.kind == "sign" and not arm.is_raised:
                way = turned
    return True


def _is_ahead(offset, way):
    return offset @ way > 30 and abs(offset @ (way[1], -way[0])) < 30


def clues(shapes, question):
    return {"vehicles alone": tuple(kind for _, _, kind in _vehicles(shapes).values())}
