"""Expands the start symbol into a flat list of nodes.

A rule that has napes among its parts is a generator on an explicit stack, so depth costs no recursion.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from weakref import WeakKeyDictionary

from polgen.derivation.copying import Copying
from polgen.derivation.draws import child_key
from polgen.derivation.instances import compile_maker
from polgen.derivation.layout import arrange, project
from polgen.derivation.rejection import Reason, Rejected
from polgen.derivation.statements import Body, compile_rule, compile_start, compile_weights
from polgen.errors import Diagnostic, PolgenError
from polgen.geometry import IDENTITY
from polgen.language.flow import GEOMETRY, Flow
from polgen.language.grammar import Ensure, Grammar, Part, Rule, Symbol
from polgen.language.limits import MAX_DEPTH
from polgen.language.runtime import DerivationNode, Run, fault
from polgen.language.typed import Formula
from polgen.language.types import shown
from polgen.scene import BUILT_IN_ATTRIBUTES, Value


def make_world(
    run: Run, key: bytes, globals_: Mapping[str, Formula], pinned: Mapping[str, Value]
) -> DerivationNode:
    """Draws the globals that are not pinned, in a node that stands above the root."""
    world = DerivationNode()
    world.run, world.key, world.salt, world.parent, world.name = run, key, key, None, ""
    world.original, world.outcomes = None, {}
    values = world.globals = {}
    for name, formula in globals_.items():
        values[name] = pinned[name] if name in pinned else formula.run(world)
    return world


class Expander:
    """Compiles each symbol and rule when it is first needed, so that a large grammar starts quickly."""

    def __init__(self, start: Part, flow: Flow, has_copies: bool) -> None:
        self._flow = flow
        self._makers = cache(partial(compile_maker, flow=flow, has_copies=has_copies))
        self._make_root = compile_start(start, flow, self._makers)
        self._bodies: dict[Symbol, Body] = {}

    def expand(self, world: DerivationNode) -> DerivationNode:
        """Returns the root."""
        root, bodies = self._make_root(world), self._bodies
        napes: Iterator[DerivationNode] = iter((root,))
        stack: list[Iterator[DerivationNode]] = []
        while True:
            for nape in napes:
                if len(stack) >= MAX_DEPTH:
                    raise Rejected(Reason("depth", nape.made_at))
                try:
                    body = bodies[nape.symbol]
                except KeyError:
                    body = bodies[nape.symbol] = self._choosing(nape.symbol)
                if inner := body(nape):
                    stack.append(napes)
                    napes = inner
                    break
            else:
                if not stack:
                    return root
                napes = stack.pop()

    def _choosing(self, symbol: Symbol) -> Body:
        site, rules, constant = symbol.choice, symbol.rules, symbol.weights
        if site is None:
            return self._body(rules[0])
        weights_of: Callable[[DerivationNode], list[float]]
        weights_of = (lambda node: constant) if constant else compile_weights(symbol, self._flow)
        bodies = cache(lambda taken: self._body(rules[taken]))

        def choose(node: DerivationNode) -> Iterator[DerivationNode] | None:
            weights = weights_of(node)
            if not 0 < sum(weights) < math.inf:
                raise PolgenError(_no_rule(node, sum(weights)))
            return bodies(node.run.draws.option(node, site, weights))(node)

        return choose

    def _body(self, rule: Rule) -> Body:
        body = compile_rule(rule, self._flow, self._makers)
        return partial(_until_ensured, body) if rule.ensures else body


_EXPANDERS: WeakKeyDictionary[Grammar, Expander] = WeakKeyDictionary()


def expander_for(grammar: Grammar) -> Expander:
    try:
        return _EXPANDERS[grammar]
    except KeyError:
        return _EXPANDERS.setdefault(grammar, Expander(grammar.start, grammar.flow, grammar.has_copies))


def _no_rule(node: DerivationNode, total: float) -> Diagnostic:
    symbol = node.symbol
    if total:
        return Diagnostic("overflow", f"the weights of '{symbol.name}' add up to too much", symbol.span)
    declared = [
        f"{name} = {shown(value)}"
        for name, value in node.attributes.items()
        if name not in BUILT_IN_ATTRIBUTES
    ]
    note = f"the node is '{node.path or node.name}', made on line {node.made_at.line}"
    note += f", with {', '.join(declared[:8])}" if declared else ""
    hint = "add a rule for this case, or one with no 'when'"
    return Diagnostic("no-rule-applies", f"no rule of '{symbol.name}' applies", symbol.span, hint, (note,))


def _until_ensured(body: Body, node: DerivationNode) -> Iterator[DerivationNode]:
    run, key, attributes, outer_retry = node.run, node.key, node.attributes, node.run.retrying
    number = run.draws.first_try(node)
    outcomes = node.outcomes if type(run.draws) is Copying else {}
    while True:
        node.outcomes = outcomes.copy()
        node.key = node.salt = child_key(key, f"#{number}") if number else key
        node.attributes = attributes.copy()
        node.ensures = []
        draws_before = run.draws.made
        yield from body(node) or ()
        failed = _failed_ensure(node)
        if failed is None:
            run.retrying, node.end = outer_retry, len(run.nodes)
            return
        if run.draws.made == draws_before:
            hint = "only its rule's block runs again, and nothing in that block is random"
            raise fault("never-holds", f"'{failed.span.brief()}' fails, and always will", failed.span, hint)
        number += 1
        node.key = key
        if not run.draws.try_again(node, number):
            raise Rejected(Reason("ensure", failed.span))
        if outer_retry is None or number > outer_retry[1]:
            run.retrying = (failed.span, number)
        del run.nodes[node.id + 1 :]
        node.arranged = False


def _failed_ensure(node: DerivationNode) -> Ensure | None:
    nodes = node.run.nodes
    measured = [ensure for ensure, _ in node.ensures if GEOMETRY in ensure.test.reads]
    if measured:
        below = nodes[node.id :]
        node.run.spend(sum(part.symbol.cost for part in below), measured[0].span)
        arrange(below)
        project(below, IDENTITY)
    for ensure, lets in node.ensures:
        node.lets = lets
        node.run.tries[ensure.span] += 1
        if not ensure.test.run(node):
            node.run.failures[ensure.span] += 1
            return ensure
        node.run.held.add(ensure.span)
    return None
