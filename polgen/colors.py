"""The colours that a grammar may write: CSS's names and hex codes."""

from __future__ import annotations

import re
from functools import lru_cache

RGB = tuple[int, int, int]
RGBA = tuple[int, int, int, int]

_HEX_CODE = re.compile(r"#([0-9a-f]{3}|[0-9a-f]{6}|[0-9a-f]{8})")


@lru_cache(maxsize=4096)
def parse_rgba(text: str) -> RGBA | None:
    """Reads a CSS name, "#rrggbb", "#rrggbbaa" or "#rgb", in any letter case. Anything else gives None."""
    text = text.lower()
    if code := _HEX_CODE.fullmatch(text):
        digits = code[1] if len(code[1]) > 3 else "".join(digit * 2 for digit in code[1])
        red, green, blue, alpha = bytes.fromhex(digits.ljust(8, "f"))
        return (red, green, blue, alpha)

    from PIL import ImageColor

    if text not in ImageColor.colormap:
        return None
    red, green, blue, *_ = ImageColor.getrgb(text)
    return (red, green, blue, 255)


@lru_cache(maxsize=4096)
def parse_color(text: str) -> RGB | None:
    """A colour without its alpha."""
    color = parse_rgba(text)
    return color[:3] if color else None


def over(upper: RGBA, lower: RGBA) -> RGBA:
    """The colour that one gives when it is painted on the other."""
    if upper[3] == 255 or lower[3] == 0:
        return upper
    above, below = upper[3] * 255, lower[3] * (255 - upper[3])
    total = above + below
    red, green, blue = (
        (upper[band] * above + lower[band] * below + total // 2) // total for band in range(3)
    )
    return (red, green, blue, (total + 127) // 255)


def color_names() -> list[str]:
    from PIL import ImageColor

    return sorted(ImageColor.colormap)


def hex_color(red: float, green: float, blue: float, alpha: float = 1) -> str:
    """Each level is held within 0..255 and rounded, halves to even, as the language rounds. `alpha` is 0..1."""
    code = f"#{_level(red):02x}{_level(green):02x}{_level(blue):02x}"
    return code if (opacity := _level(alpha * 255)) == 255 else f"{code}{opacity:02x}"


def _level(value: float) -> int:
    return 255 if value >= 255 else round(value) if value > 0 else 0
