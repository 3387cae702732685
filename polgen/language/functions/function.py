"""What the checker knows of a built-in function."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from polgen.language.types import Constraint, Type
from polgen.scene import Value


class Distribution(NamedTuple):
    """What can be said of a random function from its arguments alone."""

    mean: Callable[..., float] | None = None  # raises Undefined for arguments that do not go together
    lies_between_arguments: bool = False
    options: Sequence[Value] = ()


class Function(NamedTuple):
    parameters: dict[str, Constraint]
    result: Type | Callable[..., Type]  # or how it follows from the arguments' types
    apply: Callable[..., Any]
    cost: int = 4  # in steps
    more: Constraint | None = None  # on any further arguments
    draws: Distribution | None = None
    measures: bool = False  # whether it needs its nodes laid out
    paints: bool = False  # whether it needs the finished picture
    is_sized: bool = False  # whether its work grows with its lists and texts
    check: Callable[..., None] | None = None  # of the typed arguments together; raises Undefined


Table = dict[str, Function | list[Function]]


def first_type(first: Type, *others: Type) -> Type:
    return first
