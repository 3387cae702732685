"""Checks labels, and the names of classes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from polgen.errors import Diagnostic, Span
from polgen.language import typed
from polgen.language.check.checker import Checker
from polgen.language.check.expressions import checker_for
from polgen.language.check.lists import loop_variables
from polgen.language.check.paths import label_name
from polgen.language.check.scope import Binding, Context, Scope
from polgen.language.check.wording import check_wording
from polgen.language.flow import GEOMETRY, Constant, Fact
from polgen.language.grammar import Label, Symbol
from polgen.language.limits import MAX_LABELS
from polgen.language.parse import syntax
from polgen.language.runtime import fault
from polgen.language.types import (
    BOOLEAN,
    NUMBER,
    SEQUENCE,
    TEXT,
    TRUTH,
    UNKNOWN,
    Constraint,
    node_type,
    shown,
)
from polgen.names import LEADING_COLUMNS, case_clashes, class_name_fault

_LABEL = Constraint(TEXT | NUMBER | BOOLEAN)


def check_labels(scope: Scope, items: list[syntax.Label | syntax.LabelLoop]) -> list[Label]:
    """Adds each label to `scope`, for what follows."""
    context = scope.context
    later = {label.name.text: "a label sees only the labels before it" for label in _written(items)}
    seen: dict[str, Span] = {}
    labels = []
    for item in items:
        for inner, label in _rounds(replace(scope, out_of_sight=later), item):
            name: str | None = label.name.text
            if label.subscript:
                context.indexed_labels.add(label.name.text)
                name = label_name(checker_for(inner, "label"), label.name, label.subscript)
            elif inner.is_repeated:
                message = f"label '{name}' is made in a loop, and needs an index"
                context.error("index", message, label.name.span, f"write 'label {name}[i]'")
            word = syntax.Word(name or label.name.text, Span(*label.name.span))
            if name and (
                (inner.is_repeated and not label.subscript) or not context.is_new(word, seen, "label")
            ):
                continue
            labels.append(_check_label(inner, label._replace(name=word)))
            scope.variables[word.text] = Binding(word.text, TEXT, Fact("label", None, word.text))
    return labels


def _written(items: list[syntax.Label | syntax.LabelLoop]) -> list[syntax.Label]:
    return [
        label for item in items for label in (item.labels if isinstance(item, syntax.LabelLoop) else [item])
    ]


def _rounds(scope: Scope, item: syntax.Label | syntax.LabelLoop) -> Iterator[tuple[Scope, syntax.Label]]:
    if isinstance(item, syntax.Label):
        yield scope, item
        return
    loop, checker = item.loop, checker_for(scope, "for")
    items = checker.known(loop.over, SEQUENCE, "what a top-level 'for' runs over")
    if items and len(scope.variables) + len(items.value) * len(item.labels) > MAX_LABELS:
        scope.context.error(
            "too-many-labels", f"this makes more than {MAX_LABELS:,} labels, which is the limit", loop.span
        )
        items = None
    variables = loop_variables(checker, loop, items.type if items else UNKNOWN)
    # After an error its labels are still checked, once.
    for values in enumerate(items.value if items else [None]):
        inner = replace(scope.inner(), is_repeated=True)
        for (name, kinds), value in zip(variables, values[-len(variables) :], strict=True):
            inner.variables[name.text] = Binding(None, kinds, known=typed.literal(value, name.span))
        yield from ((inner, label) for label in item.labels)


def _check_label(scope: Scope, label: syntax.Label) -> Label:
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
    asked = replace(scope, asked=(name, Binding(name, TEXT, fact)))
    question = check_wording(asked, label.wording, label.name, value.type) if label.wording else None
    return Label(
        name, span, formula, GEOMETRY in context.flow.behind(formula.reads), declared, closed, question
    )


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
    if type(value) is bool:
        return "true" if value else "false"
    if isinstance(value, str) or value is None:
        return shown(value) if value is None else value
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
