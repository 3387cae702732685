import itertools
import json
import math
import random

import numpy as np
import pytest

from polgen.drawables import Assets, DrawableError, check_attribute
from polgen.render.painter import paint, visible_shares, whole_masks
from polgen.scene import resized
from tests.drawables.scenes import Scene, placed, random_shape

SOLID = {"color": "black", "thickness": 0}
SLANT = [(0, 0), (24, 18)]


@pytest.mark.parametrize("at", [(32, 32), (31.37, 30.81)])
@pytest.mark.parametrize(
    ("kind", "attributes", "area"),
    [
        ("rect", {"size": (40, 20), "rotate": 30, **SOLID}, 800),
        ("rect", {"size": (30, 0.4), **SOLID}, 12),
        ("rect", {"size": (20, 10), "color": "black"}, 200 + 30 + math.pi / 4),
        ("rect", {"size": (30, 30), "color": "#00000080", "thickness": 0}, 900 * 128 / 255),
        ("circle", {"radius": 10, "scale": (2, 1), **SOLID}, 200 * math.pi),
        ("circle", {"radius": 1.5, **SOLID}, 2.25 * math.pi),
        ("circle", {"radius": 20}, 40 * math.pi),
        ("circle", {"radius": 2, "thickness": 20}, 144 * math.pi),
        ("polygon", {"sides": 6, "radius": 20, **SOLID}, 600 * math.sqrt(3)),
        ("line", {"through": SLANT, "thickness": 4}, 120 + 4 * math.pi),
        ("line", {"through": [(-20, 0), (20, 0)], "thickness": 0.7}, 28 + 0.35**2 * math.pi),
        ("line", {"through": [*SLANT, (0, 0), (12, 9)]}, 30 + math.pi / 4),
        ("line", {"through": [(3, 3), (3, 3)], "thickness": 10}, 25 * math.pi),
        ("line", {"through": SLANT, "thickness": 2, "dash": [4, 6]}, 3 * (8 + math.pi)),
        ("line", {"through": SLANT, "thickness": 4, "dash": [0, 10]}, 4 * 4 * math.pi),
        ("curve", {"through": [(0, 0), (4, 3), (4, 3), (24, 18)], "thickness": 2}, 60 + math.pi),
    ],
)
def test_ink_has_its_true_area(kind, attributes, area, at):
    assert Scene().add(kind, at, **attributes).darkness().sum() == pytest.approx(area, rel=0.01)


def brute_force(figure, thickness, is_filled):
    """Each pixel's share of 16 x 16 points that lie within the stroke, or that the path winds round."""
    [(drawable, (a, b, c, d, e, f))] = figure
    y, x = (np.mgrid[: 64 * 16, : 64 * 16].astype(np.float32) + 0.5) / 16
    x0, y0, x1, y1 = (round(side * 16) for side in drawable.box((a, b, c, d, e, f)))
    window = np.s_[max(y0 - 16, 0) : y1 + 16, max(x0 - 16, 0) : x1 + 16]
    x, y = x[window] - c, y[window] - f
    points = ((e * x - b * y) + 1j * (a * y - d * x)) / (a * e - b * d)
    path = [complex(*point) for point in drawable.outline(1).paths[0]]
    near, turned = np.zeros(points.shape, bool), np.zeros(points.shape)
    for start, end in itertools.pairwise(path):
        along = ((points - start) / (end - start)).real.clip(0, 1)
        near |= abs(points - start - along * (end - start)) < thickness / 2
        turned += np.angle((points - end) / (points - start)) if is_filled else 0
    inked = np.zeros((64 * 16, 64 * 16))
    inked[window] = near | (abs(turned) > 3)
    return inked.reshape(64, 16, 64, 16).mean(axis=(1, 3))


@pytest.mark.parametrize("seed", range(12))
def test_each_pixel_is_covered_as_a_brute_force_count_says(seed):
    rng = random.Random(seed)
    kind, attributes = next(
        s for s in iter(lambda: random_shape(rng), None) if s[0] not in ("circle", "curve")
    )
    thickness = rng.choice([0.6, 1, 3, 7])
    is_filled = attributes.get("closed", True) and rng.random() < 0.5
    scene = Scene().add(kind, thickness=thickness, color="black" if is_filled else None, **attributes)
    assert abs(scene.darkness() - brute_force(scene.last, thickness, is_filled)).max() < 0.08


@pytest.mark.parametrize("seed", range(30))
def test_the_box_is_that_of_the_ink(seed):
    rng = random.Random(seed)
    kind, attributes = random_shape(rng)
    attributes |= {"thickness": 3, "dash": rng.choice([None, [3, 9]]), "at": (128, 128)}
    attributes["scale"] = tuple(3 * factor for factor in attributes["scale"])
    scene = Scene(256, 256).add(kind, **attributes)
    box = scene.box
    scene.tree["nodes"][-1]["bbox"] = [0, 0, 256, 256]  # so that nothing is cut off
    rows, columns = np.nonzero(scene.darkness())
    assert (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1) == pytest.approx(box, abs=1.05)


def test_points_are_those_of_the_path():
    [(triangle, _)] = placed("polygon", sides=3, radius=10, thickness=8)
    assert triangle.points["top"] == (0, -10)
    assert triangle.points["center"] == pytest.approx((0, -2.5))
    [(line, affine)] = placed("line", through=[(1, 2), (9, 0), (5, 6)], thickness=2)
    assert [line.points[name] for name in ("origin", "first", "last", "right")] == [
        (0, 0),
        (1, 2),
        (5, 6),
        (9, 3),
    ]
    assert line.box(affine) == (0, -1, 10, 7)


def test_a_curve_is_the_centripetal_spline_of_barry_and_goldman():
    through = np.array([(0, 0), (50, 5), (55, 15), (10, 40)], float)
    times = np.cumsum([0, *np.linalg.norm(np.diff(through, axis=0), axis=1) ** 0.5])
    level, t = list(through), (times[1] + times[2]) / 2
    for pairs in ([(0, 1), (1, 2), (2, 3)], [(0, 2), (1, 3)], [(1, 2)]):
        level = [
            ((times[j] - t) * level[k] + (t - times[i]) * level[k + 1]) / (times[j] - times[i])
            for k, (i, j) in enumerate(pairs)
        ]
    for closed in (False, True):
        [(curve, _)] = placed("curve", through=through.tolist(), closed=closed)
        for point in (*through, level[0]):
            assert np.linalg.norm(curve.outline(1).paths[0] - point, axis=1).min() < 1e-9


def test_fill_and_stroke_are_one_mask_and_keep_their_colours():
    scene = Scene().add("rect", (32, 32), size=(20, 20), color="red", outline="#0000ff80", thickness=4)
    assert scene.pixels()[32, [19, 20, 22, 24]].tolist() == [
        [255] * 3,
        [127, 127, 255],
        [127, 0, 128],
        [255, 0, 0],
    ]
    assert scene.painting().mask[32].tolist() == [0] * 20 + [1] * 24 + [0] * 20


def test_a_faint_stroke_is_no_darker_where_it_crosses_itself():
    through = [(10, 10), (50, 50), (50, 10), (10, 50)]
    assert Scene().add("line", through=through, thickness=6, color="#00000040").pixels().min() == 255 - 64


def test_what_paints_nothing_has_no_box():
    assert Scene().add("circle", radius=5, thickness=0).box is None


def test_a_stored_tree_paints_the_same_and_stays_sharp_when_enlarged():
    scene = (
        Scene()
        .add("curve", through=[(9, 9), (50, 20), (20, 50)], dash=[5, 3])
        .add("circle", (32, 32), radius=9, **SOLID)
    )
    fresh = Assets({})
    fresh.artworks = {kind: fresh.kind(kind) for kind in ("curve", "circle")}
    assert np.array_equal(paint(json.loads(json.dumps(scene.tree)), fresh).image, scene.pixels())
    row = np.asarray(paint(resized(scene.tree, 1024), fresh).image)[512, 300:512, 0]
    assert np.count_nonzero((row > 0) & (row < 255)) <= 1


def test_visible_counts_what_is_hidden_and_what_is_off_the_canvas():
    scene = Scene().add("rect", (0, 10), size=(20, 10), **SOLID)
    nape = scene.add_nape()
    scene.add("rect", (30, 30), size=(20, 20), parent=nape, **SOLID).add(
        "rect", (40, 30), size=(20, 20), parent=nape, **SOLID
    )
    scene.add("rect", (50, 30), size=(12, 40), **SOLID).add(
        "rect", (32, 32), size=(64, 64), color="#00000020", thickness=0
    )
    share = visible_shares(scene.tree, scene.assets)
    assert [share(number) for number in range(1, 6)] == [0.5, 0.8, 0.5, 0.7, 1]
    assert {type(visible) for visible in scene.painting().visible.values()} == {float}  # numpy's is no JSON
    assert all(share(number) == visible for number, visible in scene.painting().visible.items())
    assert [int(own.sum()) for _, _, own in whole_masks(scene.tree, scene.assets)] == [
        100,
        400,
        400,
        480,
        4096,
    ]


def test_a_huge_shape_is_painted_only_where_the_canvas_is():
    scene = Scene().add("rect", (500_032, 0), size=(1e6, 1e6), **SOLID)
    assert scene.darkness().sum() == 32 * 64
    assert scene.painting().visible == {1: 0}


@pytest.mark.parametrize(
    ("kind", "attributes", "attribute", "words"),
    [
        ("circle", {}, "radius", "a circle needs 'radius'"),
        ("circle", {"radius": -1}, "radius", "from 0 to 1,000,000, not -1"),
        ("circle", {"radius": math.nan}, "radius", "not nan"),
        ("circle", {"radius": [[[1]]]}, "radius", "must be a number"),
        ("circle", {"radius": 1, "outline": "blak"}, "outline", "must be a colour"),
        ("circle", {"radius": 1, "dash": [1]}, "dash", r"\[on, off\]"),
        ("circle", {"radius": 1, "dash": [0, 0]}, "dash", "not both 0"),
        ("circle", {"radius": 99, "dash": [0.001, 0.001]}, "dash", "the limit is 10,000"),
        ("rect", {"size": 4}, "size", r"\(width, height\)"),
        ("polygon", {"sides": 2, "radius": 1}, "sides", "from 3 to 1,000"),
        ("polygon", {"sides": 3.5, "radius": 1}, "sides", "a whole number"),
        ("polygon", {"sides": 3}, "radius", "has no 'radius'"),
        ("polygon", {"sides": 3, "through": SLANT}, "sides", "not 'sides' with 'through'"),
        ("polygon", {"through": SLANT}, "through", "at least 3 points, and 'through' has 2"),
        ("line", {"through": []}, "through", "at least 2 points"),
        ("line", {"through": [(0, 0), (1e9, 0)]}, "through", "within 1,000,000"),
        ("curve", {"through": SLANT * 5001}, "through", "the limit is 10,000"),
        ("text", {"text": "a", "size": 0}, "size", "above 0"),
        ("text", {"text": "a" * 1001}, "text", "the limit is 1,000"),
        ("text", {"text": "中"}, "text", r"no character '中' \(U\+4E2D\)"),
        ("text", {"text": "a", "font": "a.ttf"}, "font", "no font file 'a.ttf'"),
    ],
)
def test_a_bad_value_is_refused_with_its_attribute(kind, attributes, attribute, words):
    with pytest.raises(DrawableError, match=words) as refusal:
        placed(kind, **attributes)
    assert refusal.value.attribute == attribute


def test_one_value_can_be_checked_alone():
    check_attribute("polygon", "sides", 3.0)
    with pytest.raises(DrawableError, match="'thickness' must be"):
        check_attribute("line", "thickness", -2)
