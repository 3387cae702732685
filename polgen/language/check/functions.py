"""Checks the grammar's own functions. A body is checked anew for each call, so each call has its own draws."""

from __future__ import annotations

from collections import ChainMap
from dataclasses import replace

from polgen.errors import Span, counted
from polgen.language import typed
from polgen.language.check.checker import Checker
from polgen.language.check.lists import bind
from polgen.language.limits import MAX_NESTING
from polgen.language.parse import syntax
from polgen.language.runtime import call_note
from polgen.language.typed import Expression
from polgen.language.types import UNKNOWN

DEFINITIONS = "(functions)"  # the name of the scope in which each is checked once, called or not


def own_function(checker: Checker, name: syntax.Word) -> syntax.Function | None:
    """Within a function, only those above it."""
    functions = checker.context.functions
    wanted = checker.context.resolve(name, functions)
    if wanted in functions and checker.scope.function:
        first = next(one for one in functions if one in (wanted, checker.scope.function))
        return None if first == checker.scope.function else functions[wanted]
    return functions.get(wanted)


def check_application(
    checker: Checker, call: syntax.Call, function: syntax.Function, arguments: list[Expression]
) -> Expression:
    context, name = checker.context, call.function.text
    if len(arguments) != len(function.parameters):
        message = f"'{name}' takes {counted(len(function.parameters), 'argument')}, but has {len(arguments)}"
        form = f"{name}({', '.join(parameter.text for parameter in function.parameters)})"
        return checker.failed("arguments", message, call.span, f"write '{form}'")
    if checker.scope.name == DEFINITIONS:
        return Expression(UNKNOWN, call.span)
    context.called_functions.add(function.name.text)
    if checker.depth + function.body.depth > MAX_NESTING:
        message = (
            f"with its functions written out, this is nested more than {MAX_NESTING} deep, which is the limit"
        )
        return checker.failed("nesting", message, call.span)
    slots, body = _check_body(checker, function, arguments, call_note(name, call.span))
    return typed.Application(
        body.type, call.span, name, list(zip(slots, arguments, strict=True)), body, origins=body.origins
    )


def check_definition(checker: Checker, function: syntax.Function) -> None:
    """Finds what is wrong whatever it is called with."""
    seen: dict[str, Span] = {}
    for parameter in function.parameters:
        checker.context.is_new(parameter, seen, "argument")
    _check_body(checker, function, [Expression(UNKNOWN, function.name.span)] * len(function.parameters))


def _check_body(
    checker: Checker, function: syntax.Function, arguments: list[Expression], *notes: str
) -> tuple[list[object], Expression]:
    context, outer, problems_before = checker.context, checker.scope, len(checker.context.problems)
    checker.scope = replace(
        outer, function=function.name.text, is_repeated=True, variables=ChainMap(), tested=(), out_of_sight={}
    )
    slots = [bind(checker, name, one.type) for name, one in zip(function.parameters, arguments, strict=True)]
    body = checker.check(function.body)
    checker.scope = outer
    # A fault is reported for the first call that meets it.
    found = context.problems[problems_before:]
    fresh = [
        problem for problem in found if (problem.code, problem.span) not in context.reported_in_functions
    ]
    context.problems[problems_before:] = [problem.noting(*notes) for problem in fresh]
    if not outer.function:
        context.reported_in_functions.update((problem.code, problem.span) for problem in fresh)
    return slots, body
