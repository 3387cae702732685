"""Checks a call: of a function in the table, or of `choice`, `count` or `has`, which have forms of their own."""

from __future__ import annotations

import math
from dataclasses import replace

from polgen.errors import Span, counted
from polgen.language import typed
from polgen.language.check.checker import Checker
from polgen.language.check.functions import DEFINITIONS, check_application, own_function
from polgen.language.check.kinds import find_symbol
from polgen.language.check.scope import Binding, Layout
from polgen.language.flow import Fact
from polgen.language.functions import FUNCTIONS
from polgen.language.functions.function import Distribution, Function
from polgen.language.parse import syntax
from polgen.language.runtime import Undefined
from polgen.language.typed import Expression, Literal
from polgen.language.types import (
    BOOLEAN,
    NOT_NEGATIVE,
    NUMBER,
    TRUTH,
    UNKNOWN,
    Constraint,
    Kind,
    Type,
    as_json,
    list_of,
    node_type,
    shown,
)

_NAMES = [*FUNCTIONS, "choice", "count", "has"]


def check_call(checker: Checker, call: syntax.Call) -> Expression:
    name, span = call.function
    checker.cost += 3
    own = own_function(checker, call.function)
    if not own and name not in _NAMES:
        hint = checker.context.near(name, [*checker.context.functions, *_NAMES])
        if checker.context.resolve(call.function, checker.context.functions) in checker.context.functions:
            hint = "a function can call only those above it, so there is no recursion"
        return checker.failed("unknown-function", f"there is no function '{name}'", span, hint)
    if not own and name in ("count", "has"):
        return _count(checker, call)
    if call.where:
        return checker.failed("arguments", f"'{name}' takes no 'where'", call.where.span)
    is_random = not own and (name == "choice" or FUNCTIONS[name][0].draws)
    if is_random and (place := checker.scope.without_chance):
        hint = "draw it in a global, an attribute or a let, and read that here"
        return checker.failed("random-here", f"'{name}' is random, which {place} cannot be", span, hint)
    if not own and name == "choice":
        return _choice(checker, call)
    for value, after_colon in call.arguments:
        if after_colon:
            return checker.failed("arguments", f"'{name}' takes no ':'", value.span.to(after_colon.span))
    arguments = [checker.check(argument.value) for argument in call.arguments]
    return check_application(checker, call, own, arguments) if own else _built_in(checker, call, arguments)


def _built_in(checker: Checker, call: syntax.Call, given: list[Expression]) -> Expression:
    name, forms = call.function.text, FUNCTIONS[call.function.text]
    fitting = [form for form in forms if len(_parameters(form, len(given))) == len(given)]
    if not fitting:
        numbers = sorted({len(form.parameters) for form in forms})
        wanted = " or ".join([*map(str, numbers[:-1]), counted(numbers[-1], "argument")])
        message = (
            f"'{name}' takes {wanted}{' or more' * any(form.more for form in forms)}, but has {len(given)}"
        )
        hint = "write " + " or ".join(dict.fromkeys(_written(name, form) for form in forms))
        return checker.failed("arguments", message, call.span, hint)
    function = next((form for form in fitting if _takes(form, given)), fitting[0])
    arguments = [
        checker.fit(argument, takes, f"{parameter} in {_written(name, function)}")
        for argument, (parameter, takes) in zip(given, _parameters(function, len(given)), strict=True)
    ]
    if function.paints and checker.scope.layout is not Layout.CANVAS:
        hint = "it can stand only in a label and in a top-level 'require'"
        return checker.failed("no-boxes", f"'{name}' needs the finished picture", call.function.span, hint)
    if function.measures and any(Kind.NODE in argument.type.kinds for argument in arguments):
        if not checker.may_measure(call.function):
            return Expression(UNKNOWN, call.span)
        arguments = [checker.measured(argument) for argument in arguments]
    if not all(argument.type for argument in arguments):
        return Expression(UNKNOWN, call.span)
    try:
        if function.check:
            function.check(*arguments)
    except Undefined as undefined:
        checker.context.problems.extend(undefined.at(call.span).diagnostics)
        return Expression(UNKNOWN, call.span)
    checker.cost += function.cost
    result = function.result
    kinds = result if isinstance(result, Type) else result(*(argument.type for argument in arguments))
    tree = typed.Call(kinds, call.span, function.apply, arguments, is_sized=function.is_sized)
    return _draw(checker, tree, function.draws) if function.draws else checker.folded(tree, arguments)


def _parameters(function: Function, given: int) -> list[tuple[str, Constraint]]:
    more = [("each", function.more)] * (given - len(function.parameters)) if function.more else []
    return [*function.parameters.items(), *more]


def _takes(function: Function, arguments: list[Expression]) -> bool:
    pairs = zip(arguments, function.parameters.values(), strict=False)
    return all(argument.type.overlaps(takes.type) for argument, takes in pairs)


def _written(name: str, function: Function) -> str:
    return f"'{name}({', '.join(function.parameters)})'"


def _draw(checker: Checker, tree: typed.Call, distribution: Distribution) -> Expression:
    if distribution.mean:
        mean = checker.folded(replace(tree, apply=distribution.mean), tree.arguments)
        tree.mean = mean.value if isinstance(mean, Literal) else None
    if tree.mean is not None and distribution.lies_between_arguments:
        low, high = (argument.value for argument in tree.arguments if isinstance(argument, Literal))
        tree.bounds = (low, high)
    tree.site = checker.site(tree.span, distribution.options)
    return tree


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
        as_json(option.value) if isinstance(option, Literal) else option.span.brief() for option in options
    ]
    weights = [checker.fit(checker.check(weight), NOT_NEGATIVE, "a weight") for weight in weighted]
    weights = weights or [typed.literal(1, call.span)] * len(options)
    listed = checker.folded(typed.Call(list_of(NUMBER), call.span, _weights, weights), weights)
    return checker.one_of(typed.Choice(UNKNOWN, call.span, site, options, listed), options)


def _weights(*weights: float) -> list[float]:
    if not 0 < sum(weights) < math.inf:
        raise Undefined("range", f"has weights that add up to {shown(sum(weights))}")
    return list(weights)


def _count(checker: Checker, call: syntax.Call) -> Expression:
    function, span, outer = call.function.text, call.span, checker.scope
    if outer.function and outer.name == DEFINITIONS:
        return Expression(UNKNOWN, span)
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
        symbol = find_symbol(checker.context, symbol_name)
        binding = Binding(object(), node_type(symbol.name) if symbol else UNKNOWN)
        if name:
            checker.context.check_name(name, "a node")
            checker.context.is_new(name, seen, "the name")
            scope.variables[name.text] = binding
        else:
            scope = replace(scope, tested=(*scope.tested, binding))
        nodes.append((binding.slot, symbol.name if symbol else ""))
        checker.reads.add(Fact("exists", nodes[-1][1]))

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
        return None if expression.steps[0].subscripts else expression.steps[0].name
    return None
