import numpy as np
import pytest
from scipy.spatial import ConvexHull

from polgen.pixmaps import Pixmap


def inked(alpha):
    return Pixmap(np.repeat(np.array(alpha, np.uint8)[..., None], 4, axis=2))


def test_the_faintest_pixel_is_ink():
    pixmap = inked([[0, 0, 0], [0, 0, 1]])
    assert (pixmap.width, pixmap.height, pixmap.ink_box) == (3, 2, (2, 1, 3, 2))
    assert pixmap.outline == ((2, 1), (3, 1), (3, 2), (2, 2))


def test_no_ink_has_no_shape():
    pixmap = inked([[0, 0]])
    assert (pixmap.ink_box, pixmap.outline) == (None, ())


def test_a_diagonal_has_no_collinear_corners():
    assert inked(np.eye(5)).outline == ((0, 0), (1, 0), (5, 4), (5, 5), (4, 5), (0, 1))


@pytest.mark.parametrize("seed", range(10))
def test_the_outline_agrees_with_qhull(seed):
    alpha = np.random.default_rng(seed).random((300, 40)) < 0.002 * (seed + 1)
    corners = np.array([(u + i, v + j) for v, u in np.argwhere(alpha) for i in (0, 1) for j in (0, 1)])
    pixmap = inked(alpha)
    assert sorted(pixmap.outline) == sorted(map(tuple, corners[ConvexHull(corners).vertices].tolist()))
    assert pixmap.ink_box == (*corners.min(axis=0), *corners.max(axis=0))


def test_a_pixmap_cannot_change_and_is_hashed_by_identity():
    pixmap = inked([[1]])
    with pytest.raises(ValueError, match="read-only"):
        pixmap.rgba[0, 0, 0] = 2
    with pytest.raises(AttributeError):
        pixmap.is_stencil = True
    assert len({pixmap, pixmap, inked([[1]])}) == 2
