import numpy as np
from scipy.spatial import KDTree
from shapely import LinearRing, Polygon

from tests.tasks.lettered import lettered_panels, only
from tests.tasks.shapes import of_kind


def _contours(shapes):
    """Each as complex numbers, about its centre of area."""
    panels = lettered_panels(shapes, of_kind(shapes, "rect"))
    paths = {name: only(held).path[:-1] for name, held in panels.items()}
    return {name: (path - Polygon(path).centroid.coords[0]) @ (1, 1j) for name, path in paths.items()}


def _plane(points):
    return np.stack([points.real, points.imag], axis=-1)


def _misfit(contour, first):
    """How far the worst point lies from the other outline, at the best turn."""
    turns = np.exp(1j * np.radians(np.arange(360)))[:, None]
    there = KDTree(_plane(first)).query(_plane(contour[::6] * turns))[0].max(axis=1)
    back = KDTree(_plane(contour)).query(_plane(first[::6] / turns))[0].max(axis=1)
    return np.maximum(there, back).min()


def solve(shapes, question):
    contours = _contours(shapes)
    assert all(LinearRing(_plane(contour)).is_simple for contour in contours.values())
    first = contours.pop(None)
    misfits = {name: _misfit(contour, first) for name, contour in contours.items()}
    assert all(misfit < 1.5 or misfit > 8 for misfit in misfits.values()), misfits
    return only(name for name, misfit in misfits.items() if misfit < 1.5)


def clues(shapes, question):
    contours = _contours(shapes)
    del contours[None]
    areas = {name: Polygon(_plane(contour)).area for name, contour in contours.items()}
    reaches = {name: np.sort(abs(contour)) for name, contour in contours.items()}
    usual = np.mean(list(reaches.values()), axis=0)
    return {
        "largest": max(areas, key=areas.get),
        "most typical": min(reaches, key=lambda name: abs(reaches[name] - usual).sum()),
    }
