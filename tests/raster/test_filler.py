"""The compiled filler against numpy's. What they paint is tested with the shapes."""

import random

import numpy as np
import pytest

from polgen.drawables.paths import regular_polygon
from polgen.raster import _filler, filler, loops

pytestmark = pytest.mark.full


def random_path(rng, is_closed):
    reach = rng.choice([3, 30, 30, 1e7])
    coordinate = rng.choice([rng.uniform, lambda *ends: rng.randint(*map(int, ends)) / 2])
    points = []
    for _ in range(rng.randrange(3)):
        piece = [(coordinate(-reach, reach), coordinate(-reach, reach)) for _ in range(rng.randint(1, 7))]
        if rng.random() < 0.3:  # upright sides, between which the compiled filler repeats a row
            (left, top), (right, bottom) = piece[0], piece[-1]
            piece = [(left, top), (left, bottom), (right, bottom), (right, top)]
        points += [*piece, *piece[:is_closed], (np.nan, np.nan)]
    return np.array(points[:-1], float).reshape(-1, 2)


def test_both_give_the_same_bytes():
    assert loops.fill is _filler.fill
    rng = random.Random(0)
    for _ in range(500):
        pen = regular_polygon(rng.choice([32, 64]))[:-1] * rng.choice([0, 0.3, 1, 9])
        affine = rng.choice(
            [(1, 0, 9, 0, 1, 9), (1, 0.001, 9.3, 0.02, -1, 9.7), [rng.uniform(-2, 2) for _ in range(6)]]
        )
        arguments = random_path(rng, True), random_path(rng, False), pen, tuple(affine), rng.randbytes(12)
        sprites = np.full((2, rng.randint(1, 30), rng.randint(1, 30), 4), 7, np.uint8)
        _filler.fill(sprites[0], *arguments)
        filler.fill(sprites[1], *arguments)
        assert np.array_equal(*sprites)


@pytest.mark.parametrize(("bands", "corners", "colors"), [(3, 4, 12), (4, 1, 12), (4, 4, 11)])
def test_the_compiled_filler_refuses_what_it_would_overrun(bands, corners, colors):
    path = np.zeros((2, 2))
    with pytest.raises(ValueError, match="the filler takes"):
        _filler.fill(
            np.zeros((2, 2, bands), np.uint8), path, path, np.zeros((corners, 2)), (1,) * 6, bytes(colors)
        )
