"""Names each thing's shape from its corners, and counts."""

import re

import numpy as np
from scipy.spatial.distance import pdist
from shapely import Polygon

from tests.tasks.shapes import PAINTS

_CONVEX = {3: "triangle", 4: "square", 5: "pentagon", 6: "hexagon"}
_STARS = {2 * n: f"{word}-pointed star" for n, word in enumerate(["five", "six", "seven", "eight"], 5)}


def solve(shapes, question):
    reach = max(np.linalg.norm(shape.corners - shape.origin, axis=1).max() for shape in shapes)
    assert pdist([shape.origin for shape in shapes]).min() > 2 * reach + 3
    color, form = _asked(question)
    return sum(shape.color == color and _form(shape) == form for shape in shapes)


def _asked(question):
    return re.search(rf"\b({'|'.join(PAINTS.values())}) ((?:\w+-pointed )?\w+)s\b", question).groups()


def _form(shape):
    region = Polygon(shape.corners)
    return (_CONVEX if region.area > 0.99 * region.convex_hull.area else _STARS)[len(shape.corners)]


def clues(shapes, question):
    color, form = _asked(question)
    return {
        "the colour alone": sum(shape.color == color for shape in shapes),
        "the shape alone": sum(_form(shape) == form for shape in shapes),
    }
