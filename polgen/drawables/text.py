"""A terminal that is a line of text."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np

from polgen.colors import RGBA
from polgen.drawables.drawable import Drawable, DrawableError, Outline, Strokes, points_of, scale_of
from polgen.drawables.paths import bounds, joined
from polgen.drawables.shapes import CLEAR, Style
from polgen.geometry import IDENTITY, Affine, Box, mapped_box
from polgen.raster.filler import Path
from polgen.raster.sprites import PixelBox, Sprite

_MEASURED_STEPS = 16  # of the path that gives the box
_MOST_POINTS = 500_000


class Glyph(NamedTuple):
    """A capital's ink runs from y = -0.5 to 0.5, and the glyph takes the room from x = 0 to `advance`."""

    path: Path
    advance: float


class Font(Protocol):
    name: str  # for messages
    thickness: float  # of its strokes, as a share of a capital's height; 0 where its paths are filled

    def __hash__(self) -> int: ...

    def glyph(self, character: str, steps: int) -> Glyph | None:
        """With `steps` chords for each of its curves."""


class Text(Drawable):
    def __init__(self, text: str, size: float, font: Font, color: RGBA) -> None:
        self.text, self.height, self.font = text, size, font
        self.style = Style(CLEAR, color, font.thickness) if font.thickness else Style(color, CLEAR, 0)
        self._shows = color[3] > 0
        self._corners, self._path_box = _extent(font, text)
        self._ink_box = self._ink(IDENTITY)
        self.points = points_of(self._ink_box or (0.0, 0.0, 0.0, 0.0))
        self.cost = 8 + 4 * len(text)
        if self._shows and self._path_box:
            self.hull = (self._corners, size, 1.0, 0.0, font.thickness / 2)

    def box(self, affine: Affine) -> Box | None:
        return self._ink(affine) if self._shows else None

    def _ink(self, affine: Affine) -> Box | None:
        if self._path_box is None:
            return None
        a, b, c, d, e, f = affine
        size = self.height
        sized = (a * size, b * size, c, d * size, e * size, f)
        return self.style.widened(
            bounds(self._corners, sized) if b or d else mapped_box(sized, self._path_box), sized
        )

    def outline(self, scale: float) -> Outline:
        if self._ink_box is None:
            return Outline([], True)
        x0, y0, x1, y1 = self._ink_box
        return Outline([np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)])], True)

    def sprite(self, affine: Sequence[float], box: PixelBox, color: str | None) -> Sprite:
        return self.style.sprite(self.strokes(affine), box)

    def strokes(self, affine: Sequence[float]) -> Strokes:
        a, b, c, d, e, f = affine
        size = self.height
        sized = (a * size, b * size, c, d * size, e * size, f)
        scale = scale_of(sized)
        return self.style.strokes(_typeset(self.font, self.text, _steps(scale)), sized, scale)


def _steps(pixels: float) -> int:
    """For capitals of this height."""
    return 4 if pixels <= 16 else 8 if pixels <= 64 else 16 if pixels <= 256 else 32


@lru_cache(maxsize=256)
def _typeset(font: Font, text: str, steps: int) -> Path:
    """Centred on (0, 0), for capitals of height 1."""
    paths, x, points = [], 0.0, 0
    for character in text:
        glyph = font.glyph(character, steps)
        if glyph is None:
            raise DrawableError(
                f"{font.name} has no character {character!r} (U+{ord(character):04X})", "text"
            )
        points += len(glyph.path)
        if steps == _MEASURED_STEPS and points > _MOST_POINTS:
            raise DrawableError(
                f"the text is too long for glyphs as intricate as those of {font.name}", "text"
            )
        paths.append(np.add(glyph.path, (x, 0)))
        x += glyph.advance
    return np.subtract(joined(paths), (x / 2, 0))


@lru_cache(maxsize=256)
def _extent(font: Font, text: str) -> tuple[Path, Box | None]:
    path = _typeset(font, text, _MEASURED_STEPS)
    corners = path[~np.isnan(path[:, 0])]
    return corners, bounds(corners, IDENTITY) if len(corners) else None
