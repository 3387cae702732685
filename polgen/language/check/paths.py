"""Resolves names and paths: lets or labels, then parts, then attributes, then globals."""

from __future__ import annotations

import re
from functools import reduce
from operator import or_

from polgen.colors import parse_color
from polgen.errors import Span, counted
from polgen.language import typed
from polgen.language.check.checker import Checker
from polgen.language.check.kinds import kind_defaults
from polgen.language.check.scope import Binding, KnownPart
from polgen.language.flow import COMPUTED, Fact
from polgen.language.functions.measures import point_of
from polgen.language.functions.texts import text_of
from polgen.language.parse import syntax
from polgen.language.typed import Expression
from polgen.language.types import (
    ANY_NUMBER,
    NODE,
    NUMBER,
    POINT,
    SEQUENCE,
    TEXT,
    UNKNOWN,
    WHOLE,
    Constraint,
    Kind,
    Type,
    item_type,
    list_of,
    node_type,
)

_LABEL_INDEX = Constraint(
    TEXT | NUMBER, "at most 100 characters long", lambda index: len(text_of(index)) <= 100
)


def check_path(checker: Checker, path: syntax.Path) -> Expression:
    return _steps(checker, _first_step(checker, path.steps[0], path.span), path.steps[1:])


def check_lookup(checker: Checker, lookup: syntax.Lookup) -> Expression:
    start = checker.check(lookup.start)
    start.span = lookup.span  # a path has the span of its start
    return _steps(
        checker, _items(checker, start, lookup.subscripts, lookup.start.span.brief(30)), lookup.steps
    )


def check_subscripts(checker: Checker, step: syntax.Step, indices: int) -> list[Expression]:
    """For a part that has this many indices."""
    (name, span), given = step.name, len(step.subscripts)
    if given < indices:
        wanted = "an index" if indices == 1 else f"{indices} indices"
        checker.failed(
            "index", f"part '{name}' needs {wanted}", span, f"write '{name}{'[0]' * indices}', say"
        )
    if given > indices:
        has = f"only {counted(indices, 'index', 'indices')}" if indices else "no index"
        checker.failed("index", f"part '{name}' has {has}", step.subscripts[indices].span)
    checker.cost += 4 * given
    return [checker.fit(checker.check(index), WHOLE, f"the index of '{name}'") for index in step.subscripts]


def label_name(checker: Checker, name: syntax.Word, subscript: syntax.Expression) -> str | None:
    """`end["A"]` is `end_A`."""
    index = checker.known(subscript, _LABEL_INDEX, f"the index of label '{name.text}'")
    return name.text + "_" + re.sub(r"\W", "_", text_of(index.value)) if index else None


def _steps(checker: Checker, tree: Expression, steps: list[syntax.Step]) -> Expression:
    for step in steps:
        checker.cost += 2
        if tree.type and not tree.type <= NODE:
            message = f"'{step.name.text}' cannot be read from {tree.type}, only from a node"
            return checker.failed("type", message, step.name.span, _no_node_hint(tree.type, step.name.text))
        tree = _member(checker, tree, step)
    return tree


def _no_node_hint(kinds: Type, name: str) -> str | None:
    if kinds.items and kinds.items <= NODE:
        return f"it needs an index, such as [0]; for all of them, write '[n.{name} for n in ...]'"
    return f"write '{name}(point)'" if kinds == POINT and name in ("x", "y") else None


def _first_step(checker: Checker, step: syntax.Step, span: Span) -> Expression:
    scope, context, name = checker.scope, checker.context, step.name.text
    variable = scope.variables.get(name)
    for tested in reversed(scope.tested[variable.within_tests if variable else 0 :]):
        if name == "self":
            return _indexed(checker, step, tested.read(span))
        own = (name in _members(checker, s) or name in context.unsure_parts[s] for s in tested.type.symbols)
        if any(own) or not tested.type:
            if variable and not variable.fact and variable.type.kinds != Kind.NODE:
                message = f"'{name}' is here the tested node's own, and not the variable of that name"
                context.warn("hidden-variable", message, step.name.span, "give the variable another name")
            return _member(checker, tested.read(span), step)
    if variable:
        return _indexed(checker, step, _variable(checker, variable, span))
    symbol = None if scope.function else scope.symbol
    if symbol:
        node = typed.Self(node_type(symbol.name), span)
        if known := scope.parts.get(name):
            is_list = len(step.subscripts) < known.indices
            return _part(checker, node, step, scope.listed.get(name, known) if is_list else known)
        if name == "self" and name not in scope.undeclared:
            return _indexed(checker, step, node)
        if name in symbol.types and name not in scope.undeclared:
            return _indexed(checker, step, _attribute(checker, node, name, scope.finished))
        if name == "rule":
            return _member(checker, node, step)
    if context.resolve(step.name, context.global_names) in context.globals:
        return _indexed(checker, step, _global(checker, step.name, span))
    if symbol and name in scope.listed and len(step.subscripts) < scope.listed[name].indices:
        return _part(checker, node, step, scope.listed[name])
    if symbol and name in context.indexed_labels and step.subscripts:
        return _indexed_label(checker, step, span)
    if symbol and scope.asked and scope.asked[0] == name:
        return _indexed(checker, step, scope.asked[1].read(span))
    return _unknown_name(checker, step.name)


def _indexed_label(checker: Checker, step: syntax.Step, span: Span) -> Expression:
    scope, name = checker.scope, label_name(checker, step.name, step.subscripts[0])
    if name is None:
        return Expression(UNKNOWN, span)
    if scope.asked and scope.asked[0] == name:
        tree = scope.asked[1].read(span)
    elif name in scope.variables:
        tree = _variable(checker, scope.variables[name], span)
    else:
        return checker.failed("unknown-name", f"there is no label '{name}' before this", span)
    return _items(checker, tree, step.subscripts[1:], name)


def _part(checker: Checker, owner: Expression, step: syntax.Step, known: KnownPart) -> Expression:
    """With fewer indices than it has, the list of all the parts that go on from them."""
    is_list = len(step.subscripts) < known.indices
    indices = check_subscripts(checker, step, min(known.indices, len(step.subscripts)))
    if is_list or (indices and not isinstance(owner, typed.Self)):
        checker.reads.update(Fact("exists", symbol) for symbol in known.type.symbols)
    member = typed.PartOf(step.name.text, indices, step.name.span, is_list)
    return _then(owner, member, list_of(known.type) if is_list else known.type)


def _then(owner: Expression, member: typed.Member, result: Type, *facts: Fact) -> Expression:
    """A path stays flat, however long it is."""
    start, members = (owner.start, owner.members) if isinstance(owner, typed.Path) else (owner, [])
    return typed.Path(result, owner.span, start, [*members, member], origins=facts or (COMPUTED,))


def _indexed(checker: Checker, step: syntax.Step, tree: Expression) -> Expression:
    return _items(checker, tree, step.subscripts, step.name.text)


def _items(checker: Checker, tree: Expression, subscripts: list[syntax.Expression], name: str) -> Expression:
    for subscript in subscripts:
        if tree.type and not tree.type.overlaps(SEQUENCE.type):
            hint = "write 'x(point)' or 'y(point)'" if tree.type == POINT else None
            return checker.failed("index", f"'{name}' is {tree.type}, and has no index", subscript.span, hint)
        owner = checker.fit(tree, SEQUENCE, f"'{name}'")
        position = checker.fit(checker.check(subscript), ANY_NUMBER, f"the index of '{name}'")
        checker.cost += 2
        tree = _then(owner, typed.ItemOf(position), item_type(owner.type))
        name = f"{name}[{subscript.span.brief(20)}]"
        tree = checker.folded(tree, [owner, position])
    return tree


def _variable(checker: Checker, binding: Binding, span: Span) -> Expression:
    if binding.fact:
        checker.reads.add(binding.fact)
    return binding.read(span)


def _global(checker: Checker, word: syntax.Word, span: Span) -> Expression:
    name, context = checker.context.resolve(word, checker.context.global_names), checker.context
    if checker.scope.tested and name in context.rebound_globals:
        message = f"'{name}' has here the value from outside the test, not the one that 'with' gave the node"
        context.warn("outer-global", message, word.span, f"give the node an attribute: '{name} = {name}'")
    fact = Fact("global", None, name)
    checker.reads.add(fact)
    context.read_globals.add(name)
    return typed.GlobalValue(context.globals[name].type, span, name, origins=(fact,))


def _attribute(checker: Checker, owner: Expression, name: str, finished: bool) -> Expression:
    symbols, stages = sorted(owner.type.symbols), ("final",) if finished else ("initial", "final")
    facts = [Fact(stage, symbol, name) for symbol in symbols for stage in stages]
    checker.reads.update(facts)
    result = reduce(or_, (checker.context.symbols[symbol].types[name] for symbol in symbols))
    owners = [checker.context.symbols[symbol] for symbol in symbols]
    may_be_unset = any(
        kind_defaults(one).get(name, "") is None and name not in one.defaults for one in owners
    )
    return _then(owner, typed.AttributeOf(name, may_be_unset), result, *facts)


def _members(checker: Checker, symbol: str) -> list[str]:
    known = checker.context.symbols[symbol]
    return [*checker.context.sure_parts[symbol], *known.types, *([] if known.is_primitive else ["rule"])]


def _member(checker: Checker, owner: Expression, step: syntax.Step) -> Expression:
    scope, context, (name, span) = checker.scope, checker.context, step.name
    if not owner.type.kinds:
        return owner
    symbols = sorted(owner.type.symbols)
    is_attribute = all(name in context.symbols[symbol].types for symbol in symbols)
    if scope.in_defaults and (name in scope.undeclared or not is_attribute):
        return _unknown_name(checker, step.name)
    parts = [part for symbol in symbols if (part := context.sure_parts[symbol].get(name))]
    if len(parts) == len(symbols):
        return _part(checker, owner, step, _any_of(parts))
    if is_attribute:
        may_be_self = scope.symbol is not None and scope.symbol.name in symbols and not scope.finished
        return _indexed(checker, step, _attribute(checker, owner, name, finished=not may_be_self))
    if name == "rule" and not any(context.symbols[symbol].is_primitive for symbol in symbols):
        facts = [Fact("rule", symbol) for symbol in symbols]
        checker.reads.update(facts)
        return _then(owner, typed.RuleOf(span), TEXT, *facts)
    lists = [part for symbol in symbols if (part := context.listed_parts[symbol].get(name))]
    if len(lists) == len(symbols) and len(step.subscripts) < _any_of(lists).indices:
        return _part(checker, owner, step, _any_of(lists))
    if all(_is_point(checker, symbol, name) for symbol in symbols):
        if not checker.may_measure(step.name):
            return Expression(UNKNOWN, span)
        arguments = [checker.measured(owner), typed.literal(name, span)]
        return _indexed(checker, step, typed.Call(POINT, owner.span, point_of, arguments))
    symbol = next((symbol for symbol in symbols if name not in _members(checker, symbol)), symbols[0])
    if name in context.unsure_parts[symbol]:
        return _optional_part(checker, symbol, step.name)
    hint = context.near(name, [*_members(checker, symbol), *context.symbols[symbol].points])
    return checker.failed("unknown-member", f"'{symbol}' has no part or attribute '{name}'", span, hint)


def _any_of(parts: list[KnownPart]) -> KnownPart:
    return KnownPart(reduce(or_, (part.type for part in parts)), parts[0].indices)


def _is_point(checker: Checker, symbol: str, name: str) -> bool:
    context = checker.context
    is_taken = name in _members(checker, symbol) or name in context.unsure_parts[symbol]
    return name in context.symbols[symbol].points and not is_taken


def _optional_part(checker: Checker, symbol: str, name: syntax.Word) -> Expression:
    why = checker.context.unsure_parts[symbol][name.text]
    message = f"'{symbol}' may have no part '{name.text}': {why}"
    hint = "test for it with 'has' or 'count', or pass the fact up with 'set'"
    return checker.failed("optional-part", message, name.span, hint)


def _unknown_name(checker: Checker, word: syntax.Word) -> Expression:
    scope, context, name = checker.scope, checker.context, word.text
    derived = [symbol for tested in scope.tested for symbol in sorted(tested.type.symbols)]
    if scope.symbol and scope.finished and not scope.function:
        derived.append(scope.symbol.name)
    for symbol in derived:
        if name in context.unsure_parts[symbol]:
            return _optional_part(checker, symbol, word)
    own = [*scope.parts, *scope.symbol.types] if scope.symbol else []
    known = [*scope.variables, *context.globals, *([] if scope.function else own)]
    known += [member for symbol in derived for member in _members(checker, symbol)]
    if name in scope.out_of_sight:
        hint: str | None = scope.out_of_sight[name]
    elif scope.function and name in ("self", *own):
        hint = "a function sees only its arguments and the globals: pass it as an argument"
    elif name in context.functions:
        hint = f"it is a function: write '{name}(...)'"
    elif name in scope.undeclared or context.resolve(word, context.global_names) in context.global_names:
        hint = f"'{name}' has no value yet here: only what is declared earlier can be read"
    elif name in context.let_names:
        hint = (
            f"the 'let {name}' on line {context.let_names[name].line} is seen only in the rest of its block"
        )
    else:
        hint = None if parse_color(name) else context.near(name, [*known, "true", "false"])
        if not hint and (word.span.source.host or word.span.source.name.startswith("--")):
            hint = f"text stands in double quotes, which may need single ones round them: '\"{name}\"'"
        elif parse_color(name):
            hint = f'text stands in quotes: "{name}"'
    return checker.failed("unknown-name", f"there is no '{name}' here", word.span, hint)
