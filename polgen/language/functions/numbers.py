"""The functions of numbers, and those that make colours."""

from __future__ import annotations

import colorsys
import math

from polgen.colors import hex_color
from polgen.language.functions.function import Function
from polgen.language.limits import WHOLE_LIMIT
from polgen.language.runtime import Undefined
from polgen.language.types import ANY_NUMBER, NOT_NEGATIVE, NUMBER, TEXT, between


def finite(number: float) -> float:
    """A result too large to be kept as a whole number becomes a double."""
    if -WHOLE_LIMIT < number < WHOLE_LIMIT:
        return number
    if not math.isfinite(number):
        raise Undefined("overflow", "is too large to be a number")
    return float(number)


def sine(degrees: float) -> float:
    return round(math.sin(math.radians(degrees % 360)), 9) + 0.0


def cosine(degrees: float) -> float:
    return round(math.cos(math.radians(degrees % 360)), 9) + 0.0


def _hsv(hue: float, saturation: float, value: float) -> str:
    red, green, blue = colorsys.hsv_to_rgb(hue % 360 / 360, saturation, value)
    return hex_color(red * 255, green * 255, blue * 255)


_ONE, _TWO = {"a": ANY_NUMBER}, {"a": ANY_NUMBER, "b": ANY_NUMBER}

TABLE = {
    "min": Function(_TWO, NUMBER, min, more=ANY_NUMBER),
    "max": Function(_TWO, NUMBER, max, more=ANY_NUMBER),
    "abs": Function(_ONE, NUMBER, abs),
    "round": Function(_ONE, NUMBER, lambda a: round(a) if abs(a) < WHOLE_LIMIT else a),
    "sqrt": Function({"a": NOT_NEGATIVE}, NUMBER, math.sqrt),
    "sin": Function({"degrees": ANY_NUMBER}, NUMBER, sine),
    "cos": Function({"degrees": ANY_NUMBER}, NUMBER, cosine),
    "rgb": Function(dict.fromkeys("rgb", between(0, 255)), TEXT, hex_color, 20),
    "hsv": Function({"h": ANY_NUMBER, "s": between(0, 1), "v": between(0, 1)}, TEXT, _hsv, 20),
}
