"""Turns a typed expression into a closure, which keeps its span so that a late fault still has a line."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from typing import Any

from polgen.errors import PolgenError, listing
from polgen.language import typed
from polgen.language.compile import operators
from polgen.language.flow import Flow
from polgen.language.grammar import PartName
from polgen.language.runtime import DerivationNode, Undefined, fault
from polgen.language.typed import Closure
from polgen.language.types import shown, type_of

_Step = Callable[[DerivationNode, Any], Any]  # from the node that runs and a value, to a member of that value


def find_part(owner: DerivationNode, name: str, written: typed.PartOf | PartName) -> DerivationNode:
    try:
        return owner.parts[name]
    except KeyError:
        made = [other for other in owner.parts if other.startswith(written.name + "[")]
        hint = f"there is only {listing(made)}" if made else None
        raise fault("missing-index", f"part '{name}' was never made", written.span, hint) from None


class Compiler:
    """`flow` lets a fault say where a wrong value was written."""

    def __init__(self, flow: Flow) -> None:
        self.flow = flow

    def compile(self, tree: typed.Expression) -> Closure:
        closure = self.compile
        match tree:
            case typed.Literal(value=value):
                return lambda node: value
            case typed.Self():
                return lambda node: node
            case typed.Variable(slot=slot):
                return lambda node: node.lets[slot]
            case typed.GlobalValue(name=name):
                return lambda node: node.globals[name]
            case typed.Path():
                return self._path(tree)
            case typed.Call():
                return self._call(tree)
            case typed.Items():
                items = [closure(item) for item in tree.items]
                return lambda node: [item(node) for item in items]
            case typed.Arithmetic():
                rest = [(sign, closure(operand)) for sign, operand in tree.rest]
                return operators.arithmetic(closure(tree.first), rest, tree.span)
            case typed.Comparison():
                lefts = [tree.first, *(operand for _, operand in tree.rest)]
                links = [
                    (operators.comparer(sign, left.type | right.type), closure(right))
                    for left, (sign, right) in zip(lefts, tree.rest, strict=False)
                ]
                return operators.comparison(closure(tree.first), links)
            case typed.Logic():
                return operators.logic(tree.operator, [closure(operand) for operand in tree.operands])
            case typed.Conditional():
                cases = [(closure(test), closure(value)) for test, value in tree.cases]
                return operators.conditional(cases, closure(tree.otherwise))
            case typed.Choice(site=site):
                options, weights = [closure(option) for option in tree.options], closure(tree.weights)
                return lambda node: options[node.run.draws.option(node, site, weights(node))](node)
            case typed.Count():
                return self._count(tree)
        assert isinstance(tree, typed.Checked)
        return self._checked(tree)

    def _path(self, path: typed.Path) -> Closure:
        match path.start, path.members:
            case typed.Self(), [typed.AttributeOf(name)]:
                return lambda node: node.attributes[name]
        start, steps = self.compile(path.start), [self._step(member) for member in path.members]

        def run(node: DerivationNode) -> Any:
            found = start(node)
            for step in steps:
                found = step(node, found)
            return found

        return run

    def _step(self, member: typed.Member) -> _Step:
        match member:
            case typed.AttributeOf(name):
                return lambda node, owner: owner.attributes[name]
            case typed.PartOf(name, subscript):
                if subscript is None:
                    return lambda node, owner: find_part(owner, name, member)
                index = self.compile(subscript)
                return lambda node, owner: find_part(owner, f"{name}[{int(index(node))}]", member)

        def rule_name(node: DerivationNode, owner: DerivationNode) -> str:
            if owner.rule is None:
                raise fault("unknown-name", "'rule' cannot be read before a rule is taken", member.span)
            return owner.rule.name

        return rule_name

    def _call(self, call: typed.Call) -> Closure:
        apply, site, arguments = call.apply, call.site, [self.compile(one) for one in call.arguments]
        known = [one.value for one in call.arguments if isinstance(one, typed.Literal)]
        fixed = known if len(known) == len(arguments) else None

        def run(node: DerivationNode) -> Any:
            values = fixed or [argument(node) for argument in arguments]
            try:
                return apply(node, site, *values) if site else apply(*values)
            except Undefined as undefined:
                raise undefined.at(call.span) from None

        return run

    def _count(self, count: typed.Count) -> Closure:
        top_of, test = self.compile(count.below), self.compile(count.test) if count.test else None
        slots, symbols = zip(*count.nodes, strict=True)
        span, cost, is_has = count.span, count.cost, count.is_has

        def matches(node: DerivationNode) -> int:
            run, top = node.run, top_of(node)
            below = run.nodes[top.id + 1 : top.end]
            run.spend(10 + len(below) * len(symbols) / 3, span)
            candidates = [[one for one in below if one.symbol.name == symbol] for symbol in symbols]
            if test is None and len(candidates) == 1:
                return len(candidates[0])
            found = 0
            for chosen in product(*candidates):
                run.spend(cost, span)
                if len(chosen) > 1 and len(set(chosen)) < len(chosen):
                    continue
                node.lets.update(zip(slots, chosen, strict=True))
                if test is None or test(node):
                    found += 1
                    if is_has:
                        break
            return found

        return (lambda node: matches(node) > 0) if is_has else matches

    def _checked(self, checked: typed.Checked) -> Closure:
        inner, constraint, subject = self.compile(checked.inner), checked.constraint, checked.subject
        wanted, holds, span = constraint.type, constraint.holds, checked.span
        is_of_type = checked.inner.type <= wanted

        def run(node: DerivationNode) -> Any:
            value = inner(node)
            if not (is_of_type or type_of(value) <= wanted):
                raise fault("type", f"{subject} must be {wanted}, but it is {shown(value)}", span)
            if holds and not holds(value):
                written = [one.span for one in self.flow.constants(checked.origins)[0] if one.value == value]
                notes = [f"that value is written at {place.place}" for place in written[:1]]
                raise PolgenError(constraint.complaint(subject, value, span).noting(*notes))
            return value

        return run
