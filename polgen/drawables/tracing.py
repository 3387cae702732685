"""The outline of a set of pixels."""

from __future__ import annotations

import numpy as np
import shapely
from numpy.typing import NDArray

from polgen.raster.filler import Path

_MOST_RUNS = 50_000  # a picture with more is traced at a lower resolution


def traced(inked: NDArray[np.bool_]) -> list[Path]:
    """Rings through the middles of the pixels' edges along a slope, and along their edges elsewhere.

    A staircase would cross a slanted line many times where the eye sees one crossing.
    Holes run the other way round.
    """
    step = 1
    while (
        np.count_nonzero(changes := np.diff(inked[::step, ::step], prepend=False, append=False))
        > 2 * _MOST_RUNS
    ):
        step *= 2
    rows, columns = np.nonzero(changes)
    runs = shapely.box(columns[::2], rows[::2], columns[1::2], rows[::2] + 1)
    region = shapely.orient_polygons(shapely.simplify(shapely.union_all(runs), 0))
    rings = shapely.get_rings(shapely.get_parts(region))
    return [_without_steps(shapely.get_coordinates(ring)) * step for ring in rings]


def _without_steps(ring: Path) -> Path:
    """Each edge of one pixel that is a step of a staircase shrinks to its middle."""
    starts, edges = ring[:-1], np.diff(ring, axis=0)
    onward = (np.roll(edges, 1, axis=0) * np.roll(edges, -1, axis=0)).sum(axis=1) > 0
    is_step = onward & (abs(edges).sum(axis=1) == 1)
    points = np.where(is_step[:, None], starts + edges / 2, starts)[is_step | ~np.roll(is_step, 1)]
    return np.concatenate([points, points[:1]])
