"""polgen's own font, whose glyphs are the strokes in `stroke_font.txt`."""

from __future__ import annotations

import re
from functools import cache
from importlib.resources import files

import numpy as np

from polgen.drawables.paths import NO_PATH, cubic, joined
from polgen.drawables.text import Glyph
from polgen.raster.filler import Path

_CAPITAL = 20  # from the middle of a capital's lowest stroke to the middle of its highest
_THICKNESS = 2.7
_BEARING = 3.4  # from the middle of a glyph's outermost stroke to its edge
_SPACE = 10
_HEIGHT = _CAPITAL + _THICKNESS
_ROUNDNESS = 0.58  # how far a bend is drawn towards its corner; 0.552 would give an ellipse


class StrokeFont:
    name = "polgen's own font"
    thickness = _THICKNESS / _HEIGHT

    def glyph(self, character: str, steps: int) -> Glyph | None:
        return _glyph(character, steps) if " " <= character <= "~" else None


STROKE_FONT = StrokeFont()


@cache
def _glyph(character: str, steps: int) -> Glyph:
    if character == " ":
        return Glyph(NO_PATH, _SPACE / _HEIGHT)
    path = joined(_stroke(stroke, steps) for stroke in _designs()[character].split(";"))
    left, right = np.nanmin(path[:, 0]), np.nanmax(path[:, 0])
    path = (path - (left - _BEARING, _CAPITAL / 2)) / (_HEIGHT, -_HEIGHT)
    return Glyph(path, float(right - left + 2 * _BEARING) / _HEIGHT)


def _stroke(design: str, steps: int) -> Path:
    pieces: list[Path] = []
    corner = None
    for bracket, x, y in re.findall(r"(\(?)([-.\d]+),([-.\d]+)", design):
        point = np.array([[float(x), float(y)]])
        if bracket:
            corner = point
        elif corner is None:
            pieces.append(point)
        else:
            start = pieces[-1][-1:]
            first, second = start + (corner - start) * _ROUNDNESS, point + (corner - point) * _ROUNDNESS
            pieces.append(cubic(start, first, second, point, steps))
            corner = None
    return np.concatenate(pieces)


@cache
def _designs() -> dict[str, str]:
    lines = files("polgen.drawables").joinpath("stroke_font.txt").read_text("ascii").splitlines()
    return {line[0]: line[2:] for line in lines if line[:1].strip()}
