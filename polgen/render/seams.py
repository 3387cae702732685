"""Closes the hairline that smoothing leaves where two joined parts meet edge to edge.

Two parts that each cover half a pixel cover all of it, but painted one over the other they let a
quarter of the background through. So the lower one is made as solid there as the upper one leaves room for.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from polgen.colors import parse_rgba
from polgen.geometry import Point
from polgen.raster.sprites import Sprite
from polgen.render.layers import Layer, Layers

_NEARLY_COVERED = 208


def flush_pairs(layers: Layers) -> list[tuple[int, int]]:
    """The terminals that meet at a joint with their edges facing, by their places in the order, lower first."""
    order, pairs = layers.order, []
    for at, ranks in layers.meetings:
        on_edge: list[tuple[int, list[Point]]] = []
        for position, rank in enumerate(ranks, 1):
            if (on_edge or position < len(ranks)) and (outward := _outward(order[rank], at)):
                on_edge.append((rank, outward))
        for (first, these), (second, those) in combinations(on_edge, 2):
            are_facing = any(x * u + y * v < -0.999 for x, y in these for u, v in those)
            if are_facing and first != second and _is_opaque(order[first]) and _is_opaque(order[second]):
                pairs.append((min(first, second), max(first, second)))
    return pairs


def close_seam(lower: Sprite, upper: Sprite) -> None:
    left, top = max(lower.box[0], upper.box[0]), max(lower.box[1], upper.box[1])
    right, bottom = min(lower.box[2], upper.box[2]), min(lower.box[3], upper.box[3])
    if left >= right or top >= bottom:
        return
    alphas = [
        pixels[top - y : bottom - y, left - x : right - x, -1]
        for pixels, (x, y, _, _), _, _ in (lower, upper)
    ]
    under, over = (alpha.astype(np.int32) for alpha in alphas)
    solid = np.where(under + over >= _NEARLY_COVERED, 255, under * 255 // np.maximum(255 - over, 1))
    alphas[0][:] = np.where((under > 0) & (over > 0), np.minimum(solid, 255), under)


def _is_opaque(layer: Layer) -> bool:
    color = parse_rgba(layer[2] or "")
    return not color or color[3] == 255


def _outward(layer: Layer, at: Sequence[float]) -> list[Point]:
    """The unit normals, on the canvas, of the terminal's edges through this point."""
    _, drawable, _, (a, b, c, d, e, f), _ = layer
    determinant = a * e - b * d
    if abs(determinant) < 1e-12:
        return []
    x, y = at[0] - c, at[1] - f
    normals = drawable.edge_normals(
        round(8 * (e * x - b * y) / determinant), round(8 * (a * y - d * x) / determinant)
    )
    if not normals:
        return []
    turned = [((e * u - d * v) / determinant, (a * v - b * u) / determinant) for u, v in normals]
    return [(x / math.hypot(x, y), y / math.hypot(x, y)) for x, y in turned]
