import random

import pytest

from polgen import geometry


@pytest.mark.full
def test_compiled_points_are_those_of_python():
    from polgen import _geometry

    assert geometry.mapped_points is _geometry.mapped_points
    rng = random.Random(0)
    for _ in range(2000):
        affine = tuple(rng.choice([0, 1, rng.uniform(-9, 9), rng.uniform(-1e9, 1e9)]) for _ in range(6))
        points = {"b": (rng.uniform(-99, 99), rng.random()), "a": (-3, 0.0000005)}
        assert repr(geometry.mapped_points(affine, points)) == repr(
            geometry.plain_mapped_points(affine, points)
        )
