"""Resolves names and paths: lets or labels, then parts, then attributes, then globals."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from polgen.colors import parse_color
from polgen.errors import Span, listing
from polgen.language.flow import COMPUTED, Fact
from polgen.language.grammar import Code, PartName
from polgen.language.parse import syntax
from polgen.language.runtime import Closure, DerivationNode, fault
from polgen.language.scope import KnownPart, Variable
from polgen.language.types import TEXT, UNKNOWN, WHOLE, Type, described, node_type, symbols_of

if TYPE_CHECKING:
    from polgen.language.expressions import ExpressionCompiler

_Hop = Callable[
    [DerivationNode, DerivationNode], Any
]  # from the frame that runs and a node, to a member of that node


def compile_path(compiler: ExpressionCompiler, path: syntax.Path) -> Code:
    first, *rest = path.steps
    start = code = _first_step(compiler, first, path.span)
    hops: list[_Hop] = []
    for step in rest:
        compiler.cost += 2
        if not code.type:
            return code
        if len(symbols_of(code.type)) < len(code.type):
            message = f"'{step.name.text}' cannot be read from {described(code.type)}, only from a node"
            return compiler.failed("type", message, step.name.span)
        hop, code = _member(compiler, code.type, step, path.span)
        hops.append(hop)
    if not hops:
        return code
    begin = start.run

    def run(frame: DerivationNode) -> Any:
        found = begin(frame)
        for hop in hops:
            found = hop(frame, found)
        return found

    return code._replace(run=run)


def part_name(compiler: ExpressionCompiler, step: syntax.Step, indexed: bool) -> PartName:
    name, span = step.name
    if indexed and not step.subscript:
        compiler.failed("index", f"part '{name}' needs an index", span, f"write '{name}[0]', say")
    if not indexed and step.subscript:
        compiler.failed("index", f"part '{name}' has no index", step.subscript.span)
    index = step.subscript and compiler.fit(compiler.compile(step.subscript), WHOLE, f"the index of '{name}'")
    compiler.cost += 4 * bool(index)
    return PartName(name, index.run if index else None, span)


def find_part(frame: DerivationNode, owner: DerivationNode, part: PartName) -> DerivationNode:
    name = f"{part.name}[{int(part.subscript(frame))}]" if part.subscript else part.name
    try:
        return owner.parts[name]
    except KeyError:
        made = [other for other in owner.parts if other.startswith(part.name + "[")]
        hint = f"there is only {listing(made)}" if made else None
        raise fault("missing-index", f"part '{name}' was never made", part.span, hint) from None


def _first_step(compiler: ExpressionCompiler, step: syntax.Step, span: Span) -> Code:
    scope, context = compiler.scope, compiler.context
    name = step.name.text
    for tested in reversed(scope.tested):
        if name == "self":
            return _unindexed(compiler, step, _variable(compiler, tested, span))
        own = (
            name in _members(compiler, s) or name in context.unsure_parts[s] for s in symbols_of(tested.type)
        )
        if any(own) or not tested.type:
            hop, code = _member(compiler, tested.type, step, span)
            return code._replace(run=_from_slot(hop, tested.slot))
    if name in scope.variables:
        return _unindexed(compiler, step, _variable(compiler, scope.variables[name], span))
    if name in scope.parts:
        known = scope.parts[name]
        part = part_name(compiler, step, known.indexed)
        return Code(lambda frame: find_part(frame, frame, part), known.type, span, (COMPUTED,))
    if (symbol := scope.symbol) and name not in scope.undeclared:
        if name == "self":
            return _unindexed(
                compiler, step, Code(lambda frame: frame, node_type(symbol.name), span, (COMPUTED,))
            )
        if name in symbol.types:
            code = _attribute(compiler, [symbol.name], name, span, scope.finished)
            return _unindexed(compiler, step, code._replace(run=lambda frame: frame.attributes[name]))
        if name == "rule":
            hop, code = _member(compiler, node_type(symbol.name), step, span)
            return code._replace(run=lambda frame: hop(frame, frame))
    if name in context.globals:
        return _unindexed(compiler, step, _global(compiler, step.name, span))
    return _unknown_name(compiler, step.name)


def _from_slot(hop: _Hop, slot: object) -> Closure:
    return lambda frame: hop(frame, frame.lets[slot])


def _unindexed(compiler: ExpressionCompiler, step: syntax.Step, code: Code) -> Code:
    if step.subscript:
        return compiler.failed("index", f"'{step.name.text}' is not a part, and has no index", step.name.span)
    return code


def _variable(compiler: ExpressionCompiler, variable: Variable, span: Span) -> Code:
    slot = variable.slot
    if variable.fact:
        compiler.reads.add(variable.fact)
    return Code(lambda frame: frame.lets[slot], variable.type, span, (variable.fact,))


def _global(compiler: ExpressionCompiler, word: syntax.Word, span: Span) -> Code:
    name, context = word.text, compiler.context
    if compiler.scope.tested and name in context.rebound_globals:
        message = f"'{name}' has here the value from outside the test, not the one that 'with' gave the node"
        context.warn("outer-global", message, word.span, f"give the node an attribute: '{name} = {name}'")
    fact = Fact("global", None, name)
    compiler.reads.add(fact)
    context.read_globals.add(name)
    return Code(lambda frame: frame.globals[name], context.globals[name], span, (fact,))


def _attribute(
    compiler: ExpressionCompiler, symbols: list[str], name: str, span: Span, finished: bool
) -> Code:
    stages = ("final",) if finished else ("initial", "final")
    facts = tuple(Fact(stage, symbol, name) for symbol in symbols for stage in stages)
    compiler.reads.update(facts)
    kinds = UNKNOWN.union(*(compiler.context.symbols[symbol].types[name] for symbol in symbols))
    return compiler.unknown(span)._replace(type=kinds, origins=facts)


def _members(compiler: ExpressionCompiler, symbol: str) -> list[str]:
    known = compiler.context.symbols[symbol]
    return [*compiler.context.sure_parts[symbol], *known.types, *([] if known.is_primitive else ["rule"])]


def _member(compiler: ExpressionCompiler, owner: Type, step: syntax.Step, span: Span) -> tuple[_Hop, Code]:
    context, name, symbols = compiler.context, step.name.text, symbols_of(owner)
    failed: tuple[_Hop, Code] = (lambda frame, node: None), compiler.unknown(span)
    if not symbols:
        return failed
    if compiler.scope.in_defaults and (
        name in compiler.scope.undeclared or not _is_attribute(compiler, symbols, name)
    ):
        _unknown_name(compiler, step.name)
        return failed
    parts: list[KnownPart | None] = [context.sure_parts[symbol].get(name) for symbol in symbols]
    if all(parts):
        known = [part for part in parts if part]
        target = part_name(compiler, step, known[0].indexed)
        if target.subscript:
            compiler.reads.update(
                Fact("exists", symbol) for part in known for symbol in symbols_of(part.type)
            )
        code = failed[1]._replace(type=UNKNOWN.union(*(part.type for part in known)))
        return (lambda frame, node: find_part(frame, node, target)), code
    if _is_attribute(compiler, symbols, name):
        scope = compiler.scope
        may_be_self = scope.symbol is not None and scope.symbol.name in symbols and not scope.finished
        code = _attribute(compiler, symbols, name, span, finished=not may_be_self)
        return (lambda frame, node: node.attributes[name]), _unindexed(compiler, step, code)
    if name == "rule" and not any(context.symbols[symbol].is_primitive for symbol in symbols):
        facts = tuple(Fact("rule", symbol) for symbol in symbols)
        compiler.reads.update(facts)

        def rule_name(frame: DerivationNode, node: DerivationNode) -> str:
            if node.rule is None:
                raise fault("unknown-name", "'rule' cannot be read before a rule is taken", step.name.span)
            return node.rule.name

        return rule_name, failed[1]._replace(type=TEXT, origins=facts)
    symbol = next((symbol for symbol in symbols if name not in _members(compiler, symbol)), symbols[0])
    if name in context.unsure_parts[symbol]:
        _optional_part(compiler, symbol, step.name)
    else:
        hint = context.near(name, _members(compiler, symbol))
        if name in context.symbols[symbol].points:
            hint = f"'{name}' is a point, which only 'join', 'tie' and 'place' can use"
        compiler.failed(
            "unknown-member", f"'{symbol}' has no part or attribute '{name}'", step.name.span, hint
        )
    return failed


def _is_attribute(compiler: ExpressionCompiler, symbols: list[str], name: str) -> bool:
    return all(name in compiler.context.symbols[symbol].types for symbol in symbols)


def _optional_part(compiler: ExpressionCompiler, symbol: str, name: syntax.Word) -> Code:
    why = compiler.context.unsure_parts[symbol][name.text]
    message = f"'{symbol}' may have no part '{name.text}': {why}"
    hint = "test for it with 'has' or 'count', or pass the fact up with 'set'"
    return compiler.failed("optional-part", message, name.span, hint)


def _unknown_name(compiler: ExpressionCompiler, word: syntax.Word) -> Code:
    scope, context, name = compiler.scope, compiler.context, word.text
    derived = [symbol for tested in scope.tested for symbol in symbols_of(tested.type)]
    if scope.symbol and scope.finished:
        derived.append(scope.symbol.name)
    for symbol in derived:
        if name in context.unsure_parts[symbol]:
            return _optional_part(compiler, symbol, word)
    known = [*scope.variables, *scope.parts, *(scope.symbol.types if scope.symbol else ()), *context.globals]
    known += [member for symbol in derived for member in _members(compiler, symbol)]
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
    return compiler.failed("unknown-name", f"there is no '{name}' here", word.span, hint)
