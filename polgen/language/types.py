"""The types of values, and the constraints that some places put on them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Flag, auto
from functools import lru_cache
from typing import Any, NamedTuple

from polgen.colors import color_names, parse_color
from polgen.errors import Diagnostic, Span, did_you_mean
from polgen.language.limits import MAX_COORDINATE


class Kind(Flag):
    NODE = auto()
    NUMBER = auto()
    TEXT = auto()
    BOOLEAN = auto()
    NONE = auto()  # the colour of what has none


@dataclass(frozen=True)
class Type:
    """The kinds that a value may have: `choice(1, "a")` has two."""

    kinds: Kind
    symbols: frozenset[str] = frozenset()  # that a node may be of
    is_known: bool = True

    def __bool__(self) -> bool:
        return self.is_known

    def __or__(self, other: Type) -> Type:
        return Type(self.kinds | other.kinds, self.symbols | other.symbols) if self and other else UNKNOWN

    def __and__(self, other: Type) -> Type:
        return Type(self.kinds & other.kinds, self.symbols if Kind.NODE in other.kinds else frozenset())

    def __le__(self, other: Type) -> bool:
        return self.kinds in other.kinds

    def overlaps(self, other: Type) -> bool:
        return bool(self.kinds & other.kinds)

    def __str__(self) -> str:
        if self == STORABLE:
            return "a number, text, true or false"
        return " or ".join(_WORDS[kind] for kind in self.kinds & ~Kind.NONE or self.kinds)


NODE, NUMBER, TEXT, BOOLEAN, NONE = map(Type, Kind)
STORABLE = NUMBER | TEXT | BOOLEAN | NONE
# After an error. It fits everywhere, so that one fault gives one message.
UNKNOWN = Type(Kind(0), is_known=False)

_WORDS = dict(zip(Kind, ("a node", "a number", "text", "true or false", "no colour"), strict=True))
_TYPES = {int: NUMBER, float: NUMBER, str: TEXT, bool: BOOLEAN, type(None): NONE}


def node_type(symbol: str) -> Type:
    return Type(Kind.NODE, frozenset({symbol}))


def type_of(value: Any) -> Type:
    return _TYPES.get(type(value)) or node_type(value.symbol.name)


def shown(value: Any) -> str:
    """A value as a grammar would write it."""
    match value:
        case bool():
            return "true" if value else "false"
        case int():
            return str(value)
        case float():
            return f"{value:.6g}"
        case str():
            return f'"{value}"'
    return "none" if value is None else f"the node '{value.name}'"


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


ANY_VALUE = Constraint(STORABLE)
ANY_NUMBER = Constraint(NUMBER)
TRUTH = Constraint(BOOLEAN)
COLOR = Constraint(TEXT | NONE, "a colour", _is_color)
POSITIVE = Constraint(NUMBER, "above 0", lambda value: value > 0, is_interval=True)
NOT_NEGATIVE = Constraint(NUMBER, "0 or more", lambda value: value >= 0, is_interval=True)
WHOLE = Constraint(NUMBER, "a whole number", lambda value: value == int(value))
COORDINATE = Constraint(
    NUMBER, "within a billion pixels of 0", lambda value: abs(value) <= MAX_COORDINATE, is_interval=True
)

BUILT_IN_CONSTRAINTS = {
    "color": COLOR,
    "scale": POSITIVE,
    "scale_x": POSITIVE,
    "scale_y": POSITIVE,
    "flip": TRUTH,
    "rotate": ANY_NUMBER,
    "z": ANY_NUMBER,
}
