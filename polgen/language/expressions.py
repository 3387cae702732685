"""Checks an expression and turns it into a closure, in one pass. Constant parts are worked out at once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, cast

from polgen.errors import Diagnostic, PolgenError, Span
from polgen.language import calls, operators, paths
from polgen.language.flow import COMPUTED, Cause, Constant, Fact, Origin
from polgen.language.grammar import Code
from polgen.language.parse import syntax
from polgen.language.runtime import Closure, DerivationNode, Site, shown
from polgen.language.scope import Scope
from polgen.language.types import (
    ANY_NUMBER,
    BOOLEAN,
    NUMBER,
    TEXT,
    TRUTH,
    UNKNOWN,
    Constraint,
    Type,
    described,
    symbols_of,
    type_of,
)
from polgen.scene import Value

_ORDERED = Constraint(NUMBER | TEXT)


def compile_expression(
    expression: syntax.Expression,
    scope: Scope,
    statement: str,
    takes: Constraint | None = None,
    subject: str = "",
) -> Code:
    """`statement` names the draws in it; `subject` is what a message calls the value."""
    compiler = ExpressionCompiler(scope, statement)
    code = compiler.compile(expression)
    if takes:
        code = compiler.fit(code, takes, subject or f"'{statement}'")
    return compiler.finish(code, expression.span)


def constant(value: Value, span: Span) -> Code:
    known = Constant(value, span)
    return Code(lambda frame: value, type_of(value), span, (known,), known)


class ExpressionCompiler:
    def __init__(self, scope: Scope, statement: str) -> None:
        self.scope = scope
        self.context = scope.context
        self.reads: set[Cause] = set()
        self.cost = 0
        self._statement = statement
        self._draws = 0
        self._may_be_skipped = False

    def compile(self, expression: syntax.Expression) -> Code:
        self.cost += 1
        match expression:
            case syntax.Literal():
                return constant(expression.value, expression.span)
            case syntax.Path():
                return paths.compile_path(self, expression)
            case syntax.Call():
                return calls.compile_call(self, expression)
            case syntax.Unary():
                return self._unary(expression)
            case syntax.Arithmetic():
                return self._arithmetic(expression)
            case syntax.Comparison():
                return self._comparison(expression)
            case syntax.Logic():
                return self._logic(expression)
        return self._conditional(cast(syntax.Conditional, expression))

    def finish(self, code: Code, reported_at: Span) -> Code:
        """Gives the code of a whole expression what it reads and costs."""
        for read in self.reads:
            if isinstance(read, Site):
                read.is_whole = read.span == reported_at
        reached = [Fact("exists", self.scope.symbol.name)] if self.scope.symbol else []
        self.context.flow.note_reading(reported_at, [*self.reads, *self.scope.control, *reached])
        return code._replace(reads=frozenset(self.reads), cost=self.cost)

    def lazily(self, expression: syntax.Expression) -> Code:
        """Compiles an operand that short-circuiting may skip."""
        before, self._may_be_skipped = self._may_be_skipped, True
        code = self.compile(expression)
        self._may_be_skipped = before
        return code

    def fit(self, code: Code, takes: Constraint, subject: str) -> Code:
        """Checks now what can be checked now, and the rest each time that the code runs."""
        if not code.type or not takes.type:
            return code
        if not code.type & takes.type:
            message = f"{subject} must be {described(takes.type)}, but {_is(code)}"
            return self.failed("type", message, code.span, _type_hint(code, takes.type))
        constants = [origin for origin in code.origins if isinstance(origin, Constant)]
        for value, span in constants:
            if not type_of(value) <= takes.type:
                return self.fit(constant(value, span), takes, subject)
        refused = [known for known in constants if takes.holds and not takes.holds(known.value)]
        for known in refused:
            self._report(takes.complaint(subject, *known))
        if refused and not self._may_be_skipped:
            return self.unknown(code.span)
        all_checked = len(constants) == len(code.origins) and not refused
        if code.bounds and takes.holds and takes.is_interval:
            all_checked = all(map(takes.holds, code.bounds))
        run = code.run
        if not code.type <= takes.type:
            run = operators.type_checked(run, takes.type, subject, code.span)
        if takes.holds and not all_checked:
            run = operators.range_checked(code._replace(run=run), takes, subject, self.context.flow)
        return code._replace(
            run=run, type=code.type & takes.type, constant=None if refused else code.constant
        )

    def computed(self, run: Closure, kinds: Type, span: Span, operands: Sequence[Code]) -> Code:
        if not all(operand.type for operand in operands):
            return self.unknown(span)._replace(type=kinds)
        if all(operand.constant for operand in operands) and (value := self.trial(run)):
            return constant(value[0], span)
        return Code(run, kinds, span, (COMPUTED,))

    def trial(self, run: Closure) -> tuple[Any] | None:
        """Runs a closure that needs no frame, and reports its fault."""
        try:
            return (run(cast(DerivationNode, None)),)
        except PolgenError as error:
            self._report(error.diagnostics[0])
            return None

    def _report(self, problem: Diagnostic) -> None:
        """A fault that may never be reached is only a warning."""
        self.context.problems.append(problem.as_warning() if self._may_be_skipped else problem)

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

    def failed(self, code: str, message: str, span: Span, hint: str | None = None) -> Code:
        self.context.problems.append(Diagnostic(code, message, span, hint))
        return self.unknown(span)

    def unknown(self, span: Span) -> Code:
        return Code(lambda frame: None, UNKNOWN, span, (COMPUTED,))

    def one_of(self, run: Closure, span: Span, values: Sequence[Code]) -> Code:
        """Code that gives one of these values, unchanged."""
        origins: list[Origin] = [origin for value in values for origin in value.origins]
        kinds = UNKNOWN.union(*(value.type for value in values))
        return Code(run, kinds if all(value.type for value in values) else UNKNOWN, span, tuple(origins))

    def _unary(self, unary: syntax.Unary) -> Code:
        takes = TRUTH if unary.operator == "not" else ANY_NUMBER
        operand = self.fit(self.compile(unary.operand), takes, f"what follows '{unary.operator}'")
        return self.computed(operators.unary(unary.operator, operand.run), takes.type, unary.span, [operand])

    def _arithmetic(self, chain: syntax.Arithmetic) -> Code:
        operands = []
        for sign, operand in [(chain.rest[0][0], chain.first), *chain.rest]:
            operands.append(self.fit(self.compile(operand), ANY_NUMBER, f"each side of '{sign.text}'"))
        steps = [(sign, code.run) for (sign, _), code in zip(chain.rest, operands[1:], strict=True)]
        run = operators.arithmetic(operands[0].run, steps, chain.span)
        return self.computed(run, NUMBER, chain.span, operands)

    def _logic(self, logic: syntax.Logic) -> Code:
        operands: list[Code] = []
        for operand in logic.operands:
            code = self.lazily(operand) if operands else self.compile(operand)
            operands.append(self.fit(code, TRUTH, f"each side of '{logic.operator}'"))
        run = operators.logic(logic.operator, [operand.run for operand in operands])
        return self.computed(run, BOOLEAN, logic.span, operands)

    def _conditional(self, conditional: syntax.Conditional) -> Code:
        cases: list[tuple[Code, Code]] = []
        for value, test in conditional.cases:
            result = self.lazily(value)
            code = self.lazily(test) if cases else self.compile(test)
            cases.append((self.fit(code, TRUTH, "the test after 'if'"), result))
        otherwise = self.lazily(conditional.otherwise)
        run = operators.conditional([(test.run, value.run) for test, value in cases], otherwise.run)
        values = [*(value for _, value in cases), otherwise]
        if all(code.constant for code in (*values, *(test for test, _ in cases))):
            return self.computed(run, UNKNOWN, conditional.span, values)
        return self.one_of(run, conditional.span, values)

    def _comparison(self, chain: syntax.Comparison) -> Code:
        left = first = self.compile(chain.first)
        operands = [first]
        links: list[tuple[operators.Binary, Closure]] = []
        for sign, expression in chain.rest:
            if isinstance(expression, syntax.Options):
                others = [self.compile(item) for item in expression.items]
                right = self.unknown(expression.span)._replace(run=operators.all_of(others))
                if expression is not chain.rest[-1][1]:
                    self.failed(
                        "type", f"nothing can be compared with the list after '{sign.text}'", sign.span
                    )
            else:
                right = self.lazily(expression) if links else self.compile(expression)
                others = [right]
            self._check_comparable(sign, left, others)
            alike = len(UNKNOWN.union(left.type, *(other.type for other in others))) == 1
            links.append((operators.comparer(sign, alike), right.run))
            operands += others
            left = right
        return self.computed(operators.comparison(first.run, links), BOOLEAN, chain.span, operands)

    def _check_comparable(self, sign: syntax.Word, left: Code, others: list[Code]) -> None:
        ordering = sign.text in ("<", "<=", ">", ">=")
        for right in others:
            if ordering and not all(
                self.fit(side, _ORDERED, f"each side of '{sign.text}'").type for side in (left, right)
            ):
                continue
            both_nodes = symbols_of(left.type) and symbols_of(right.type)
            if left.type and right.type and not left.type & right.type and not both_nodes:
                message = f"'{sign.text}' cannot compare these: {_is(left)}, and {_is(right)}"
                hint = _type_hint(left, right.type) or _type_hint(right, left.type)
                self.failed("type", message, left.span.to(right.span), hint)


def _is(code: Code) -> str:
    text = shown(code.constant.value) if code.constant else f"'{code.span.brief(40)}'"
    return f"{text} is {'a boolean' if code.type == BOOLEAN else described(code.type)}"


def _type_hint(code: Code, wanted: Type) -> str | None:
    origin = code.origins[0]
    if origin and not isinstance(origin, Constant) and origin.kind == "label":
        return 'a label is always text: compare it with "3" or "true", in quotes'
    if code.type == NUMBER and wanted == BOOLEAN and not code.constant:
        return f"compare it with something, as in '{code.span.brief(40)} > 0'"
    return None
