"""Compiles labels, and checks the names of classes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from polgen.errors import Diagnostic, Span
from polgen.language.expressions import ExpressionCompiler, compile_expression
from polgen.language.flow import GEOMETRY, Constant, Fact, Origin
from polgen.language.grammar import Code, Label, Symbol
from polgen.language.parse import syntax
from polgen.language.runtime import DerivationNode, fault, shown
from polgen.language.scope import Context, Scope, Variable
from polgen.language.types import BOOLEAN, NUMBER, TEXT, TRUTH, Constraint
from polgen.names import LEADING_COLUMNS, case_clashes, class_name_fault


def compile_label(scope: Scope, label: syntax.Label) -> Label:
    """Adds the label to `scope`, for what follows."""
    context, (name, span) = scope.context, label.name
    context.check_name(label.name, "a label")
    if name in LEADING_COLUMNS:
        context.error("reserved-name", f"a label cannot be named '{name}': labels.csv has that column", span)
    if isinstance(label.body, list):
        code = _clauses(scope, label.name, label.body)
    else:
        code = compile_expression(
            label.body, scope, name, Constraint(TEXT | NUMBER | BOOLEAN), f"label '{name}'"
        )
    constants, closed = context.flow.constants(code.origins)
    if code.type == BOOLEAN and not closed:
        constants, closed = [Constant(False, code.span), Constant(True, code.span)], True
    as_text = _text_maker(name, code.span)
    if code.constant:
        ExpressionCompiler(scope, name).trial(lambda frame: as_text(code.run(frame)))
    declared: dict[str, Span] = {}
    for value, written_at in constants:
        if not (isinstance(value, float) and not value.is_integer()):
            declared.setdefault(as_text(value), written_at)
    fact = Fact("label", None, name)
    context.flow.add(fact, code.reads, code.origins if code.type == TEXT else [None])
    scope.variables[name] = Variable(name, TEXT, fact)
    run = code.run
    text = code if code.type == TEXT else code._replace(run=lambda frame: as_text(run(frame)))
    return Label(name, span, text, GEOMETRY in context.flow.behind(code.reads), declared, closed)


def rule_as_label(start: Symbol) -> Label:
    """The class of a grammar that has no label."""
    origins = tuple(Constant(rule.name, rule.span) for rule in start.rules)
    reads = frozenset({Fact("rule", start.name)})
    code = Code(lambda frame: frame.rule and frame.rule.name, TEXT, start.span, origins, reads=reads)
    return Label("rule", start.span, code, False, {rule.name: rule.span for rule in start.rules}, closed=True)


def check_class_names(context: Context, label: Label) -> None:
    """Names that come through an attribute may never arrive; they are checked as samples are made."""
    for value, span in (origin for origin in label.value.origins if isinstance(origin, Constant)):
        if isinstance(value, str) and (problem := class_name_problem(value, span)):
            context.problems.append(problem)
    for name, other in case_clashes(label.declared):
        context.problems.append(case_clash(name, other, label.declared[name]))


def class_name_problem(name: str, span: Span) -> Diagnostic | None:
    why = class_name_fault(name)
    hint = "a class becomes a folder and a spreadsheet cell"
    return Diagnostic("class-name", f"'{name}' cannot be a class: {why}", span, hint) if why else None


def case_clash(name: str, other: str, span: Span) -> Diagnostic:
    message = f"classes '{name}' and '{other}' differ only by case"
    return Diagnostic("class-case", message, span, "on macOS and Windows they would share one folder")


def _text_maker(name: str, span: Span) -> Callable[[Any], str]:
    def as_text(value: Any) -> str:
        if isinstance(value, str | bool) or value is None:
            return value if isinstance(value, str) else shown(value)
        if value != int(value):
            message = f"label '{name}' must be text, a whole number or a boolean, but it is {value!r}"
            raise fault("range", message, span, "use 'round', or clauses that name the ranges")
        return str(int(value))

    return as_text


def _clauses(scope: Scope, name: syntax.Word, clauses: list[syntax.Clause]) -> Code:
    if not clauses:
        scope.context.error("label-hole", f"label '{name.text}' has no clause", name.span)
    compiler = ExpressionCompiler(scope, name.text)
    cases = [
        (
            text.text,
            compiler.fit(compiler.compile(test), TRUTH, "the test after 'when'").run if test else None,
        )
        for text, test in clauses
    ]

    def run(frame: DerivationNode) -> str:
        for text, test in cases:
            if test is None or test(frame):
                return text
        hint = "add a clause for this case, or end with 'otherwise'"
        raise fault("label-hole", f"no clause of label '{name.text}' holds", name.span, hint)

    origins: tuple[Origin, ...] = tuple(Constant(*clause.text) for clause in clauses)
    return compiler.finish(Code(run, TEXT, name.span, origins), name.span)
