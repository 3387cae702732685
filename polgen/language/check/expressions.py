"""Checks an expression, and gives its typed tree. Constant parts are worked out at once."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from polgen.language import typed
from polgen.language.check import lists, operators
from polgen.language.check.calls import check_call
from polgen.language.check.checker import Checker
from polgen.language.check.paths import check_lookup, check_path
from polgen.language.check.scope import Scope
from polgen.language.parse import syntax
from polgen.language.typed import Expression, Formula
from polgen.language.types import COORDINATE, PLACE, POINT, Constraint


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


def check_point(written: syntax.Expression, scope: Scope, statement: str) -> Formula:
    """The halves of a bare pair are statements of their own, which their draws' addresses rest on."""
    if not isinstance(written, syntax.Pair):
        return check_expression(written, scope, statement, PLACE, "a place")
    x = check_expression(written.x, scope, f"{statement} x", COORDINATE, "a coordinate")
    y = check_expression(written.y, scope, f"{statement} y", COORDINATE, "a coordinate")
    tree: Expression = typed.Items(POINT, written.span, [x.tree, y.tree])
    if x.constant and y.constant:
        tree = typed.literal((x.constant.value, y.constant.value), tree.span)
    return scope.context.formula(tree, x.reads | y.reads, x.cost + y.cost)


_CHECKS: dict[type, Callable[[Checker, Any], Expression]] = {
    syntax.Literal: lambda checker, written: typed.literal(written.value, written.span),
    syntax.Path: check_path,
    syntax.Lookup: check_lookup,
    syntax.Call: check_call,
    syntax.Pair: lists.check_pair,
    syntax.List: lists.check_list,
    syntax.Range: lists.check_range,
    syntax.Comprehension: lists.check_comprehension,
    syntax.Unary: operators.check_unary,
    syntax.Arithmetic: operators.check_arithmetic,
    syntax.Comparison: operators.check_comparison,
    syntax.Logic: operators.check_logic,
    syntax.Conditional: operators.check_conditional,
}
