"""What the solvers of the induction tasks share: telling figures apart, and finding the lettered candidates."""

import math
from collections import Counter

import numpy as np

from tests.tasks.shapes import of_kind


def shape_name(shape):
    if shape.kind in ("circle", "rect"):
        return {"circle": "circle", "rect": "square"}[shape.kind]
    return {3: "triangle", 10: "star", 12: "cross"}[len(shape.corners)]


def lettered(shapes, panels):
    """The panels with no letter, and a dict of the others. A letter stands under its panel."""
    named = {
        text.text: min(panels, key=lambda panel: math.dist((panel.center[0], panel.box[3]), text.center))
        for text in of_kind(shapes, "text")
        if text.text.isalpha()
    }
    return [panel for panel in panels if panel not in named.values()], dict(sorted(named.items()))


def the_only(answers):
    assert len(set(answers)) == 1, f"the rules that fit give {sorted(set(answers))}"
    return next(iter(answers))


def candidate_clues(candidates):
    """Guesses from the candidates alone, each a sequence of traits. The most typical one gave RAVEN away."""
    columns = [Counter(column) for column in zip(*candidates.values(), strict=True)]
    likeness = [
        sum(column[value] for column, value in zip(columns, traits, strict=True))
        for traits in candidates.values()
    ]
    order = sorted(candidates, key=lambda name: repr(candidates[name]))
    return {
        "most typical candidate": f"number {np.argmax(likeness)}",
        "least typical candidate": f"number {np.argmin(likeness)}",
        "least candidate": order[0],
        "greatest candidate": order[-1],
    }
