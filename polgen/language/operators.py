"""The closures behind the operators. The commonest shapes have their own, since these run for every node."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

from polgen.errors import PolgenError, Span
from polgen.language.flow import Flow
from polgen.language.grammar import Code
from polgen.language.limits import WHOLE_LIMIT
from polgen.language.parse.syntax import Word
from polgen.language.runtime import Closure, DerivationNode, fault, shown
from polgen.language.types import NUMBER, TEXT, Constraint, Type, described, type_of

Binary = Callable[[Any, Any], Any]

_ARITHMETIC: dict[str, Binary] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": operator.mod,
}
_COMPARISONS: dict[str, Binary] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "in": lambda value, options: value in options,
    "not in": lambda value, options: value not in options,
}


def as_double(number: float, span: Span) -> float:
    """For a result too large to be kept as a whole number."""
    if not math.isfinite(number):
        raise fault("overflow", f"'{span.brief()}' is too large to be a number", span)
    return float(number)


def unary(sign: str, operand: Closure) -> Closure:
    if sign == "not":
        return lambda frame: not operand(frame)
    return (lambda frame: 0 - operand(frame)) if sign == "-" else operand


def arithmetic(first: Closure, rest: Sequence[tuple[Word, Closure]], span: Span) -> Closure:
    steps = [(_ARITHMETIC[sign.text], operand, sign) for sign, operand in rest]

    def run(frame: DerivationNode) -> Any:
        total = first(frame)
        for apply, operand, sign in steps:
            try:
                total = apply(total, operand(frame))
            except ZeroDivisionError:
                raise fault("zero-division", f"'{span.brief()}' divides by zero", sign.span) from None
            if not -WHOLE_LIMIT < total < WHOLE_LIMIT:
                total = as_double(total, span)
        return total

    return run


def logic(sign: str, operands: Sequence[Closure]) -> Closure:
    decisive = sign == "or"

    def run(frame: DerivationNode) -> Any:
        for operand in operands:
            if operand(frame) is decisive:
                return decisive
        return not decisive

    return run


def conditional(cases: Sequence[tuple[Closure, Closure]], otherwise: Closure) -> Closure:
    def run(frame: DerivationNode) -> Any:
        for test, value in cases:
            if test(frame):
                return value(frame)
        return otherwise(frame)

    return run


def all_of(items: Sequence[Code]) -> Closure:
    if all(item.constant for item in items):
        values = [item.constant.value for item in items if item.constant]
        return lambda frame: values
    return lambda frame: [item.run(frame) for item in items]


def comparer(sign: Word, alike: bool) -> Binary:
    """`alike` says that both sides are known to be of one kind. Otherwise `true` must not equal 1."""
    compare = _COMPARISONS[sign.text]
    if alike:
        return compare

    def tagged(value: Any) -> Any:
        return [tagged(item) for item in value] if isinstance(value, list) else (type_of(value), value)

    def ordered(left: Any, right: Any) -> Any:
        if type_of(left) != type_of(right) or type_of(left) not in (NUMBER, TEXT):
            raise fault("type", f"'{sign.text}' cannot compare {shown(left)} with {shown(right)}", sign.span)
        return compare(left, right)

    return ordered if sign.text[0] in "<>" else lambda left, right: compare(tagged(left), tagged(right))


def comparison(first: Closure, links: Sequence[tuple[Binary, Closure]]) -> Closure:
    if len(links) == 1:
        compare, second = links[0]
        return lambda frame: compare(first(frame), second(frame))

    def run(frame: DerivationNode) -> bool:
        left = first(frame)
        for compare, operand in links:
            right = operand(frame)
            if not compare(left, right):
                return False
            left = right
        return True

    return run


def type_checked(inner: Closure, wanted: Type, subject: str, span: Span) -> Closure:
    def run(frame: DerivationNode) -> Any:
        value = inner(frame)
        if not type_of(value) <= wanted:
            raise fault("type", f"{subject} must be {described(wanted)}, but it is {shown(value)}", span)
        return value

    return run


def range_checked(code: Code, takes: Constraint, subject: str, flow: Flow) -> Closure:
    inner, holds = code.run, takes.holds
    assert holds

    def run(frame: DerivationNode) -> Any:
        value = inner(frame)
        if not holds(value):
            written = [known.span for known in flow.constants(code.origins)[0] if known.value == value]
            notes = [f"that value is written at {span.place}" for span in written[:1]]
            raise PolgenError(takes.complaint(subject, value, code.span).noting(*notes))
        return value

    return run
