"""Checks what Python callers pass, as click does for the command line."""

from __future__ import annotations

import math
import numbers
import operator
import os
import reprlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from polgen.errors import WrongType as WrongType
from polgen.errors import WrongValue as WrongValue
from polgen.generation.options import splits_from
from polgen.generation.recipes import Overrides
from polgen.geometry import MAX_SIDE

PathLike = str | os.PathLike[str]
Fractions = Mapping[str, float] | str
GlobalValues = Mapping[str, str | float | bool]
Conditions = str | Sequence[str]


def wrong_type(name: str, wanted: str, value: object) -> WrongType:
    return WrongType(f"'{name}' must be {wanted}, but it is {reprlib.repr(value)} ({type(value).__name__})")


def overrides(
    seed: object,
    balance: object,
    masks: object,
    size: object,
    split: object,
    set: object,
    where: object,
    label: object,
    max_attempts: object,
) -> Overrides:
    return Overrides(
        None if seed is None else whole("seed", seed),
        None if balance is None else truth("balance", balance),
        None if masks is None else truth("masks", masks),
        None if size is None else whole("size", size, 1, MAX_SIDE),
        None if split is None else splits_from(fractions(split)),
        () if set is None else settings(set),
        () if where is None else texts("where", where),
        None if label is None else text("label", label),
        whole("max_attempts", max_attempts, 1),
    )


def count(n: object) -> int | None:
    return None if n is None else whole("n", n, 1, 10**9)


def whole(name: str, value: Any, least: int | None = None, most: int | None = None) -> int:
    """Numpy's and torch's whole numbers will do; a bool or a float will not."""
    if isinstance(value, bool | np.bool_):
        raise wrong_type(name, "a whole number", value)
    try:
        number = operator.index(value)
    except TypeError:
        raise wrong_type(name, "a whole number", value) from None
    if least is not None and number < least:
        raise WrongValue(f"'{name}' must be at least {least:,}, but it is {number}")
    if most is not None and number > most:
        raise WrongValue(f"'{name}' must be at most {most:,}, but it is {number}")
    return number


def truth(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise wrong_type(name, "True or False", value)
    return bool(value)


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "a string", value)
    return str(value)


def texts(name: str, value: object) -> tuple[str, ...]:
    """One string, or several in an order."""
    if isinstance(value, str):
        return (value,)
    if not isinstance(value, Iterable) or isinstance(value, bytes | Mapping | set | frozenset):
        raise wrong_type(name, "a string or a list of strings", value)
    return tuple(text(f"{name}[{index}]", item) for index, item in enumerate(value))


def path(name: str, value: object) -> Path:
    given = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(given, str):
        raise wrong_type(name, "a string or a path", value)
    if not given or "\0" in given:
        raise WrongValue(f"'{name}' cannot be {given!r}")
    return Path(given)


def settings(value: object) -> tuple[tuple[str, str], ...]:
    """Each global's name with the text of its expression."""
    if not isinstance(value, Mapping):
        raise wrong_type("set", "a dict from the names of globals to expressions", value)
    return tuple((text("a key of set", name), _expression(name, given)) for name, given in value.items())


def _expression(name: str, value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool | np.bool_):
        return str(bool(value)).lower()
    if isinstance(value, numbers.Integral):
        return str(int(value))
    if not isinstance(value, numbers.Real):
        raise wrong_type(f"set[{name}]", "a number, True, False or the text of an expression", value)
    if not math.isfinite(value):
        raise WrongValue(f"'set[{name}]' must be finite, but it is {value}")
    return repr(float(value))


def fractions(value: object) -> tuple[tuple[str, str], ...]:
    """From a dict, or from the text that --split takes."""
    if isinstance(value, str) and "=" in value:
        pairs = (item.partition("=") for item in value.split(","))
        return tuple((name.strip(), fraction.strip()) for name, _, fraction in pairs)
    if not isinstance(value, Mapping):
        raise wrong_type("split", "a dict such as {'train': 0.9, 'test': 0.1}", value)
    if not value:
        raise WrongValue("'split' must name at least one split")
    return tuple((text("a key of split", name), str(fraction)) for name, fraction in value.items())
