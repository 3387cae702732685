"""Checks the operators."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

from polgen.language import typed
from polgen.language.check.checker import Checker, type_hint, what_it_is
from polgen.language.functions import numbers, points
from polgen.language.parse import syntax
from polgen.language.typed import Expression, Operation
from polgen.language.types import (
    ANY_LIST,
    ANY_NUMBER,
    ANY_POINT,
    ANY_TEXT,
    BOOLEAN,
    NOTHING,
    NUMBER,
    POINT,
    SEQUENCE,
    TEXT,
    TRUTH,
    UNKNOWN,
    Constraint,
    item_type,
    list_of,
)

_ORDERED = Constraint(NUMBER | TEXT)
_UNARY: dict[str, Callable[[Any], Any]] = {"not": operator.not_, "-": numbers.negative, "+": lambda a: a}

# What an operator does besides arithmetic on numbers: its left side, its right side, and its function.
_Form = tuple[Constraint, Constraint, Callable[[Any, Any], Any] | None]
_ON_NUMBERS: _Form = (ANY_NUMBER, ANY_NUMBER, None)
_FORMS: dict[str, list[_Form]] = {
    "+": [
        (ANY_POINT, ANY_POINT, points.add_points),
        (ANY_LIST, ANY_LIST, operator.add),
        (ANY_TEXT, ANY_TEXT, operator.add),
    ],
    "-": [(ANY_POINT, ANY_POINT, points.subtract_points)],
    "*": [
        (ANY_POINT, ANY_NUMBER, points.multiply_point),
        (ANY_NUMBER, ANY_POINT, lambda factor, point: points.multiply_point(point, factor)),
    ],
    "/": [(ANY_POINT, ANY_NUMBER, points.divide_point)],
}


def check_unary(checker: Checker, unary: syntax.Unary) -> Expression:
    operand = checker.check(unary.operand)
    takes, apply = TRUTH if unary.operator == "not" else ANY_NUMBER, _UNARY[unary.operator]
    if operand.type == POINT and takes is ANY_NUMBER:
        takes, apply = (
            ANY_POINT,
            (lambda point: (0 - point[0], 0 - point[1])) if unary.operator == "-" else apply,
        )
    operand = checker.fit(operand, takes, f"what follows '{unary.operator}'")
    result = takes.type if operand.type or takes is TRUTH else UNKNOWN
    return checker.folded(typed.Call(result, unary.span, apply, [operand]), [operand])


def check_arithmetic(checker: Checker, chain: syntax.Arithmetic) -> Expression:
    left = first = checker.check(chain.first)
    rest: list[Operation] = []
    for sign, written in chain.rest:
        right = checker.check(written)
        on_left, on_right, apply = _form(sign.text, left, right)
        subject = f"{'each side' if on_left is on_right else 'this side'} of '{sign.text}'"
        if left.type and right.type:
            left, right = checker.fit(left, on_left, subject), checker.fit(right, on_right, subject)
        first = first if rest else left
        result = POINT if ANY_POINT in (on_left, on_right) else on_left.type
        if not (left.type and right.type):
            result = UNKNOWN
        elif on_left is ANY_LIST and (result := left.type | right.type).is_mixed:
            result = checker.mixed([left, right], "a list holds one type").type
        rest.append(Operation(sign, right, result, apply))
        left = Expression(result, chain.first.span.to(written.span))
    operands = [first, *(operation.operand for operation in rest)]
    tree = typed.Arithmetic(left.type, chain.span, first, rest)
    return checker.folded(tree, operands) if tree.type else tree


def _form(sign: str, left: Expression, right: Expression) -> _Form:
    forms = [_ON_NUMBERS, *_FORMS.get(sign, [])]
    forms = [form for form in forms if left.type.overlaps(form[0].type)] or forms[:1]
    return next((form for form in forms if right.type.overlaps(form[1].type)), forms[0])


def check_logic(checker: Checker, logic: syntax.Logic) -> Expression:
    operands: list[Expression] = []
    for operand in logic.operands:
        tree = checker.lazily(operand) if operands else checker.check(operand)
        operands.append(checker.fit(tree, TRUTH, f"each side of '{logic.operator}'"))
    return checker.folded(typed.Logic(BOOLEAN, logic.span, logic.operator, operands), operands)


def check_conditional(checker: Checker, conditional: syntax.Conditional) -> Expression:
    cases: list[tuple[Expression, Expression]] = []
    for value, test in conditional.cases:
        result = checker.lazily(value)
        tree = checker.lazily(test) if cases else checker.check(test)
        cases.append((checker.fit(tree, TRUTH, "the test after 'if'"), result))
    otherwise = checker.lazily(conditional.otherwise)
    tests, values = zip(*cases, strict=True)
    tree = checker.one_of(
        typed.Conditional(UNKNOWN, conditional.span, cases, otherwise), [*values, otherwise]
    )
    return checker.folded(tree, [*tests, *values, otherwise]) if tree.type else tree


def check_comparison(checker: Checker, chain: syntax.Comparison) -> Expression:
    left = first = checker.check(chain.first)
    operands, rest = [first], list[tuple[syntax.Word, Expression]]()
    errors_before = len(checker.context.problems)
    for sign, written in chain.rest:
        if isinstance(written, syntax.Options):
            others = [checker.check(item) for item in written.items]
            kinds = list_of(reduce(operator.or_, (other.type for other in others), NOTHING))
            right: Expression = typed.Items(kinds, written.span, others)
            operands += others
            if written is not chain.rest[-1][1]:
                right = checker.failed(
                    "type", f"nothing can be compared with the list after '{sign.text}'", sign.span
                )
        else:
            right = checker.lazily(written) if rest else checker.check(written)
            if "in" in sign.text:
                right = _searched(checker, sign, left, right)
            others = [] if "in" in sign.text else [right]
            operands.append(right)
        for other in others:
            _check_comparable(checker, sign, left, other)
        rest.append((sign, right))
        left = right
    tree = typed.Comparison(BOOLEAN, chain.span, first, rest)
    is_sound = all(problem.severity == "warning" for problem in checker.context.problems[errors_before:])
    return checker.folded(tree, operands) if is_sound else tree


def _searched(checker: Checker, sign: syntax.Word, wanted: Expression, right: Expression) -> Expression:
    right = checker.fit(right, SEQUENCE, f"what follows '{sign.text}'")
    fits = wanted.type <= TEXT if right.type == TEXT else wanted.type.overlaps(item_type(right.type))
    if wanted.type and right.type and not fits:
        message = f"'{sign.text}' cannot look for this: {what_it_is(wanted)}, and {what_it_is(right)}"
        return checker.failed("type", message, wanted.span.to(right.span), type_hint(wanted, UNKNOWN))
    return right


def _check_comparable(checker: Checker, sign: syntax.Word, left: Expression, right: Expression) -> None:
    if sign.text[0] in "<>" and not all(
        checker.fit(side, _ORDERED, f"each side of '{sign.text}'").type for side in (left, right)
    ):
        return
    if left.type and right.type and not left.type.overlaps(right.type):
        message = f"'{sign.text}' cannot compare these: {what_it_is(left)}, and {what_it_is(right)}"
        hint = type_hint(left, right.type) or type_hint(right, left.type)
        if "in" in sign.text and right.type.items:
            hint = "round brackets after 'in' hold the options themselves: leave them out for a list"
        checker.failed("type", message, left.span.to(right.span), hint)
