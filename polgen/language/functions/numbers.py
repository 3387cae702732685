"""The functions of numbers, and those that make colours."""

from __future__ import annotations

import colorsys
import math

from polgen.colors import hex_color
from polgen.geometry import ROUNDER
from polgen.language.functions.function import Function, Table
from polgen.language.limits import WHOLE_LIMIT
from polgen.language.runtime import Undefined
from polgen.language.types import ANY_NUMBER, NOT_NEGATIVE, NUMBER, TEXT, between, shown


def finite(number: float) -> float:
    """A result too large to be kept as a whole number becomes a double."""
    if -WHOLE_LIMIT < number < WHOLE_LIMIT:
        return number
    if not math.isfinite(number):
        raise Undefined("overflow", "is too large to be a number")
    return float(number)


def negative(number: float) -> float:
    return 0 - number  # never -0.0


def nearest_whole(number: float) -> float:
    return round(number) if abs(number) < WHOLE_LIMIT else number


def floor(number: float) -> float:
    return math.floor(number) if abs(number) < WHOLE_LIMIT else number


def ceiling(number: float) -> float:
    return math.ceil(number) if abs(number) < WHOLE_LIMIT else number


def nine_decimals(number: float) -> float:
    """`round(number, 9) + 0.0` for a number below 100, which is slow and is needed only near a tie."""
    scaled = number * 1e9
    whole = scaled + ROUNDER - ROUNDER
    return whole / 1e9 if -0.499 < scaled - whole < 0.499 else round(number, 9) + 0.0


def sine(degrees: float) -> float:
    return nine_decimals(math.sin(math.radians(degrees % 360)))


def cosine(degrees: float) -> float:
    return nine_decimals(math.cos(math.radians(degrees % 360)))


def _hsv(hue: float, saturation: float, value: float) -> str:
    red, green, blue = colorsys.hsv_to_rgb(hue % 360 / 360, saturation, value)
    return hex_color(red * 255, green * 255, blue * 255)


def _power(base: float, exponent: float) -> float:
    if exponent != int(exponent) and base < 0:
        raise Undefined(
            "range", f"has no value: {shown(base)} is negative, and {shown(exponent)} is not whole"
        )
    try:
        rough = math.pow(base, exponent) if base or exponent >= 0 else 1 / base
    except OverflowError:
        rough = math.inf
    finite(rough)
    # Maths libraries differ in the last digit, so a power is either exact or cut to twelve digits.
    if exponent == int(exponent) and abs(exponent) <= 64:
        top, bottom = (term ** abs(int(exponent)) for term in base.as_integer_ratio())
        top, bottom = (bottom, top) if exponent < 0 else (top, bottom)
        return finite(top / bottom if top % bottom else top // bottom)
    return float(f"{rough:.12g}")


_LEVELS = dict.fromkeys("rgb", between(0, 255))
_ONE, _TWO = {"a": ANY_NUMBER}, {"a": ANY_NUMBER, "b": ANY_NUMBER}

TABLE: Table = {
    "min": Function(_TWO, NUMBER, min, more=ANY_NUMBER),
    "max": Function(_TWO, NUMBER, max, more=ANY_NUMBER),
    "abs": Function(_ONE, NUMBER, abs),
    "round": Function(_ONE, NUMBER, nearest_whole),
    "floor": Function(_ONE, NUMBER, floor),
    "ceil": Function(_ONE, NUMBER, ceiling),
    "pow": Function(_TWO, NUMBER, _power, 60),
    "sqrt": Function({"a": NOT_NEGATIVE}, NUMBER, math.sqrt),
    "sin": Function({"degrees": ANY_NUMBER}, NUMBER, sine),
    "cos": Function({"degrees": ANY_NUMBER}, NUMBER, cosine),
    "rgb": [
        Function(_LEVELS, TEXT, hex_color, 20),
        Function(_LEVELS | {"a": between(0, 1)}, TEXT, hex_color, 20),
    ],
    "hsv": Function({"h": ANY_NUMBER, "s": between(0, 1), "v": between(0, 1)}, TEXT, _hsv, 20),
}
