"""Resolves names and paths: lets or labels, then parts, then attributes, then globals."""

from __future__ import annotations

from functools import reduce
from operator import or_

from polgen.colors import parse_color
from polgen.errors import Span
from polgen.language import typed
from polgen.language.check.checker import Checker
from polgen.language.check.scope import Binding
from polgen.language.flow import COMPUTED, Fact
from polgen.language.parse import syntax
from polgen.language.typed import Expression
from polgen.language.types import NODE, TEXT, WHOLE, Type, node_type


def check_path(checker: Checker, path: syntax.Path) -> Expression:
    first, *rest = path.steps
    tree = _first_step(checker, first, path.span)
    for step in rest:
        checker.cost += 2
        if tree.type and not tree.type <= NODE:
            message = f"'{step.name.text}' cannot be read from {tree.type}, only from a node"
            return checker.failed("type", message, step.name.span)
        tree = _member(checker, tree, step)
    return tree


def check_subscript(checker: Checker, step: syntax.Step, indexed: bool) -> Expression | None:
    name, span = step.name
    if indexed and not step.subscript:
        checker.failed("index", f"part '{name}' needs an index", span, f"write '{name}[0]', say")
    if not indexed and step.subscript:
        checker.failed("index", f"part '{name}' has no index", step.subscript.span)
    if not step.subscript:
        return None
    checker.cost += 4
    return checker.fit(checker.check(step.subscript), WHOLE, f"the index of '{name}'")


def _first_step(checker: Checker, step: syntax.Step, span: Span) -> Expression:
    scope, context, name = checker.scope, checker.context, step.name.text
    for tested in reversed(scope.tested):
        if name == "self":
            return _unindexed(checker, step, tested.read(span))
        own = (name in _members(checker, s) or name in context.unsure_parts[s] for s in tested.type.symbols)
        if any(own) or not tested.type:
            return _member(checker, tested.read(span), step)
    if name in scope.variables:
        return _unindexed(checker, step, _variable(checker, scope.variables[name], span))
    if symbol := scope.symbol:
        node = typed.Self(node_type(symbol.name), span)
        if known := scope.parts.get(name):
            part = typed.PartOf(name, check_subscript(checker, step, known.indexed), step.name.span)
            return _then(node, part, known.type)
        if name == "self" and name not in scope.undeclared:
            return _unindexed(checker, step, node)
        if name in symbol.types and name not in scope.undeclared:
            return _unindexed(checker, step, _attribute(checker, node, name, scope.finished))
        if name == "rule":
            return _member(checker, node, step)
    if name in context.globals:
        return _unindexed(checker, step, _global(checker, step.name, span))
    return _unknown_name(checker, step.name)


def _then(owner: Expression, member: typed.Member, result: Type, *facts: Fact) -> Expression:
    """A path stays flat, however long it is."""
    start, members = (owner.start, owner.members) if isinstance(owner, typed.Path) else (owner, [])
    return typed.Path(result, owner.span, start, [*members, member], origins=facts or (COMPUTED,))


def _unindexed(checker: Checker, step: syntax.Step, tree: Expression) -> Expression:
    if step.subscript:
        return checker.failed("index", f"'{step.name.text}' is not a part, and has no index", step.name.span)
    return tree


def _variable(checker: Checker, binding: Binding, span: Span) -> Expression:
    if binding.fact:
        checker.reads.add(binding.fact)
    return binding.read(span)


def _global(checker: Checker, word: syntax.Word, span: Span) -> Expression:
    name, context = word.text, checker.context
    if checker.scope.tested and name in context.rebound_globals:
        message = f"'{name}' has here the value from outside the test, not the one that 'with' gave the node"
        context.warn("outer-global", message, word.span, f"give the node an attribute: '{name} = {name}'")
    fact = Fact("global", None, name)
    checker.reads.add(fact)
    context.read_globals.add(name)
    return typed.GlobalValue(context.globals[name], span, name, origins=(fact,))


def _attribute(checker: Checker, owner: Expression, name: str, finished: bool) -> Expression:
    symbols, stages = sorted(owner.type.symbols), ("final",) if finished else ("initial", "final")
    facts = [Fact(stage, symbol, name) for symbol in symbols for stage in stages]
    checker.reads.update(facts)
    result = reduce(or_, (checker.context.symbols[symbol].types[name] for symbol in symbols))
    return _then(owner, typed.AttributeOf(name), result, *facts)


def _members(checker: Checker, symbol: str) -> list[str]:
    known = checker.context.symbols[symbol]
    return [*checker.context.sure_parts[symbol], *known.types, *([] if known.is_primitive else ["rule"])]


def _member(checker: Checker, owner: Expression, step: syntax.Step) -> Expression:
    scope, context, (name, span) = checker.scope, checker.context, step.name
    if not owner.type:
        return owner
    symbols = sorted(owner.type.symbols)
    is_attribute = all(name in context.symbols[symbol].types for symbol in symbols)
    if scope.in_defaults and (name in scope.undeclared or not is_attribute):
        return _unknown_name(checker, step.name)
    parts = [part for symbol in symbols if (part := context.sure_parts[symbol].get(name))]
    if len(parts) == len(symbols):
        result = reduce(or_, (part.type for part in parts))
        if subscript := check_subscript(checker, step, parts[0].indexed):
            checker.reads.update(Fact("exists", symbol) for symbol in result.symbols)
        return _then(owner, typed.PartOf(name, subscript, span), result)
    if is_attribute:
        may_be_self = scope.symbol is not None and scope.symbol.name in symbols and not scope.finished
        return _unindexed(checker, step, _attribute(checker, owner, name, finished=not may_be_self))
    if name == "rule" and not any(context.symbols[symbol].is_primitive for symbol in symbols):
        facts = [Fact("rule", symbol) for symbol in symbols]
        checker.reads.update(facts)
        return _then(owner, typed.RuleOf(span), TEXT, *facts)
    symbol = next((symbol for symbol in symbols if name not in _members(checker, symbol)), symbols[0])
    if name in context.unsure_parts[symbol]:
        return _optional_part(checker, symbol, step.name)
    hint = context.near(name, _members(checker, symbol))
    if name in context.symbols[symbol].points:
        hint = f"'{name}' is a point, which only 'join', 'tie' and 'place' can use"
    return checker.failed("unknown-member", f"'{symbol}' has no part or attribute '{name}'", span, hint)


def _optional_part(checker: Checker, symbol: str, name: syntax.Word) -> Expression:
    why = checker.context.unsure_parts[symbol][name.text]
    message = f"'{symbol}' may have no part '{name.text}': {why}"
    hint = "test for it with 'has' or 'count', or pass the fact up with 'set'"
    return checker.failed("optional-part", message, name.span, hint)


def _unknown_name(checker: Checker, word: syntax.Word) -> Expression:
    scope, context, name = checker.scope, checker.context, word.text
    derived = [symbol for tested in scope.tested for symbol in sorted(tested.type.symbols)]
    if scope.symbol and scope.finished:
        derived.append(scope.symbol.name)
    for symbol in derived:
        if name in context.unsure_parts[symbol]:
            return _optional_part(checker, symbol, word)
    known = [*scope.variables, *scope.parts, *(scope.symbol.types if scope.symbol else ()), *context.globals]
    known += [member for symbol in derived for member in _members(checker, symbol)]
    if name in scope.out_of_sight:
        hint: str | None = scope.out_of_sight[name]
    elif name in scope.undeclared or name in context.global_names:
        hint = f"'{name}' has no value yet here: only what is declared earlier can be read"
    elif name in context.let_names:
        hint = (
            f"the 'let {name}' on line {context.let_names[name].line} is seen only in the rest of its block"
        )
    elif parse_color(name) and (word.span.source.host or word.span.source.name.startswith("--")):
        hint = f"text stands in double quotes, which may need single ones round them: '\"{name}\"'"
    elif parse_color(name):
        hint = f'text stands in quotes: "{name}"'
    else:
        hint = context.near(name, [*known, "true", "false"])
    return checker.failed("unknown-name", f"there is no '{name}' here", word.span, hint)
