"""What is kept, and what is done again and again, while one expression is checked."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import Any

from polgen.errors import Diagnostic, PolgenError, Span
from polgen.language.check.scope import Scope
from polgen.language.flow import Cause, Constant, Fact, Site
from polgen.language.parse import syntax
from polgen.language.typed import Checked, Expression, Formula, Literal, literal
from polgen.language.types import BOOLEAN, NUMBER, UNKNOWN, Constraint, Type, shown, type_of
from polgen.scene import Value


class Checker:
    """`statement` names the draws in the expression. `checks` has a function for each class of syntax."""

    def __init__(
        self, scope: Scope, statement: str, checks: Mapping[type, Callable[[Checker, Any], Expression]]
    ) -> None:
        self.scope = scope
        self.context = scope.context
        self.reads: set[Cause] = set()
        self.cost = 0
        self._checks = checks
        self._statement = statement
        self._draws = 0
        self._may_be_skipped = False

    def check(self, expression: syntax.Expression) -> Expression:
        self.cost += 1
        return self._checks[type(expression)](self, expression)

    def lazily(self, expression: syntax.Expression) -> Expression:
        """Checks an operand that short-circuiting may skip."""
        before, self._may_be_skipped = self._may_be_skipped, True
        tree = self.check(expression)
        self._may_be_skipped = before
        return tree

    def finish(self, tree: Expression, reported_at: Span) -> Formula:
        for read in self.reads:
            if isinstance(read, Site):
                read.is_whole = read.span == reported_at
        reached = [Fact("exists", self.scope.symbol.name)] if self.scope.symbol else []
        self.context.flow.note_reading(reported_at, [*self.reads, *self.scope.control, *reached])
        return self.context.formula(tree, frozenset(self.reads), self.cost)

    def fit(self, tree: Expression, takes: Constraint, subject: str) -> Expression:
        """Checks now what can be checked now, and leaves the rest to each time that it runs."""
        if not tree.type or not takes.type:
            return tree
        if not tree.type.overlaps(takes.type):
            message = f"{subject} must be {takes.type}, but {what_it_is(tree)}"
            return self.failed("type", message, tree.span, type_hint(tree, takes.type))
        constants = [origin for origin in tree.origins if isinstance(origin, Constant)]
        for value, span in constants:
            if not type_of(value) <= takes.type:
                return self.fit(literal(value, span), takes, subject)
        refused = [known for known in constants if takes.holds and not takes.holds(known.value)]
        for known in refused:
            self.report(takes.complaint(subject, *known))
        if refused and not self._may_be_skipped:
            return Expression(UNKNOWN, tree.span)
        all_checked = len(constants) == len(tree.origins) and not refused
        if tree.bounds and takes.holds and takes.is_interval:
            all_checked = all(map(takes.holds, tree.bounds))
        if tree.type <= takes.type and (all_checked or not takes.holds):
            return tree
        narrowed = tree.type & takes.type
        return Checked(narrowed, tree.span, tree, takes, subject, origins=tree.origins, mean=tree.mean)

    def folded(self, tree: Expression, operands: Sequence[Expression]) -> Expression:
        """Its value, where all its operands are constant."""
        if all(isinstance(operand, Literal) for operand in operands):
            try:
                return literal(self.context.evaluate(tree), tree.span)
            except PolgenError as error:
                self.report(error.diagnostics[0])
        return tree

    def report(self, problem: Diagnostic) -> None:
        """A fault that may never be reached is only a warning."""
        self.context.problems.append(problem.as_warning() if self._may_be_skipped else problem)

    def failed(self, code: str, message: str, span: Span, hint: str | None = None) -> Expression:
        self.context.error(code, message, span, hint)
        return Expression(UNKNOWN, span)

    def site(self, span: Span, options: Sequence[Value] = ()) -> Site:
        if not self._draws:
            self._statement = self.context.statement_name(self.scope.name, self._statement)
        self._draws += 1
        name = self._statement if self._draws == 1 else f"{self._statement}#{self._draws}"
        site = Site(self.scope.name, name, span, options, self.scope.making)
        self.context.sites.append(site)
        self.reads.add(site)
        self.cost += 12
        return site


def one_of(tree: Expression, values: Sequence[Expression]) -> Expression:
    """Marks an expression as giving one of these values, unchanged."""
    tree.type = reduce(or_, (value.type for value in values))
    tree.origins = tuple(origin for value in values for origin in value.origins)
    return tree


def what_it_is(tree: Expression) -> str:
    text = shown(tree.value) if isinstance(tree, Literal) else f"'{tree.span.brief(40)}'"
    return f"{text} is {'a boolean' if tree.type == BOOLEAN else tree.type}"


def type_hint(tree: Expression, wanted: Type) -> str | None:
    origin = tree.origins[0]
    if isinstance(origin, Fact) and origin.kind == "label":
        return 'a label is always text: compare it with "3" or "true", in quotes'
    if tree.type == NUMBER and wanted == BOOLEAN and not isinstance(tree, Literal):
        return f"compare it with something, as in '{tree.span.brief(40)} > 0'"
    return None
