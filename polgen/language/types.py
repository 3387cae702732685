"""The types of values, and the constraints that some places put on them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Flag, auto
from functools import lru_cache, reduce
from operator import or_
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
    POINT = auto()
    LIST = auto()


@dataclass(frozen=True)
class Type:
    """The kinds that a value may have: `choice(1, "a")` has two."""

    kinds: Kind
    symbols: frozenset[str] = frozenset()  # that a node may be of
    items: Type | None = None  # of a list; None where any list will do
    is_known: bool = True

    def __bool__(self) -> bool:
        return self.is_known

    def __or__(self, other: Type) -> Type:
        if not (self and other):
            return UNKNOWN
        items = self.items | other.items if self.items and other.items else self.items or other.items
        return Type(self.kinds | other.kinds, self.symbols | other.symbols, items)

    def __and__(self, other: Type) -> Type:
        symbols = self.symbols if Kind.NODE in other.kinds else frozenset()
        items = self.items & other.items if self.items and other.items else self.items
        return Type(self.kinds & other.kinds, symbols, items)

    def __le__(self, other: Type) -> bool:
        return self.kinds in other.kinds and (not (self.items and other.items) or self.items <= other.items)

    def overlaps(self, other: Type) -> bool:
        shared = self.kinds & other.kinds
        if shared == Kind.LIST and self.items and other.items:
            return self.items.overlaps(other.items)
        return bool(shared) or NOTHING in (self, other)

    @property
    def innermost(self) -> Type:
        """The type of what is at the bottom of a list of lists."""
        return self.items.innermost if self.items else self

    @property
    def is_mixed(self) -> bool:
        return len(self.kinds & ~Kind.NONE) > 1 or bool(self.items and self.items.is_mixed)

    def __str__(self) -> str:
        if self == STORABLE:
            return "a number, text, true, false, a point or a list"
        return self._words(plural=False)

    def _words(self, plural: bool) -> str:
        of = f" of {self.items._words(plural=True)}" if self.items and self.items.kinds else ""
        kinds = self.kinds & ~Kind.NONE or self.kinds
        return " or ".join(_WORDS[kind][plural] + of * (kind == Kind.LIST) for kind in kinds) or "nothing"


NODE, NUMBER, TEXT, BOOLEAN, NONE, POINT, LIST = map(Type, Kind)
STORABLE = NUMBER | TEXT | BOOLEAN | NONE | POINT | LIST
NOTHING = Type(Kind(0))  # of the items of `[]`
# After an error. It fits everywhere, so that one fault gives one message.
UNKNOWN = Type(Kind(0), is_known=False)

_WORDS = {
    Kind.NODE: ("a node", "nodes"),
    Kind.NUMBER: ("a number", "numbers"),
    Kind.TEXT: ("text", "texts"),
    Kind.BOOLEAN: ("true or false", "booleans"),
    Kind.NONE: ("no colour", "no colours"),
    Kind.POINT: ("a point", "points"),
    Kind.LIST: ("a list", "lists"),
}
_TYPES = {int: NUMBER, float: NUMBER, str: TEXT, bool: BOOLEAN, type(None): NONE, tuple: POINT}
_PLAIN = _TYPES.keys() - {tuple}
_ITEMS_SHOWN = 6


def node_type(symbol: str) -> Type:
    return Type(Kind.NODE, frozenset({symbol}))


def list_of(items: Type) -> Type:
    return Type(Kind.LIST, items=items) if items else UNKNOWN


def item_type(sequence: Type) -> Type:
    """Of a list, or of a text, whose items are its characters."""
    return sequence.items or (sequence if not sequence.kinds else TEXT)


def type_of(value: Any) -> Type:
    if type(value) is list:
        return list_of(reduce(or_, set(map(type_of, value)), NOTHING))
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
        case tuple():
            return f"({shown(value[0])}, {shown(value[1])})"
        case list():
            items = ", ".join(map(shown, value[:_ITEMS_SHOWN]))
            return f"[{items[:200]}{', ...' * (len(value) > _ITEMS_SHOWN or len(items) > 200)}]"
    return "none" if value is None else f"the node '{value.name}'"


def as_json(value: Any) -> Any:
    """As a tree has it. Lists are copied, since a constant one is shared by all samples."""
    if type(value) is tuple:
        return [*value]
    if type(value) is list:  # its items are of one type
        first = type(value[0]) if value else int
        return [*map(list if first is tuple else as_json, value)] if first not in _PLAIN else value.copy()
    return value if type(value) in _TYPES else value.path


class Constraint(NamedTuple):
    """What a place takes: a type, and perhaps only some of its values."""

    type: Type
    wording: str = ""
    holds: Callable[[Any], object] | None = None
    is_interval: bool = False
    is_stored: bool = False  # in a tree, which cannot hold nodes
    declared_at: Span | None = None  # of a first value such as `[]`, whose type later values complete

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


ANY_VALUE = Constraint(STORABLE, is_stored=True)
ANY_NUMBER = Constraint(NUMBER)
TRUTH = Constraint(BOOLEAN)
COLOR = Constraint(TEXT | NONE, "a colour", _is_color)
POSITIVE = Constraint(NUMBER, "above 0", lambda value: value > 0, is_interval=True)
NOT_NEGATIVE = Constraint(NUMBER, "0 or more", lambda value: value >= 0, is_interval=True)
WHOLE = Constraint(NUMBER, "a whole number", lambda value: value == int(value))
EXACT = Constraint(NUMBER, "a whole number of 15 digits at most", lambda n: abs(n) < 1e15 and n == int(n))
COORDINATE = Constraint(
    NUMBER, "within a billion pixels of 0", lambda value: abs(value) <= MAX_COORDINATE, is_interval=True
)
PLACE = Constraint(POINT, COORDINATE.wording, lambda point: abs(point[0]) <= MAX_COORDINATE >= abs(point[1]))
ANY_TEXT = Constraint(TEXT)
ANY_POINT = Constraint(POINT)
ANY_LIST = Constraint(LIST)
SEQUENCE = Constraint(LIST | TEXT)

BUILT_IN_CONSTRAINTS = {
    "color": COLOR,
    "scale": POSITIVE,
    "scale_x": POSITIVE,
    "scale_y": POSITIVE,
    "flip": TRUTH,
    "rotate": ANY_NUMBER,
    "z": ANY_NUMBER,
}
