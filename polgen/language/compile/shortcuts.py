"""The commonest built-in functions and checks, written in line to spare a call. Each gives what the call would."""

from __future__ import annotations

import ast
import math
import operator
from collections.abc import Callable

from polgen.language import typed
from polgen.language.compile.writer import Code, FunctionWriter, attribute, both, negation
from polgen.language.functions import draws, numbers, points
from polgen.language.limits import MAX_COORDINATE, WHOLE_LIMIT
from polgen.language.runtime import indexed_name
from polgen.language.types import COORDINATE, EXACT, NOT_NEGATIVE, PLACE, POSITIVE, WHOLE, Constraint

_TO_WHOLE: dict[object, Callable[[float], int]] = {
    numbers.floor: math.floor,
    numbers.ceiling: math.ceil,
    numbers.nearest_whole: round,
}


def call_in_line(writer: FunctionWriter, call: typed.Call, values: list[Code]) -> Code | None:
    """None where it has to be called."""
    apply = call.apply
    if call.site:
        return _draw(writer, call, values)
    if apply is operator.not_:
        return negation(values[0])
    if apply is numbers.negative:
        return writer.put(writer.operation(0, "-", values[0]))
    if apply is points.x_of or apply is points.y_of:
        return writer.put(writer.item(values[0], int(apply is points.y_of)))
    if (apply is min or apply is max) and len(values) == 2:
        first, second = map(writer.held, values)
        return writer.put(
            ast.IfExp(writer.operation(second, "<" if apply is min else ">", first), second, first)
        )
    if apply is indexed_name:
        assert isinstance(call.arguments[0], typed.Literal)
        return name_with_indices(writer, call.arguments[0].value, values[1:])
    if apply in _TO_WHOLE:
        number = writer.held(values[0])
        whole = writer.call(_TO_WHOLE[apply], number)
        return writer.put(ast.IfExp(writer.is_within(number, WHOLE_LIMIT), whole, number))
    return None


def name_with_indices(writer: FunctionWriter, name: str, indices: list[Code]) -> Code:
    form = name.replace("%", "%%") + "[%d]" * len(indices)
    return writer.put(writer.operation(form, "%", writer.tuple_of(*indices)))


def _draw(writer: FunctionWriter, call: typed.Call, values: list[Code]) -> Code | None:
    def drawn(method: str, *arguments: object) -> Code:
        return writer.call(attribute(writer.own("draws"), method), writer.node, call.site, *arguments)

    if call.apply is draws.chance and call.mean is not None:
        odds = writer.operation(1, "-", values[0])
        return writer.put(writer.operation(drawn("option", writer.tuple_of(values[0], odds)), "==", 0))
    if call.bounds and max(map(abs, call.bounds)) < WHOLE_LIMIT / 4:  # in order, and with no overflow
        if call.apply is draws.uniform:
            return writer.put(drawn("real", draws.uniform_quantile, *values))
        if call.apply is draws.randint:
            return writer.put(drawn("whole", *map(int, call.bounds)))
    return None


def surely_holds(writer: FunctionWriter, constraint: Constraint, value: Code) -> Code | None:
    """A test that passes most of the values that meet a constraint, and no others."""
    if constraint is WHOLE or constraint is EXACT:
        is_whole = writer.operation(writer.call(type, value), "is", int)
        return is_whole if constraint is WHOLE else both(is_whole, writer.is_within(value, 10**9))
    if constraint is POSITIVE or constraint is NOT_NEGATIVE:
        return writer.operation(value, ">", 0.0)
    if constraint is COORDINATE:
        return writer.is_within(value, MAX_COORDINATE)
    if constraint is PLACE:
        return both(*(writer.is_within(writer.item(value, axis), MAX_COORDINATE) for axis in (0, 1)))
    return None


def cannot_overflow(sign: str, right: typed.Expression) -> bool:
    """Whether `finite` would leave the result as it is, whatever number stands on the left."""
    if not isinstance(right, typed.Literal) or not 0 < abs(right.value) < WHOLE_LIMIT:
        return False
    if sign in "%/":
        return sign == "%" or abs(right.value) >= 1
    return type(right.value) is float and (sign != "*" or abs(right.value) <= 1)
