"""The measures against sums done by hand, and against a brute-force reading of painted masks."""

import math
import random

import numpy as np
import pytest
from scipy import ndimage

from polgen.drawables import Assets
from polgen.drawables.measures import area, crossings, gap, inside
from tests.drawables.scenes import Scene, placed, random_shape
from tests.drawables.test_pictures import png

BOX = placed("rect", (100, 100), size=(100, 60))
DOT = placed("circle", (80, 100), radius=10)
ZOOM = 6


def line(*through):
    return placed("line", through=through)


def test_gaps():
    assert gap(DOT, BOX) == gap(BOX, DOT) == 20
    assert gap(DOT, placed("circle", (110, 140), radius=15)) == 25
    assert gap(DOT, placed("circle", (83, 104), radius=1)) == 4
    assert gap(DOT, placed("rect", (80, 100), size=(6, 8))) == 5
    assert gap((80, 100), DOT) == 10
    assert gap((0, 0), (1, 1)) == 1.414214
    assert gap(BOX + DOT, (65, 100)) == 5
    assert gap([], DOT) is gap(placed("text", text=" "), DOT) is None


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (line((20, 120), (100, 40), (100, 180)), BOX, [(50, 90), (70, 70), (100, 70), (100, 130)]),
        (line((0, 106), (200, 106)), DOT, [(72, 106), (88, 106)]),
        (line((0, 110), (200, 110)), DOT, [(80, 110)]),
        (line((0, 0), (86, 92)), placed("circle", (80, 100), radius=10, rotate=33), None),
        (placed("circle", (92, 100), radius=10), DOT, [(86, 92), (86, 108)]),
        (placed("circle", (89, 112), radius=5), DOT, [(86, 108)]),
        (line((0, 70), (90, 70), (120, 70)), BOX, [(50, 70), (120, 70)]),
        (placed("rect", (200, 110), size=(100, 60)), BOX, [(150, 80), (150, 130)]),
        (line((0, 0), (50, 70), (0, 99)), BOX, [(50, 70)]),
        (line((0, 0), (3, 1)), line((1, 0.333333), (1, -5)), [(1, 0.333333)]),
        (line((0, 0), (2, 2)) + line((2, 0), (0, 2)), line((1, 0), (1, 2)), [(1, 1)]),
        (BOX, BOX, [(50, 70)]),
        (DOT, DOT, [(70, 100)]),
        ((86, 108), DOT, [(86, 108)]),
        (DOT, BOX, []),
    ],
)
def test_crossings(first, second, expected):
    found = crossings(first, second)
    assert found == crossings(second, first)
    assert found == expected if expected is not None else (86, 92) in found


def test_inside():
    assert inside(DOT, BOX) and not inside(BOX, DOT)
    assert inside((150, 130), BOX) and not inside((150.001, 130), BOX)
    assert inside((86, 108), DOT) and not inside((86, 108.001), DOT)
    assert inside(placed("circle", (80, 100), radius=30), BOX)
    assert not inside(DOT, line((0, 0), (200, 0), (200, 200), (0, 200)))
    assert not inside([], BOX)
    bridge = line((100, 100), (200, 100))
    assert not inside(bridge, BOX) and inside(bridge, BOX + placed("rect", (200, 100), size=(100, 9)))


def test_areas():
    assert area(DOT) == round(100 * math.pi, 6)
    assert area(placed("circle", radius=10, scale=(2, 3), rotate=10)) == round(600 * math.pi, 6)
    assert area(BOX + DOT) == 6000
    assert area(line((0, 0), (9, 0), (9, 9))) == area([]) == 0
    assert area(placed("polygon", through=[(0, 0), (10, 10), (10, 0), (0, 10)])) == 50
    assert area(placed("rect", size=(0, 0))) == 0


def test_a_pixmap_is_outlined_where_it_is_half_opaque():
    pixels = np.full((20, 20, 4), 127)
    pixels[2:18, 2:18, 3] = 128
    pixels[6:14, 6:14, 3] = 0
    frame = placed(Assets({"a": png(pixels)}).picture("a"))
    assert area(frame) == 16 * 16 - 8 * 8
    assert crossings(frame, line((0, 10), (20, 10))) == [(2, 10), (6, 10), (14, 10), (18, 10)]
    assert inside((4, 4), frame) and not inside((10, 10), frame)
    assert not inside(placed("rect", (10, 10), size=(12, 12)), frame)
    assert gap(placed("circle", (10, 10), radius=7), frame) == 1


def test_a_pixmap_that_is_nowhere_half_opaque_has_no_outline():
    veil = placed(Assets({"a": png([[(0, 0, 0, 99)]])}).picture("a"))
    assert (gap(veil, DOT), crossings(veil, DOT), area(veil)) == (None, [], 0)


def test_a_slanted_edge_of_a_pixmap_is_crossed_once():
    wedge = placed(Assets({"a": png(np.tri(20)[..., None] * [0, 0, 0, 255])}).picture("a"))
    assert len(crossings(wedge, line((3, 2), (15, 15.2)))) == 1


def painted(kind, attributes):
    """Its outline and its region, as masks of an enlarged picture."""
    scale = np.multiply(attributes["scale"], ZOOM)
    large = attributes | {"at": np.multiply(attributes["at"], ZOOM).tolist(), "scale": scale.tolist()}
    hairline = Scene(64 * ZOOM, 64 * ZOOM).add(kind, thickness=float(1.2 / scale.min()), **large)
    filled = Scene(64 * ZOOM, 64 * ZOOM).add(kind, thickness=0, color="black", **large)
    return hairline.painting().mask > 0, filled.painting().mask > 0


@pytest.mark.parametrize("seed", range(40))
def test_measures_agree_with_painted_masks(seed):
    rng = random.Random(seed)
    shapes = random_shape(rng), random_shape(rng)
    a, b = (placed(kind, **attributes) for kind, attributes in shapes)
    (line_a, region_a), (line_b, region_b) = (painted(*shape) for shape in shapes)
    to_a, to_b = (ndimage.distance_transform_edt(~outline) / ZOOM for outline in (line_a, line_b))
    assert gap(a, b) == pytest.approx(to_b[line_a].min(), abs=0.5)
    rounding = (line_a | line_b).sum() / 4  # a mask takes or leaves each pixel along an edge whole
    assert area(a + b) * ZOOM**2 == pytest.approx((region_a | region_b).sum(), abs=rounding)

    points = crossings(a, b)
    assert bool(points) == (gap(a, b) == 0)
    for x, y in points:
        assert max(to_a[int(y * ZOOM), int(x * ZOOM)], to_b[int(y * ZOOM), int(x * ZOOM)]) < 0.3
    # Where the outlines' masks meet, there is a crossing or a near miss, and a stretch of a that
    # runs from well inside b to well outside must have a crossing.
    if (line_a & region_b & (to_b > 0.5)).any() and (line_a & ~region_b & (to_b > 0.5)).any():
        assert points
    if region_a.any() and region_b.any() and shapes[1][0] in ("circle", "rect"):
        assert len(points) % 2 == 0

    outside = (line_a | region_a) & ~region_b
    if not outside.any() or to_b[outside].max() > 0.5:
        assert inside(a, b) == (not outside.any())
    for _ in range(30):
        column, row = rng.randrange(64 * ZOOM), rng.randrange(64 * ZOOM)
        point = ((column + 0.5) / ZOOM, (row + 0.5) / ZOOM)
        assert gap(point, a) == pytest.approx(to_a[row, column], abs=0.35)
        assert to_a[row, column] < 0.3 or inside(point, a) == region_a[row, column]
