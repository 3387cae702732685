"""Expands the start symbol into a flat list of nodes.

Each rule runs as a generator on an explicit stack, so depth costs no recursion.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from typing import Any

from polgen.derivation.copying import Copying
from polgen.derivation.draws import child_key
from polgen.derivation.instances import instantiate
from polgen.derivation.layout import arrange, project
from polgen.derivation.rejection import Reason, Rejected
from polgen.errors import Diagnostic, PolgenError
from polgen.geometry import IDENTITY
from polgen.language import grammar
from polgen.language.compile.support import find_part
from polgen.language.flow import GEOMETRY
from polgen.language.grammar import Block, Ensure, For, ForEach, Join, Let, Part, Place, Rule, Set, Tie, When
from polgen.language.limits import MAX_DEPTH
from polgen.language.runtime import DerivationNode, OutOfWork, PartPoint, Run, fault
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


def expand(world: DerivationNode, start: Part) -> DerivationNode:
    """Returns the root."""
    root = instantiate(world, start, start.name.name, None)
    stack = [_derive(root)]
    while stack:
        nape = next(stack[-1], None)
        if nape is None:
            stack.pop()
        elif len(stack) < MAX_DEPTH:
            stack.append(_derive(nape))
        else:
            raise Rejected(Reason("depth", nape.made_at))
    return root


def _derive(node: DerivationNode) -> Iterator[DerivationNode]:
    """Yields each part that is a nape, to be derived before the next statement runs."""
    _clear(node)
    rule = node.rule = _choose_rule(node) if node.symbol.choice else node.symbol.rules[0]
    yield from _until_ensured(node, rule) if rule.ensures else _execute(node, rule.block)
    node.end = len(node.run.nodes)


def _clear(node: DerivationNode) -> None:
    node.lets = {}
    node.parts = {}
    node.ties = {}
    node.joins = []
    node.places = []
    node.fixed = {}


def _choose_rule(node: DerivationNode) -> Rule:
    symbol = node.symbol
    weights = symbol.weights or [
        rule.weight.run(node) if rule.guard is None or rule.guard.run(node) else 0 for rule in symbol.rules
    ]
    if not 0 < sum(weights) < math.inf:
        raise PolgenError(_no_rule(node, sum(weights)))
    assert symbol.choice
    return symbol.rules[node.run.draws.option(node, symbol.choice, weights)]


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


def _until_ensured(node: DerivationNode, rule: Rule) -> Iterator[DerivationNode]:
    run, key, attributes, outer_retry = node.run, node.key, node.attributes, node.run.retrying
    number = run.draws.first_try(node)
    outcomes = node.outcomes if type(run.draws) is Copying else {}
    while True:
        node.outcomes = outcomes.copy()
        node.key = node.salt = child_key(key, f"#{number}") if number else key
        node.attributes = attributes.copy()
        node.ensures = []
        draws_before = run.draws.made
        yield from _execute(node, rule.block)
        failed = _failed_ensure(node)
        if failed is None:
            run.retrying = outer_retry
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
        _clear(node)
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


def _execute(node: DerivationNode, block: Block) -> Iterator[DerivationNode]:
    run = node.run
    run.work -= block.cost
    if run.work < 0:
        raise OutOfWork(block.span)
    step: Any
    for step in block.steps:
        kind = type(step)
        if kind is Part:
            name, indexed, span = step.name
            if indexed:
                name = indexed.run(node)
            if name in node.parts:
                raise fault("duplicate", f"this rule already has a part '{name}'", span)
            part = node.parts[name] = instantiate(node, step, name, node)
            if part.end is None:
                yield part
        elif kind is Join:
            node.joins.append((step.span, [_end(node, end) for end in step.ends]))
        elif kind is Tie:
            node.ties[step.point] = _end(node, step.end)
        elif kind is Set:
            node.attributes[step.name] = step.value.run(node)
        elif kind is Let:
            node.lets[step.slot] = step.value.run(node)
        elif kind is When:
            if step.test.run(node):
                yield from _execute(node, step.block)
        elif kind is Place:
            end = _end(node, step.end) if step.end else (part, "origin", 0.0, 0.0)
            node.places.append((step.span, end, step.at.run(node)))
        elif kind is For:
            salt = node.salt
            for counter in range(int(step.start.run(node)), int(step.stop.run(node))):
                node.lets[step.slot] = counter
                node.salt = b"%b@%d" % (salt, counter)
                yield from _execute(node, step.block)
            node.salt = salt
        elif kind is ForEach:
            salt = node.salt
            for position, item in enumerate(step.items.run(node)):
                node.lets[step.position], node.lets[step.slot] = position, item
                node.salt = b"%b@%d" % (salt, position)
                yield from _execute(node, step.block)
            node.salt = salt
        elif kind is Ensure:
            node.ensures.append((step, node.lets.copy()))
        elif step.test.run(node):
            run.held.add(step.span)
        else:
            raise Rejected(Reason("require", step.span))


def _end(node: DerivationNode, end: grammar.End) -> PartPoint:
    name, point, offset = end
    part = find_part(node, name.indexed.run(node), name) if name.indexed else node.parts[name.name]
    dx, dy = offset.run(node) if offset else (0.0, 0.0)
    return part, point, dx, dy
