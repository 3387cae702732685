"""The colours that a grammar may write: CSS's names and hex codes."""

from __future__ import annotations

import re
from functools import lru_cache

RGB = tuple[int, int, int]

_HEX_CODE = re.compile(r"#([0-9a-f]{3}|[0-9a-f]{6})")


@lru_cache(maxsize=4096)
def parse_color(text: str) -> RGB | None:
    """Reads a CSS name, "#rrggbb" or "#rgb", in any letter case. Anything else gives None."""
    text = text.lower()
    if code := _HEX_CODE.fullmatch(text):
        digits = code[1] if len(code[1]) == 6 else "".join(digit * 2 for digit in code[1])
        red, green, blue = bytes.fromhex(digits)
        return (red, green, blue)

    from PIL import ImageColor

    if text not in ImageColor.colormap:
        return None
    red, green, blue, *_ = ImageColor.getrgb(text)
    return (red, green, blue)


def color_names() -> list[str]:
    from PIL import ImageColor

    return sorted(ImageColor.colormap)


def hex_color(red: float, green: float, blue: float) -> str:
    """Each level is held within 0..255 and rounded, halves to even, as the language rounds."""
    return f"#{_level(red):02x}{_level(green):02x}{_level(blue):02x}"


def _level(value: float) -> int:
    return 255 if value >= 255 else round(value) if value > 0 else 0
