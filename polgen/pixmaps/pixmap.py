"""A decoded picture and the shape of its ink."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from polgen.colors import RGB
from polgen.geometry import Box, Point

Pixels = NDArray[np.uint8]

_STRIP_ROWS = 128


@dataclass(frozen=True, eq=False)
class Pixmap:
    """Ink is every pixel whose alpha is above 0. Pixel (u, v) covers u..u+1 and v..v+1."""

    rgba: Pixels = field(repr=False)  # height x width x 4, straight alpha
    is_stencil: bool = False  # a one-bit bitmap: its ink is stored as white, to take a colour
    transparent: RGB | None = None  # the colour that was made see-through
    is_lossy: bool = False  # whether its file's format alters colours

    def __post_init__(self) -> None:
        self.rgba.flags.writeable = False

    @cached_property
    def peak_alpha(self) -> int:
        return int(self.rgba[..., 3].max())

    @cached_property
    def is_veil(self) -> bool:
        """Whether it is nowhere half opaque, so that what lies under it is still what is seen."""
        return self.peak_alpha < 128

    @cached_property
    def solid_area(self) -> int:
        """The pixels that are more than half as opaque as the most opaque."""
        return int(np.count_nonzero(self.rgba[..., 3] > self.peak_alpha // 2))

    @cached_property
    def width(self) -> int:
        return int(self.rgba.shape[1])

    @cached_property
    def height(self) -> int:
        return int(self.rgba.shape[0])

    @cached_property
    def ink_box(self) -> Box | None:
        if not self.outline:
            return None
        us, vs = zip(*self.outline, strict=True)
        return (min(us), min(vs), max(us), max(vs))

    @cached_property
    def outline(self) -> tuple[Point, ...]:
        """The corners of the ink's convex hull, clockwise as seen, from the top of its left side."""
        corners = sorted(set(self._row_corners()))
        hull = _half_hull(corners)[:-1] + _half_hull(reversed(corners))[:-1]
        return tuple((float(u), float(v)) for u, v in hull)

    def _row_corners(self) -> Iterator[tuple[int, int]]:
        """Only the first and last ink of a row can lie on the hull."""
        for rows in strips(self.height):
            ink = self.rgba[rows, :, 3] > 0
            inked = np.flatnonzero(ink.any(axis=1))
            lefts = ink.argmax(axis=1)[inked]
            rights = self.width - ink[:, ::-1].argmax(axis=1)[inked]
            for v, left, right in np.column_stack([inked + rows.start, lefts, rights]).tolist():
                yield from ((left, v), (left, v + 1), (right, v), (right, v + 1))


def _half_hull(corners: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    chain: list[tuple[int, int]] = []
    for u, v in corners:
        while len(chain) > 1:
            (u0, v0), (u1, v1) = chain[-2:]
            if (u1 - u0) * (v - v0) > (v1 - v0) * (u - u0):
                break
            chain.pop()
        chain.append((u, v))
    return chain


def strips(height: int) -> Iterator[slice]:
    """Bands of rows. Work done a band at a time needs no second copy of a large picture."""
    return (slice(top, min(top + _STRIP_ROWS, height)) for top in range(0, height, _STRIP_ROWS))


def blank(width: int, height: int) -> Pixels:
    return np.zeros((height, width, 4), np.uint8)


def stencil(ink: Pixels) -> Pixmap:
    """The pixmap of a height x width array of ones and noughts."""
    return Pixmap(np.repeat(ink[..., None] * np.uint8(255), 4, axis=2), is_stencil=True)
