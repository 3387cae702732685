"""Colours as X11 writes them. Its gray, green, maroon and purple are not CSS's."""

from __future__ import annotations

import re
from functools import cache
from importlib.resources import files

from polgen.colors import parse_color

RGBA = tuple[int, ...]

# How many channels a hex code has, by its length. Those with alpha are ImageMagick's.
_CHANNELS = {3: 3, 6: 3, 9: 3, 12: 3, 8: 4, 16: 4}
_CHANNEL = "([0-9a-f]{1,4})"


def parse_x11_color(text: str) -> RGBA | None:
    """Reads a name, "None", a hex code or "rgb:r/g/b", whatever its letter case and spaces."""
    text = text.lower().replace(" ", "").replace("grey", "gray")
    if text in ("none", "transparent", "#transparent"):
        return (0, 0, 0, 0)
    text = _named_codes().get(text, text)
    if re.fullmatch("#[0-9a-f]+", text) and len(text) - 1 in _CHANNELS:
        step = (len(text) - 1) // _CHANNELS[len(text) - 1]
        return (*(_level(text[start : start + step]) for start in range(1, len(text), step)), 255)[:4]
    if match := re.fullmatch(f"rgb:{_CHANNEL}/{_CHANNEL}/{_CHANNEL}", text):
        return (*map(_level, match.groups()), 255)
    # Newer X servers also know the names that only CSS had, such as teal.
    color = parse_color(text)
    return (*color, 255) if color else None


def _level(digits: str) -> int:
    """The leading byte. A lone digit is doubled, so that #fff is white."""
    return int((digits * 2)[:2], 16)


@cache
def _named_codes() -> dict[str, str]:
    codes: dict[str, str] = {}
    for line in files("polgen.pixmaps").joinpath("x11_colors.txt").read_text("ascii").splitlines():
        if not line.startswith("#"):
            name, *shades = line.split()
            codes |= {f"{name}{number or ''}": f"#{code}" for number, code in enumerate(shades)}
    return codes
