"""Types, and the ranges that some places ask for. A type is the set of kinds that a value may have."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from polgen.colors import color_names, parse_color
from polgen.errors import Diagnostic, Span, did_you_mean
from polgen.language.limits import MAX_COORDINATE
from polgen.language.runtime import DerivationNode, shown

Type = frozenset[str]

NUMBER: Type = frozenset({"a number"})
TEXT: Type = frozenset({"text"})
BOOLEAN: Type = frozenset({"true or false"})
NONE: Type = frozenset({"no colour"})
PLAIN: Type = NUMBER | TEXT | BOOLEAN | NONE
UNKNOWN: Type = frozenset()  # after an error: fits everywhere, so that one fault gives one message

_KINDS = {int: NUMBER, float: NUMBER, str: TEXT, bool: BOOLEAN, type(None): NONE}


def node_type(symbol: str) -> Type:
    return frozenset({"@" + symbol})


def symbols_of(kinds: Type) -> list[str]:
    return sorted(kind[1:] for kind in kinds if kind.startswith("@"))


def type_of(value: object) -> Type:
    return node_type(value.symbol.name) if isinstance(value, DerivationNode) else _KINDS[type(value)]


def described(kinds: Type) -> str:
    if kinds == PLAIN:
        return "a number, text, true or false"
    words = sorted("a node" if kind.startswith("@") else kind for kind in kinds - NONE or kinds)
    return " or ".join(dict.fromkeys(words))


class Constraint(NamedTuple):
    """What a place takes: a type, and perhaps only some of its values."""

    type: Type
    wording: str = ""
    holds: Callable[[Any], object] | None = None
    is_interval: bool = False

    def complaint(self, subject: str, value: Any, span: Span) -> Diagnostic:
        if self is COLOR:
            hint = did_you_mean(value, color_names()) or 'a colour is a CSS name or "#rrggbb"'
            return Diagnostic("unknown-color", f"'{value}' is not a colour", span, hint)
        return Diagnostic("range", f"{subject} must be {self.wording}, but it is {shown(value)}", span)


def between(low: float, high: float) -> Constraint:
    return Constraint(NUMBER, f"from {low} to {high}", lambda value: low <= value <= high, is_interval=True)


@lru_cache(maxsize=1024)
def _is_color(value: str | None) -> bool:
    return value is None or parse_color(value) is not None


ANY_VALUE = Constraint(PLAIN)
ANY_NUMBER = Constraint(NUMBER)
TRUTH = Constraint(BOOLEAN)
COLOR = Constraint(TEXT | NONE, "a colour", _is_color)
POSITIVE = Constraint(NUMBER, "above 0", lambda value: value > 0, is_interval=True)
NOT_NEGATIVE = Constraint(NUMBER, "0 or more", lambda value: value >= 0, is_interval=True)
WHOLE = Constraint(NUMBER, "a whole number", lambda value: value == int(value))
COORDINATE = Constraint(
    NUMBER, "within a billion pixels of 0", lambda value: abs(value) <= MAX_COORDINATE, is_interval=True
)

BUILT_IN_RANGES = {
    "color": COLOR,
    "scale": POSITIVE,
    "scale_x": POSITIVE,
    "scale_y": POSITIVE,
    "flip": TRUTH,
    "rotate": ANY_NUMBER,
    "z": ANY_NUMBER,
}


def range_of_attribute(name: str, types: dict[str, Type]) -> Constraint:
    """A declared attribute keeps the type of its default."""
    return BUILT_IN_RANGES.get(name) or Constraint(types[name])
