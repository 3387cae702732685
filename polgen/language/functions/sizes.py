"""Holds lists and texts to their limits, and counts the work on them."""

from __future__ import annotations

from typing import Any, NoReturn

from polgen.errors import Span
from polgen.language.limits import MAX_CHARACTERS, MAX_ITEMS, MAX_NESTED_ITEMS
from polgen.language.runtime import Run, Undefined

_CHARACTERS_TO_AN_ITEM = 8
_SINGLE = {int, float, bool, tuple}


def too_many_items() -> NoReturn:
    raise Undefined("list-size", f"has more than {MAX_ITEMS:,} items, which is the limit")


def too_many_nested_items() -> NoReturn:
    raise Undefined("list-size", f"holds more than {MAX_NESTED_ITEMS:,} items in all, which is the limit")


def too_many_characters() -> NoReturn:
    raise Undefined("text-size", f"has more than {MAX_CHARACTERS:,} characters, which is the limit")


def size(value: list[Any] | str) -> int:
    """In items, with those of the lists and texts inside it. It stops counting past the limit."""
    if isinstance(value, str):
        return len(value) // _CHARACTERS_TO_AN_ITEM
    total = len(value)
    if total and type(value[0]) is list:
        if value[0] and type(value[0][0]) in _SINGLE:  # a table, which needs no closer look
            return total + sum(map(len, value))
        for item in value:
            total += len(item) if not item or type(item[0]) in _SINGLE else size(item)
            if total > MAX_NESTED_ITEMS:
                break
    elif total and (value[0] is None or type(value[0]) is str):
        total += sum(map(len, filter(None, value))) // _CHARACTERS_TO_AN_ITEM
    return total


def spend_on(run: Run, span: Span, value: list[Any] | str | None, steps: float = 1) -> None:
    """`steps` is for each item."""
    items = size(value) if value else 0
    if items > MAX_NESTED_ITEMS:
        too_many_nested_items()
    run.spend(items * steps, span)


def check_made(run: Run, span: Span, value: list[Any] | str) -> None:
    if isinstance(value, str):
        if len(value) > MAX_CHARACTERS:
            too_many_characters()
    elif len(value) > MAX_ITEMS:
        too_many_items()
    spend_on(run, span, value)
