"""The functions of numbers, and those that make colours."""

from __future__ import annotations

import colorsys
import math
from fractions import Fraction

from polgen.colors import hex_color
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


def sine(degrees: float) -> float:
    return round(math.sin(math.radians(degrees % 360)), 9) + 0.0


def cosine(degrees: float) -> float:
    return round(math.cos(math.radians(degrees % 360)), 9) + 0.0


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
        exact = Fraction(base) ** int(exponent)
        return finite(int(exact) if exact.denominator == 1 else float(exact))
    return float(f"{rough:.12g}")


_LEVELS = dict.fromkeys("rgb", between(0, 255))
_ONE, _TWO = {"a": ANY_NUMBER}, {"a": ANY_NUMBER, "b": ANY_NUMBER}

TABLE: Table = {
    "min": Function(_TWO, NUMBER, min, more=ANY_NUMBER),
    "max": Function(_TWO, NUMBER, max, more=ANY_NUMBER),
    "abs": Function(_ONE, NUMBER, abs),
    "round": Function(_ONE, NUMBER, lambda a: round(a) if abs(a) < WHOLE_LIMIT else a),
    "floor": Function(_ONE, NUMBER, lambda a: math.floor(a) if abs(a) < WHOLE_LIMIT else a),
    "ceil": Function(_ONE, NUMBER, lambda a: math.ceil(a) if abs(a) < WHOLE_LIMIT else a),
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
