"""Tries every rule of up to three facts or links. All that part the two sides must pick the same one candidate."""

import math
from itertools import combinations

from shapely import Polygon

from tests.tasks.induction import candidate_clues, lettered, shape_name, the_only
from tests.tasks.shapes import of_kind, within


def facts(shapes, frame):
    held = within(shapes, frame)
    dots = [shape for shape in held if shape.color in ("black", "white")]
    region = {shape: Polygon(shape.corners) for shape in held}
    large, *small = sorted(set(held) - set(dots), key=lambda shape: -region[shape].area)
    inner, outer = sorted(small, key=lambda shape: math.dist(shape.center, large.center))
    assert region[large].contains(region[inner])
    assert all(region[a].exterior.distance(region[b].exterior) > 2 for a, b in combinations(held, 2))
    right, down = outer.center - inner.center
    widths = [shape.box[2] - shape.box[0] for shape in (inner, outer)]
    assert min(abs(right), abs(down)) > 20 and max(widths) > 1.2 * min(widths)
    assert (region[outer].area > region[inner].area) == (widths[1] > widths[0])
    forms = [shape_name(shape) for shape in (large, inner, outer)]
    black = sum(dot.color == "black" for dot in dots)
    assert 2 * black != len(dots) or not dots
    plain = (*forms, inner.color, outer.color, large.is_dashed)
    alike = (*(a == b for a, b in combinations(forms, 2)), inner.color == outer.color)
    return *plain, *alike, down < 0, right < 0, widths[1] > widths[0], len(dots) % 2, 2 * black > len(dots)


def read(shapes):
    frames = [rect for rect in of_kind(shapes, "rect") if rect.box[2] - rect.box[0] > 100]
    shown, candidates = lettered(shapes, frames)
    shown = [facts(shapes, frame) for frame in sorted(shown, key=lambda frame: frame.center[0])]
    return shown[:6], shown[6:], {name: facts(shapes, frame) for name, frame in candidates.items()}


def with_links(panel):
    two_way = [fact for fact in panel if not isinstance(fact, str)]
    return *panel, *(a == b for a, b in combinations(two_way, 2))


def solve(shapes, question):
    left, right, candidates = read(shapes)
    if "A link" in question:
        left, right = [with_links(panel) for panel in left], [with_links(panel) for panel in right]
        candidates = {name: with_links(panel) for name, panel in candidates.items()}

    def obeys(panel, rule):
        return all(panel[fact] == left[0][fact] for fact in rule)

    shared = [fact for fact in range(len(left[0])) if all(obeys(panel, [fact]) for panel in left)]
    rules = [rule for size in (1, 2, 3) for rule in combinations(shared, size)]
    return the_only(
        [
            the_only([name for name, panel in candidates.items() if obeys(panel, rule)])
            for rule in rules
            if not any(obeys(panel, rule) for panel in right)
        ]
    )


def clues(shapes, question):
    frames = lettered(shapes, [rect for rect in of_kind(shapes, "rect") if rect.box[2] - rect.box[0] > 100])[
        1
    ]
    return candidate_clues({name: facts(shapes, frame) for name, frame in frames.items()})
