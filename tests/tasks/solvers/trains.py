"""Lists all that is true of each train's cars, pairs and threes, and keeps what parts east from west."""

from collections import Counter
from functools import partial
from itertools import combinations, product

from tests.tasks.induction import candidate_clues, shape_name, the_only
from tests.tasks.shapes import nearest, of_kind, within

PAINTED = ("red", "blue", "yellow", "green", "pink")


def car(shapes, body):
    (load,) = [shape for shape in within(shapes, body) if shape.color == "white"]
    above = body.center[0], body.box[1]
    roofs = [s for s in shapes if s.color == "black" and abs(s.center - above).max() < 10]
    upright = len({round(x) for x, _ in body.corners}) == 2
    form = "six-sided" if len(body.corners) == 6 else "oblong" if upright else "bucket"
    roof = {3: "peaked", 4: "flat"}[len(roofs[0].corners)] if roofs else "open"
    return body.color, shape_name(load), form, roof


def read(shapes):
    """A train is its cars, from the engine back."""
    texts, east, west, candidates = of_kind(shapes, "text"), [], [], {}
    headings = [text for text in texts if len(text.text) > 1]
    for coupling in (
        line for line in of_kind(shapes, "line") if line.color == "black" and not line.is_dashed
    ):
        (left, height), (right, _) = sorted(map(tuple, coupling.corners))
        near = [s for s in shapes if abs(s.center[1] - height) < 30 and left - 10 < s.center[0] < right]
        train = [car(near, s) for s in sorted(near, key=lambda s: -s.center[0]) if s.color in PAINTED]
        if names := of_kind(near, "text"):
            candidates[names[0].text] = train
        else:
            (east if "EAST" in nearest(headings, coupling.center).text else west).append(train)
    return east, west, candidates


def truths(train, most):
    found = set()
    for first in range(len(train)):
        features = [(i, feature) for i, one in enumerate(train[first : first + 2]) for feature in one]
        for size in range(1, most + 1):
            found.update(rule for rule in combinations(features, size) if rule[0][0] == 0)
    return found


def truths_of_threes(train):
    """Two features of one car, and one of each of the others."""
    return {
        rule
        for first in range(len(train) - 2)
        for sizes in [(2, 1, 1), (1, 2, 1), (1, 1, 2)]
        for rule in product(*map(combinations, train[first : first + 3], sizes))
    }


def solve(shapes, question):
    east, west, candidates = read(shapes)
    assert len(east) == len(west) == 5
    most = 3 if "three certain" in question else 2 if "two certain" in question else 1
    true_of = truths_of_threes if "three cars in a row" in question else partial(truths, most=most)
    rules = set.intersection(*map(true_of, east))
    rule = the_only(rules.difference(*map(true_of, west)))
    return the_only([name for name, train in candidates.items() if rule in true_of(train)])


def clues(shapes, question):
    candidates = read(shapes)[2]
    pairs = {name: truths(train, 2) for name, train in candidates.items()}
    shared = Counter(rule for rules in pairs.values() for rule in rules)
    return candidate_clues({name: sum(train, ()) for name, train in candidates.items()}) | {
        "most pairs of its own": max(pairs, key=lambda name: sum(shared[rule] == 1 for rule in pairs[name]))
    }
