"""Checks an expression, and gives its typed tree. Constant parts are worked out at once."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from polgen.language import typed
from polgen.language.check.calls import check_call
from polgen.language.check.checker import Checker, one_of, type_hint, what_it_is
from polgen.language.check.paths import check_path
from polgen.language.check.scope import Scope
from polgen.language.parse import syntax
from polgen.language.typed import Expression, Formula
from polgen.language.types import ANY_NUMBER, BOOLEAN, COORDINATE, NUMBER, TEXT, TRUTH, UNKNOWN, Constraint

_ORDERED = Constraint(NUMBER | TEXT)
_UNARY: dict[str, Callable[[Any], Any]] = {"not": operator.not_, "-": lambda a: 0 - a, "+": lambda a: a}


def checker_for(scope: Scope, statement: str) -> Checker:
    return Checker(scope, statement, _CHECKS)


def check_expression(
    expression: syntax.Expression,
    scope: Scope,
    statement: str,
    takes: Constraint | None = None,
    subject: str = "",
) -> Formula:
    """`statement` names the draws in it; `subject` is what a message calls the value."""
    checker = checker_for(scope, statement)
    tree = checker.check(expression)
    if takes:
        tree = checker.fit(tree, takes, subject or f"'{statement}'")
    return checker.finish(tree, expression.span)


def check_point(pair: syntax.Pair, scope: Scope, statement: str) -> Formula:
    x = check_expression(pair.x, scope, f"{statement} x", COORDINATE, "a coordinate")
    y = check_expression(pair.y, scope, f"{statement} y", COORDINATE, "a coordinate")
    tree: Expression = typed.Items(UNKNOWN, x.span.to(y.span), [x.tree, y.tree])
    if x.constant and y.constant:
        tree = typed.Literal(UNKNOWN, tree.span, (x.constant.value, y.constant.value))
    return scope.context.formula(tree, x.reads | y.reads, x.cost + y.cost)


def _unary(checker: Checker, unary: syntax.Unary) -> Expression:
    takes = TRUTH if unary.operator == "not" else ANY_NUMBER
    operand = checker.fit(checker.check(unary.operand), takes, f"what follows '{unary.operator}'")
    return checker.folded(typed.Call(takes.type, unary.span, _UNARY[unary.operator], [operand]), [operand])


def _arithmetic(checker: Checker, chain: syntax.Arithmetic) -> Expression:
    operands = []
    for sign, operand in [(chain.rest[0][0], chain.first), *chain.rest]:
        operands.append(checker.fit(checker.check(operand), ANY_NUMBER, f"each side of '{sign.text}'"))
    rest = [(sign, operand) for (sign, _), operand in zip(chain.rest, operands[1:], strict=True)]
    return checker.folded(typed.Arithmetic(NUMBER, chain.span, operands[0], rest), operands)


def _logic(checker: Checker, logic: syntax.Logic) -> Expression:
    operands: list[Expression] = []
    for operand in logic.operands:
        tree = checker.lazily(operand) if operands else checker.check(operand)
        operands.append(checker.fit(tree, TRUTH, f"each side of '{logic.operator}'"))
    return checker.folded(typed.Logic(BOOLEAN, logic.span, logic.operator, operands), operands)


def _conditional(checker: Checker, conditional: syntax.Conditional) -> Expression:
    cases: list[tuple[Expression, Expression]] = []
    for value, test in conditional.cases:
        result = checker.lazily(value)
        tree = checker.lazily(test) if cases else checker.check(test)
        cases.append((checker.fit(tree, TRUTH, "the test after 'if'"), result))
    otherwise = checker.lazily(conditional.otherwise)
    tests, values = zip(*cases, strict=True)
    tree = one_of(typed.Conditional(UNKNOWN, conditional.span, cases, otherwise), [*values, otherwise])
    return checker.folded(tree, [*tests, *values, otherwise])


def _comparison(checker: Checker, chain: syntax.Comparison) -> Expression:
    left = first = checker.check(chain.first)
    operands, rest = [first], list[tuple[syntax.Word, Expression]]()
    for sign, expression in chain.rest:
        if isinstance(expression, syntax.Options):
            others = [checker.check(item) for item in expression.items]
            right = one_of(typed.Items(UNKNOWN, expression.span, others), [left, *others])
            if expression is not chain.rest[-1][1]:
                message = f"nothing can be compared with the list after '{sign.text}'"
                right = checker.failed("type", message, sign.span)
                operands.append(right)
        else:
            right = checker.lazily(expression) if rest else checker.check(expression)
            others = [right]
        for other in others:
            _check_comparable(checker, sign, left, other)
        rest.append((sign, right))
        operands += others
        left = right
    return checker.folded(typed.Comparison(BOOLEAN, chain.span, first, rest), operands)


def _check_comparable(checker: Checker, sign: syntax.Word, left: Expression, right: Expression) -> None:
    if sign.text[0] in "<>" and not all(
        checker.fit(side, _ORDERED, f"each side of '{sign.text}'").type for side in (left, right)
    ):
        return
    if left.type and right.type and not left.type.overlaps(right.type):
        message = f"'{sign.text}' cannot compare these: {what_it_is(left)}, and {what_it_is(right)}"
        hint = type_hint(left, right.type) or type_hint(right, left.type)
        checker.failed("type", message, left.span.to(right.span), hint)


_CHECKS: dict[type, Callable[[Checker, Any], Expression]] = {
    syntax.Literal: lambda checker, written: typed.literal(written.value, written.span),
    syntax.Path: check_path,
    syntax.Call: check_call,
    syntax.Unary: _unary,
    syntax.Arithmetic: _arithmetic,
    syntax.Comparison: _comparison,
    syntax.Logic: _logic,
    syntax.Conditional: _conditional,
}
