"""Checks a call: of a function in the table, or of `choice`, `count` or `has`, which have forms of their own."""

from __future__ import annotations

import math
from dataclasses import replace

from polgen.errors import Span, counted
from polgen.language import typed
from polgen.language.check.checker import Checker, one_of
from polgen.language.check.scope import Binding
from polgen.language.flow import GEOMETRY, Fact
from polgen.language.functions import FUNCTIONS
from polgen.language.functions.function import Function
from polgen.language.parse import syntax
from polgen.language.runtime import Undefined
from polgen.language.typed import Expression, Literal
from polgen.language.types import BOOLEAN, NOT_NEGATIVE, NUMBER, TRUTH, UNKNOWN, node_type, shown

_NAMES = [*FUNCTIONS, "choice", "count", "has"]


def check_call(checker: Checker, call: syntax.Call) -> Expression:
    name, span = call.function
    checker.cost += 3
    if name not in _NAMES:
        hint = checker.context.near(name, _NAMES)
        return checker.failed("unknown-function", f"there is no function '{name}'", span, hint)
    if name in ("count", "has"):
        return _count(checker, call)
    if call.where:
        return checker.failed("arguments", f"'{name}' takes no 'where'", call.where.span)
    if (name == "choice" or FUNCTIONS[name].draws) and (place := checker.scope.without_chance):
        hint = "draw it in a global, an attribute or a let, and read that here"
        return checker.failed("random-here", f"'{name}' is random, which {place} cannot be", span, hint)
    return _choice(checker, call) if name == "choice" else _built_in(checker, call, FUNCTIONS[name])


def _built_in(checker: Checker, call: syntax.Call, function: Function) -> Expression:
    if function.measures and not checker.scope.has_boxes:
        message = f"'{call.function.text}' needs boxes, and nothing is laid out yet here"
        hint = "boxes can be read in a label, a top-level 'require' and 'ensure'"
        return checker.failed("no-boxes", message, call.function.span, hint)
    arguments = _arguments(checker, call, function)
    if not all(argument.type for argument in arguments):
        return Expression(UNKNOWN, call.span)
    checker.cost += function.cost
    tree = typed.Call(function.result, call.span, function.apply, arguments)
    if function.measures:
        checker.reads.add(GEOMETRY)
    if not function.draws:
        return checker.folded(tree, arguments)
    mean = checker.folded(replace(tree, apply=function.draws.mean), arguments)
    if isinstance(mean, Literal):
        tree.mean = mean.value
        if function.draws.lies_between_arguments:
            low, high = (argument.value for argument in arguments if isinstance(argument, Literal))
            tree.bounds = (low, high)
    tree.site = checker.site(call.span, function.draws.options)
    return tree


def _arguments(checker: Checker, call: syntax.Call, function: Function) -> list[Expression]:
    name, given, parameters = call.function.text, len(call.arguments), list(function.parameters.items())
    form = f"{name}({', '.join(function.parameters)})"
    if function.more:
        parameters += [("each", function.more)] * (given - len(parameters))
    if given != len(parameters):
        wanted = counted(len(parameters), "argument") + " or more" * bool(function.more)
        message = f"'{name}' takes {wanted}, but has {given}"
        return [checker.failed("arguments", message, call.span, f"write '{form}'")]
    arguments = []
    for (value, after_colon), (parameter, takes) in zip(call.arguments, parameters, strict=True):
        if after_colon:
            return [checker.failed("arguments", f"'{name}' takes no ':'", value.span.to(after_colon.span))]
        arguments.append(checker.fit(checker.check(value), takes, f"{parameter} in '{form}'"))
    return arguments


def _choice(checker: Checker, call: syntax.Call) -> Expression:
    weighted = [argument.after_colon for argument in call.arguments if argument.after_colon]
    if not call.arguments:
        return checker.failed("arguments", "'choice' needs something to choose from", call.span)
    if weighted and len(weighted) < len(call.arguments):
        bare = next(argument.value for argument in call.arguments if not argument.after_colon)
        return checker.failed("arguments", "in 'choice', give every option a weight or none", bare.span)
    site = checker.site(call.span)
    options = [checker.lazily(argument.value) for argument in call.arguments]
    site.options = [
        option.value if isinstance(option, Literal) else option.span.brief() for option in options
    ]
    weights = [checker.fit(checker.check(weight), NOT_NEGATIVE, "a weight") for weight in weighted]
    weights = weights or [typed.literal(1, call.span)] * len(options)
    listed: Expression = typed.Call(UNKNOWN, call.span, _weights, weights)
    checker.folded(typed.Call(NUMBER, call.span, lambda *each: len(_weights(*each)), weights), weights)
    return one_of(typed.Choice(UNKNOWN, call.span, site, options, listed), options)


def _weights(*weights: float) -> tuple[float, ...]:
    if not 0 < sum(weights) < math.inf:
        raise Undefined("range", f"has weights that add up to {shown(sum(weights))}")
    return weights


def _count(checker: Checker, call: syntax.Call) -> Expression:
    function, span, outer = call.function.text, call.span, checker.scope
    if outer.symbol is None or outer.in_defaults:
        return checker.failed("no-node", f"'{function}' has no parts to look at here", call.function.span)
    named = _named_symbols(call)
    if named is None:
        hint = f"write '{function}(S)', '{function}(S where test)' or '{function}(a: S, b: T where test)'"
        return checker.failed("arguments", f"'{function}' takes the names of symbols", span, hint)

    scope = outer.inner().exact("the test after 'where'")
    nodes: list[tuple[object, str]] = []
    seen: dict[str, Span] = {}
    for name, symbol_name in named:
        symbol = checker.context.symbol(symbol_name)
        binding = Binding(object(), node_type(symbol.name) if symbol else UNKNOWN, None)
        if name:
            checker.context.check_name(name, "a node")
            checker.context.is_new(name, seen, "the name")
            scope.variables[name.text] = binding
        else:
            scope = replace(scope, tested=(*scope.tested, binding))
        nodes.append((binding.slot, symbol_name.text))
        checker.reads.add(Fact("exists", symbol_name.text))

    checker.scope, cost_before = scope, checker.cost
    test = checker.fit(checker.lazily(call.where), TRUTH, "the test after 'where'") if call.where else None
    checker.scope = outer
    cost = checker.cost - cost_before + 3 * len(nodes)
    below = outer.tested[-1].read(span) if outer.tested else typed.Self(node_type(outer.symbol.name), span)
    is_has = function == "has"
    return typed.Count(BOOLEAN if is_has else NUMBER, span, below, nodes, test, cost, is_has)


def _named_symbols(call: syntax.Call) -> list[tuple[syntax.Word | None, syntax.Word]] | None:
    """Each node's name, if it has one, and its symbol. None if the call has neither form."""
    if len(call.arguments) == 1 and call.arguments[0].after_colon is None:
        symbol = _plain_name(call.arguments[0].value)
        return [(None, symbol)] if symbol else None
    named: list[tuple[syntax.Word | None, syntax.Word]] = []
    for value, after_colon in call.arguments:
        name, symbol = _plain_name(value), _plain_name(after_colon)
        if not name or not symbol:
            return None
        named.append((name, symbol))
    return named or None


def _plain_name(expression: syntax.Expression | None) -> syntax.Word | None:
    if isinstance(expression, syntax.Path) and len(expression.steps) == 1:
        return None if expression.steps[0].subscript else expression.steps[0].name
    return None
