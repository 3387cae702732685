"""The eleven basic colour names, and the colours that people would, or might, call by each."""

from __future__ import annotations

from colorsys import rgb_to_hsv
from functools import lru_cache
from typing import NamedTuple

from polgen.colors import RGB


class _Zone(NamedTuple):
    hue: tuple[float, float]  # degrees; it may pass through 0
    saturation: tuple[float, float]
    value: tuple[float, float]

    def holds(self, hue: float, saturation: float, value: float) -> bool:
        return (
            (hue - self.hue[0]) % 360 <= self.hue[1] - self.hue[0]
            and self.saturation[0] <= saturation <= self.saturation[1]
            and self.value[0] <= value <= self.value[1]
        )


_ANY = (0, 360)

# For each name: first the colours that have no other, then those that someone might give it to.
_ZONES = {
    "red": [_Zone((-10, 7), (0.75, 1), (0.7, 1)), _Zone((-35, 23), (0.35, 1), (0.25, 1))],
    "orange": [_Zone((24, 39.5), (0.75, 1), (0.9, 1)), _Zone((8, 49), (0.3, 1), (0.65, 1))],
    "yellow": [_Zone((50, 64), (0.55, 1), (0.9, 1)), _Zone((40, 80), (0.15, 1), (0.55, 1))],
    "green": [
        _Zone((90, 150), (0.45, 1), (0.35, 1)),
        _Zone((65, 190), (0.1, 1), (0.15, 1)),
        _Zone((50, 65), (0.1, 1), (0.15, 0.8)),
    ],
    "blue": [_Zone((195, 245), (0.4, 1), (0.45, 1)), _Zone((165, 265), (0.1, 1), (0.15, 1))],
    "purple": [_Zone((278, 300), (0.5, 1), (0.4, 0.85)), _Zone((246, 324), (0.1, 1), (0.15, 1))],
    "pink": [
        _Zone((325, 355), (0.2, 0.34), (0.95, 1)),
        _Zone((301, 349), (0.08, 1), (0.6, 1)),
        _Zone((-15, 20), (0.08, 0.7), (0.7, 1)),
        _Zone((285, 301), (0.08, 1), (0.86, 1)),
    ],
    "brown": [_Zone((24, 36), (0.55, 1), (0.35, 0.62)), _Zone((8, 65), (0.15, 1), (0.15, 0.88))],
    "black": [_Zone(_ANY, (0, 1), (0, 0.14)), _Zone(_ANY, (0, 1), (0, 0.34))],
    "gray": [_Zone(_ANY, (0, 0.08), (0.35, 0.77)), _Zone(_ANY, (0, 0.3), (0.15, 0.94))],
    "white": [_Zone(_ANY, (0, 0.04), (0.95, 1)), _Zone(_ANY, (0, 0.19), (0.78, 1))],
}

COLORS = tuple(_ZONES)
# Outlines, eyes and shading have the others, so "the white thing" could be almost anything.
VIVID_COLORS = ("red", "orange", "yellow", "green", "blue", "purple", "pink")


class Shade(NamedTuple):
    name: str | None  # where people would agree on one
    near: frozenset[str]  # every name that someone might use
    color: RGB | None = None


UNKNOWN = Shade(None, frozenset(COLORS))


@lru_cache(maxsize=4096)
def shade_of(color: RGB) -> Shade:
    hue, saturation, value = rgb_to_hsv(*(level / 255 for level in color))
    point = (hue * 360, saturation, value)
    for name, zones in _ZONES.items():
        if zones[0].holds(*point):
            return Shade(name, frozenset([name]), color)
    near = frozenset(name for name, zones in _ZONES.items() if any(zone.holds(*point) for zone in zones))
    return Shade(None, near) if near else UNKNOWN
