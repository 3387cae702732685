"""The closures behind the operators. The commonest shapes have their own, since these run for every node."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import Any

from polgen.errors import Span
from polgen.language.functions.numbers import finite
from polgen.language.limits import WHOLE_LIMIT
from polgen.language.parse.syntax import Word
from polgen.language.runtime import DerivationNode, Undefined, fault
from polgen.language.typed import Closure
from polgen.language.types import BOOLEAN, NUMBER, TEXT, Type, shown, type_of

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


def arithmetic(first: Closure, rest: Sequence[tuple[Word, Closure]], span: Span) -> Closure:
    steps = [(_ARITHMETIC[sign.text], operand, sign) for sign, operand in rest]

    def run(node: DerivationNode) -> Any:
        total = first(node)
        for apply, operand, sign in steps:
            try:
                total = apply(total, operand(node))
                if not -WHOLE_LIMIT < total < WHOLE_LIMIT:
                    total = finite(total)
            except ZeroDivisionError:
                raise fault("zero-division", f"'{span.brief()}' divides by zero", sign.span) from None
            except Undefined as undefined:
                raise undefined.at(span) from None
        return total

    return run


def logic(sign: str, operands: Sequence[Closure]) -> Closure:
    decisive = sign == "or"

    def run(node: DerivationNode) -> Any:
        for operand in operands:
            if operand(node) is decisive:
                return decisive
        return not decisive

    return run


def conditional(cases: Sequence[tuple[Closure, Closure]], otherwise: Closure) -> Closure:
    def run(node: DerivationNode) -> Any:
        for test, value in cases:
            if test(node):
                return value(node)
        return otherwise(node)

    return run


def comparer(sign: Word, sides: Type) -> Binary:
    """`sides` has the kinds of both. Python's own comparison will do, but that `true` must not equal 1."""
    compare = _COMPARISONS[sign.text]

    def tagged(value: Any) -> Any:
        return [tagged(item) for item in value] if isinstance(value, list) else (type(value) is bool, value)

    def ordered(left: Any, right: Any) -> Any:
        if type_of(left) != type_of(right) or type_of(left) not in (NUMBER, TEXT):
            raise fault("type", f"'{sign.text}' cannot compare {shown(left)} with {shown(right)}", sign.span)
        return compare(left, right)

    if sign.text[0] in "<>":
        return compare if sides in (NUMBER, TEXT) else ordered
    return (
        (lambda left, right: compare(tagged(left), tagged(right))) if sides >= NUMBER | BOOLEAN else compare
    )


def comparison(first: Closure, links: Sequence[tuple[Binary, Closure]]) -> Closure:
    if len(links) == 1:
        compare, second = links[0]
        return lambda node: compare(first(node), second(node))

    def run(node: DerivationNode) -> bool:
        left = first(node)
        for compare, operand in links:
            right = operand(node)
            if not compare(left, right):
                return False
            left = right
        return True

    return run
