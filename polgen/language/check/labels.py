"""Checks labels, and the names of classes."""

from __future__ import annotations

from functools import partial
from typing import Any

from polgen.errors import Diagnostic, Span
from polgen.language import typed
from polgen.language.check.checker import Checker
from polgen.language.check.expressions import checker_for
from polgen.language.check.scope import Binding, Context, Scope
from polgen.language.flow import GEOMETRY, Constant, Fact
from polgen.language.grammar import Label, Symbol
from polgen.language.parse import syntax
from polgen.language.runtime import fault
from polgen.language.types import BOOLEAN, NUMBER, TEXT, TRUTH, Constraint, node_type, shown
from polgen.names import LEADING_COLUMNS, case_clashes, class_name_fault

_LABEL = Constraint(TEXT | NUMBER | BOOLEAN)


def check_label(scope: Scope, label: syntax.Label) -> Label:
    """Adds the label to `scope`, for what follows."""
    context, (name, span) = scope.context, label.name
    context.check_name(label.name, "a label")
    if name in LEADING_COLUMNS:
        context.error("reserved-name", f"a label cannot be named '{name}': labels.csv has that column", span)
    checker = checker_for(scope, name)
    if isinstance(label.body, list):
        value = _clauses(checker, label.name, label.body)
    else:
        value = checker.fit(checker.check(label.body), _LABEL, f"label '{name}'")
    constants, closed = context.flow.constants(value.origins)
    if value.type == BOOLEAN and not closed:
        constants, closed = [Constant(False, value.span), Constant(True, value.span)], True
    declared: dict[str, Span] = {}
    for constant, written_at in constants:
        if not (isinstance(constant, float) and not constant.is_integer()):
            declared.setdefault(_as_text(name, written_at, constant), written_at)
    text = value
    if value.type != TEXT:
        text = typed.Call(
            TEXT, value.span, partial(_as_text, name, value.span), [value], origins=value.origins
        )
        checker.folded(text, [value])
    formula, fact = checker.finish(text, value.span), Fact("label", None, name)
    context.flow.add(fact, formula.reads, value.origins if value.type == TEXT else [None])
    scope.variables[name] = Binding(name, TEXT, fact)
    return Label(name, span, formula, GEOMETRY in context.flow.behind(formula.reads), declared, closed)


def rule_as_label(context: Context, start: Symbol) -> Label:
    """The class of a grammar that has no label."""
    span, declared = start.span, {rule.name: rule.span for rule in start.rules}
    origins = tuple(Constant(rule.name, rule.span) for rule in start.rules)
    tree = typed.Path(
        TEXT, span, typed.Self(node_type(start.name), span), [typed.RuleOf(span)], origins=origins
    )
    formula = context.formula(tree, frozenset({Fact("rule", start.name)}))
    return Label("rule", span, formula, False, declared, closed=True)


def check_class_names(context: Context, label: Label) -> None:
    """Names that come through an attribute may never arrive; they are checked as samples are made."""
    for value, span in (origin for origin in label.value.tree.origins if isinstance(origin, Constant)):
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


def _as_text(label: str, span: Span, value: Any) -> str:
    if isinstance(value, str | bool) or value is None:
        return value if isinstance(value, str) else shown(value)
    if value != int(value):
        message = f"label '{label}' must be text, a whole number or a boolean, but it is {value!r}"
        raise fault("range", message, span, "use 'round', or clauses that name the ranges")
    return str(int(value))


def _clauses(checker: Checker, name: syntax.Word, clauses: list[syntax.Clause]) -> typed.Expression:
    if not clauses:
        checker.failed("label-hole", f"label '{name.text}' has no clause", name.span)

    def no_clause() -> str:
        hint = "add a clause for this case, or end with 'otherwise'"
        raise fault("label-hole", f"no clause of label '{name.text}' holds", name.span, hint)

    tree = typed.Conditional(TEXT, name.span, [], typed.Call(TEXT, name.span, no_clause, []))
    for text, test in clauses:
        if test:
            condition = checker.fit(checker.check(test), TRUTH, "the test after 'when'")
            tree.cases.append((condition, typed.literal(*text)))
        else:
            tree.otherwise = typed.literal(*text)
    tree.origins = tuple(Constant(*clause.text) for clause in clauses)
    return tree
