"""Compiles `count` and `has`."""

from __future__ import annotations

from dataclasses import replace
from itertools import product
from typing import TYPE_CHECKING

from polgen.errors import Span
from polgen.language.flow import COMPUTED, Fact
from polgen.language.grammar import Code
from polgen.language.parse import syntax
from polgen.language.runtime import DerivationNode
from polgen.language.scope import Variable
from polgen.language.types import BOOLEAN, NUMBER, TRUTH, UNKNOWN, node_type

if TYPE_CHECKING:
    from polgen.language.expressions import ExpressionCompiler


def compile_count(compiler: ExpressionCompiler, call: syntax.Call) -> Code:
    function, span, outer = call.function.text, call.span, compiler.scope
    if outer.symbol is None or outer.in_defaults:
        return compiler.failed("no-node", f"'{function}' has no parts to look at here", call.function.span)
    bindings = _bindings(call)
    if bindings is None:
        hint = f"write '{function}(S)', '{function}(S where test)' or '{function}(a: S, b: T where test)'"
        return compiler.failed("arguments", f"'{function}' takes the names of symbols", span, hint)

    scope = outer.inner().exact("the test after 'where'")
    symbols, slots = [], []
    seen: dict[str, Span] = {}
    for name, symbol_name in bindings:
        symbol = compiler.context.symbol(symbol_name)
        variable = Variable(object(), node_type(symbol.name) if symbol else UNKNOWN, None)
        if name:
            compiler.context.check_name(name, "a node")
            compiler.context.is_new(name, seen, "the name")
            scope.variables[name.text] = variable
        else:
            scope = replace(scope, tested=(*scope.tested, variable))
        symbols.append(symbol_name.text)
        slots.append(variable.slot)
        compiler.reads.add(Fact("exists", symbol_name.text))

    compiler.scope, cost_before = scope, compiler.cost
    test = (
        compiler.fit(compiler.lazily(call.where), TRUTH, "the test after 'where'").run if call.where else None
    )
    compiler.scope = outer
    cost = compiler.cost - cost_before + 3 * len(slots)
    self_slot = outer.tested[-1].slot if outer.tested else None
    stop_at_first = function == "has"

    def matches(frame: DerivationNode) -> int:
        run, lets = frame.run, frame.lets
        top = frame if self_slot is None else lets[self_slot]
        below = run.nodes[top.id + 1 : top.end]
        run.spend(10 + len(below) * len(symbols) / 3, span)
        candidates = [_of_symbol(below, symbol) for symbol in symbols]
        if test is None and len(candidates) == 1:
            return len(candidates[0])
        found = 0
        for nodes in product(*candidates):
            run.spend(cost, span)
            if len(nodes) > 1 and len(set(nodes)) < len(nodes):
                continue
            lets.update(zip(slots, nodes, strict=True))
            if test is None or test(frame):
                found += 1
                if stop_at_first:
                    break
        return found

    if stop_at_first:
        return Code(lambda frame: matches(frame) > 0, BOOLEAN, span, (COMPUTED,))
    return Code(matches, NUMBER, span, (COMPUTED,))


def _of_symbol(nodes: list[DerivationNode], symbol: str) -> list[DerivationNode]:
    return [node for node in nodes if node.symbol.name == symbol]


def _bindings(call: syntax.Call) -> list[tuple[syntax.Word | None, syntax.Word]] | None:
    """Each node's name, if it has one, and its symbol. None if the call has neither form."""
    if len(call.arguments) == 1 and call.arguments[0].after_colon is None:
        symbol = _plain_name(call.arguments[0].value)
        return [(None, symbol)] if symbol else None
    bindings: list[tuple[syntax.Word | None, syntax.Word]] = []
    for value, after_colon in call.arguments:
        name, symbol = _plain_name(value), _plain_name(after_colon)
        if not name or not symbol:
            return None
        bindings.append((name, symbol))
    return bindings or None


def _plain_name(expression: syntax.Expression | None) -> syntax.Word | None:
    if isinstance(expression, syntax.Path) and len(expression.steps) == 1:
        return None if expression.steps[0].subscript else expression.steps[0].name
    return None
