"""What is kept, and what is done again and again, while one expression is checked."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import Any

from polgen.errors import Diagnostic, PolgenError, Span
from polgen.language.check.scope import Context, Layout, Scope
from polgen.language.flow import GEOMETRY, Cause, Constant, Fact, Site
from polgen.language.limits import MAX_EXPANSION
from polgen.language.parse import syntax
from polgen.language.typed import Checked, Expression, Formula, Literal, Placed, literal
from polgen.language.types import (
    BOOLEAN,
    NODE,
    NOTHING,
    NUMBER,
    TEXT,
    UNKNOWN,
    Constraint,
    Kind,
    Type,
    shown,
    type_of,
)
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
        self.depth = 0
        self.loops = 0  # of comprehensions, round the place being checked
        self.draws = 0
        self._checks = checks
        self._statement = statement
        self._may_be_skipped = False

    def check(self, expression: syntax.Expression) -> Expression:
        self.cost += 1
        self.context.expansion += self.scope.is_repeated
        if self.context.expansion > MAX_EXPANSION:
            message = (
                f"written out in full, its functions and labels pass the limit of {MAX_EXPANSION:,} operators"
            )
            raise PolgenError(Diagnostic("expansion", message, expression.span))
        self.depth += 1
        tree = self._checks[type(expression)](self, expression)
        self.depth -= 1
        return tree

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
        if takes.is_stored and Kind.NODE in tree.type.innermost.kinds:
            hint = "take what is needed from them, as in '[n.color for n in nodes]'"
            return self.failed("type", f"{subject} cannot hold nodes", tree.span, hint)
        if takes.declared_at and takes.type.innermost <= NODE:
            self._complete(takes.declared_at, takes.type, tree.type)
        constants = [origin for origin in tree.origins if isinstance(origin, Constant)]
        for value, span in constants:
            if not type_of(value).overlaps(takes.type):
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

    def _complete(self, declared_at: Span, declared: Type, given: Type) -> None:
        """Learns what a list that began empty holds, or which symbols a let's nodes may have."""
        so_far = self.context.inferred.get(declared_at, declared)
        if (so_far | given) != so_far and not (so_far | given).is_mixed:
            self.context.inferred[declared_at] = so_far | given

    def one_of(self, tree: Expression, values: Sequence[Expression]) -> Expression:
        """Marks an expression as giving one of these values, unchanged."""
        tree.type = reduce(or_, (value.type for value in values))
        tree.origins = tuple(origin for value in values for origin in value.origins)
        if tree.type.is_mixed and tree.type.kinds & (Kind.LIST | Kind.POINT):
            return self.mixed(values, "these must be of one type")
        return tree

    def mixed(self, values: Sequence[Expression], complaint: str) -> Expression:
        first = next((value for value in values if value.type.innermost.kinds), values[0])
        other = next((value for value in values if (first.type | value.type).is_mixed), values[-1])
        both = what_it_is(first) + f", and {what_it_is(other)}" * (other is not first)
        return self.failed("type", f"{complaint}, but {both}", other.span)

    def may_measure(self, name: syntax.Word) -> bool:
        if self.scope.layout is Layout.NONE:
            hint = "boxes can be read in a label, a top-level 'require', an 'ensure', and after a 'place'"
            self.failed(
                "no-boxes", f"'{name.text}' needs boxes, and nothing is laid out yet here", name.span, hint
            )
        self.reads.add(GEOMETRY)
        return self.scope.layout is not Layout.NONE

    def measured(self, tree: Expression) -> Expression:
        is_early = self.scope.layout is Layout.PLACED and tree.type == tree.type & NODE
        return Placed(tree.type, tree.span, tree) if is_early else tree

    def known(self, expression: syntax.Expression, takes: Constraint, subject: str) -> Literal | None:
        """The value of an expression that must be the same in every picture. None after an error."""
        context, outer = self.context, self.scope
        rounds = {name: binding for name, binding in outer.variables.items() if binding.known}
        hidden = [*outer.variables, *outer.parts, *(outer.symbol.types if outer.symbol else ())]
        why = dict.fromkeys(hidden, f"{subject} can use only globals that make no draw")
        scope = Scope(context, outer.name, variables=ChainMap(rounds), out_of_sight=why)
        checker = Checker(scope, "constant", self._checks)
        tree = checker.fit(checker.check(expression), takes, subject)
        if isinstance(tree, Literal) or not tree.type:
            return tree if isinstance(tree, Literal) else None
        needed = _needed_globals(context, checker.reads)
        drawn = [name for name in needed if _draws(context.global_formulas[name].reads)]
        if drawn or _draws(checker.reads):
            message = f"{subject} must be a constant, or follow from globals that make no draw"
            context.error("not-constant", message, tree.span, f"'{drawn[0]}' is random" if drawn else None)
        if context.error_count():
            return None
        try:
            for name in needed:
                if name not in context.fixed_globals:
                    value = context.evaluate(context.global_formulas[name].tree, context.fixed_globals)
                    context.fixed_globals[name] = value
            return literal(context.evaluate(tree, context.fixed_globals), tree.span)
        except PolgenError as error:
            context.problems.extend(error.diagnostics)
            return None

    def folded(self, tree: Expression, operands: Sequence[Expression]) -> Expression:
        """Its value, where all its operands are constant."""
        if all(isinstance(operand, Literal) for operand in operands):
            try:
                value = literal(self.context.evaluate(tree, {}), tree.span)
                value.type |= tree.type if Kind.LIST in tree.type.kinds else NOTHING
                return value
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
        if not self.draws:
            self._statement = self.context.statement_name(self.scope.name, self._statement)
        self.draws += 1
        name = self._statement if self.draws == 1 else f"{self._statement}#{self.draws}"
        site = Site(self.scope.name, name, span, options, self.scope.making)
        self.context.sites.append(site)
        self.reads.add(site)
        self.cost += 12
        return site


def _draws(reads: Iterable[Cause]) -> bool:
    return any(isinstance(read, Site) for read in reads)


def _needed_globals(context: Context, reads: Iterable[Cause]) -> list[str]:
    """Those that are read, and those that they read, in file order."""
    needed = set(reads)
    for name, formula in reversed(context.global_formulas.items()):
        if Fact("global", None, name) in needed:
            needed |= formula.reads
    return [name for name in context.global_formulas if Fact("global", None, name) in needed]


def what_it_is(tree: Expression) -> str:
    text = shown(tree.value) if isinstance(tree, Literal) else f"'{tree.span.brief(40)}'"
    return f"{text} is {'a boolean' if tree.type == BOOLEAN else tree.type}"


def type_hint(tree: Expression, wanted: Type) -> str | None:
    origin = tree.origins[0]
    if isinstance(origin, Fact) and origin.kind == "label":
        return 'a label is always text: compare it with "3" or "true", in quotes'
    if tree.type == NUMBER and wanted == BOOLEAN and not isinstance(tree, Literal):
        return f"compare it with something, as in '{tree.span.brief(40)} > 0'"
    if tree.type == NUMBER and wanted == TEXT:
        return f"to write it as text: 'str({tree.span.brief(40)})'"
    return None
