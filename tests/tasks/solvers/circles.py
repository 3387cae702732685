"""Measures the gap between every two circles."""

import math
from itertools import combinations

import numpy as np


def solve(shapes, question):
    overlaps = 0
    for one, other in combinations(shapes, 2):
        apart = math.dist(one.origin, other.origin)
        gap = apart - one.radius - other.radius
        # White shows between the strokes, whether they overlap or miss; and neither circle holds the other.
        assert abs(gap) - one.thickness >= 3 - 1e-6
        assert apart > abs(one.radius - other.radius) + 10
        overlaps += gap < 0
    return overlaps


def clues(shapes, question):
    return {
        "spread": float(np.var([shape.origin for shape in shapes], axis=0).sum()),
        "radii": sum(shape.radius for shape in shapes),
    }
