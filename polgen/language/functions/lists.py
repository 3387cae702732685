"""The functions of lists. Where it makes sense they take a text too, as the list of its characters."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from operator import add
from typing import Any

from polgen.errors import counted
from polgen.language.functions.function import Function, Table, first_type
from polgen.language.functions.numbers import finite
from polgen.language.functions.points import add_points
from polgen.language.functions.sizes import too_many_items
from polgen.language.limits import MAX_ITEMS
from polgen.language.runtime import Undefined
from polgen.language.typed import Expression
from polgen.language.types import (
    ANY_LIST,
    ANY_TEXT,
    BOOLEAN,
    LIST,
    NODE,
    NUMBER,
    POINT,
    SEQUENCE,
    STORABLE,
    TEXT,
    WHOLE,
    Constraint,
    Kind,
    item_type,
    list_of,
    shown,
)


def item(items: Sequence[Any], position: float) -> Any:
    return items[_position(items, position)]


def _position(items: Sequence[Any], position: float) -> int:
    if position != int(position):
        raise Undefined("range", f"needs a whole number for its index, but has {shown(position)}")
    if not -len(items) <= position < len(items):
        has = f"text has {counted(len(items), 'character')}" if isinstance(items, str) else None
        why = f"the index is {shown(position)}, and the {has or 'list has ' + counted(len(items), 'item')}"
        raise Undefined("index-range", f"is out of range: {why}", "indices count from 0")
    return int(position)


def counting(start: float, stop: float) -> range:
    """For a loop, which makes no list."""
    first, last = int(start), int(stop)
    return range(first, last if last - first < 2**40 else first + 2**40)  # more than any budget allows


def range_list(start: float, stop: float) -> list[int]:
    if stop - start > MAX_ITEMS:
        too_many_items()
    return list(counting(start, stop))


def _extreme(choose: Any) -> Function:
    def apply(items: list[Any]) -> Any:
        if not items:
            raise Undefined("empty-list", "has no value: the list is empty")
        return choose(items)

    return Function({"list": Constraint(list_of(NUMBER | TEXT))}, item_type, apply, is_sized=True)


def _sum(numbers: list[float]) -> float:
    # From Python 3.12 `sum` makes up for rounding, which would give other samples there.
    return finite(reduce(add, numbers, 0))


def _sort(items: list[Any], keys: list[Any] | None = None) -> list[Any]:
    if keys is not None and len(keys) != len(items):
        raise Undefined("range", f"has {counted(len(items), 'item')} and {counted(len(keys), 'key')}")
    try:
        if keys is None:
            return sorted(items)
        return [items[position] for position in sorted(range(len(items)), key=keys.__getitem__)]
    except TypeError:
        raise Undefined("type", "cannot put a missing colour in order") from None


def _has_order(*arguments: Expression) -> None:
    if Kind.NODE in arguments[-1].type.innermost.kinds:
        raise Undefined("type", "cannot put nodes in order", "give a key for each: 'sort(nodes, keys)'")


def _find(items: Any, wanted: Any) -> int:
    try:
        return int(items.index(wanted))
    except ValueError:
        raise Undefined("not-found", f"has no value: {shown(wanted)} is not in {shown(items)}") from None


def _is_an_item(items: Expression, *rest: Expression) -> None:
    held, given = item_type(items.type), rest[-1].type
    if (held | given).is_mixed:
        raise Undefined("type", f"has {items.type}, and {given} cannot be one of its items")


def _hashable(value: Any) -> Any:
    return tuple(map(_hashable, value)) if type(value) is list else value


def _distinct(items: list[Any]) -> list[Any]:
    firsts: dict[Any, Any] = {}
    if not items or type(items[0]) is not list:
        return list(dict.fromkeys(items))
    for value in items:
        firsts.setdefault(_hashable(value), value)
    return list(firsts.values())


def _replace(items: list[Any], position: float, value: Any) -> list[Any]:
    changed = items.copy()
    changed[_position(items, position)] = value
    return changed


def _flatten(lists: list[list[Any]]) -> list[Any]:
    return [value for items in lists for value in items]


_ANY = Constraint(STORABLE | NODE)
_LIST, _TRUTHS = {"list": ANY_LIST}, {"list": Constraint(list_of(BOOLEAN))}

TABLE: Table = {
    "len": Function({"list": SEQUENCE}, NUMBER, len, 0),
    "sum": [
        Function({"list": Constraint(list_of(NUMBER | BOOLEAN))}, NUMBER, _sum, is_sized=True),
        Function(
            {"list": Constraint(list_of(POINT))},
            POINT,
            lambda points: reduce(add_points, points) if points else (0, 0),
            is_sized=True,
        ),
    ],
    "any": Function(_TRUTHS, BOOLEAN, any, is_sized=True),
    "all": Function(_TRUTHS, BOOLEAN, all, is_sized=True),
    "min": _extreme(min),
    "max": _extreme(max),
    "reverse": Function({"list": SEQUENCE}, first_type, lambda items: items[::-1], is_sized=True),
    "sort": [
        Function(_LIST, first_type, _sort, is_sized=True, check=_has_order),
        Function(_LIST | {"keys": ANY_LIST}, first_type, _sort, is_sized=True, check=_has_order),
    ],
    "find": [
        Function(_LIST | {"item": _ANY}, NUMBER, _find, is_sized=True, check=_is_an_item),
        Function({"text": ANY_TEXT, "part": ANY_TEXT}, NUMBER, _find, is_sized=True),
    ],
    "distinct": Function(_LIST, first_type, _distinct, is_sized=True),
    "slice": Function(
        {"list": SEQUENCE, "from": WHOLE, "to": WHOLE},
        first_type,
        lambda items, start, stop: items[int(start) : int(stop)],
        is_sized=True,
    ),
    "replace": Function(
        _LIST | {"index": WHOLE, "item": _ANY},
        lambda items, _, value: items | list_of(value),
        _replace,
        is_sized=True,
        check=_is_an_item,
    ),
    "flatten": Function(
        {"lists": Constraint(list_of(LIST))},
        lambda lists: list_of(item_type(item_type(lists))),
        _flatten,
        is_sized=True,
    ),
}
