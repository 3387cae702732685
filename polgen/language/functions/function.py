"""What the checker knows of a built-in function."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from polgen.language.types import Constraint, Type
from polgen.scene import Value


class Distribution(NamedTuple):
    """What can be said of a random function from its arguments alone."""

    mean: Callable[..., float]  # raises Undefined for arguments that do not go together
    lies_between_arguments: bool = False
    options: Sequence[Value] = ()


class Function(NamedTuple):
    parameters: dict[str, Constraint]
    result: Type
    apply: Callable[..., Any]
    cost: int = 4  # in steps
    more: Constraint | None = None  # on any further arguments
    draws: Distribution | None = None
    measures: bool = False  # whether it needs its nodes laid out
