"""Checks what `part` and `start` share: a symbol with its overrides and its rebound globals."""

from __future__ import annotations

from dataclasses import replace

from polgen.drawables import check_given
from polgen.errors import Span, listing
from polgen.language.check.expressions import check_expression
from polgen.language.check.kinds import check_constant, kind_defaults, reporting
from polgen.language.check.scope import Context, Scope
from polgen.language.flow import Fact
from polgen.language.grammar import Part, PartName, Symbol
from polgen.language.parse import syntax
from polgen.language.typed import Formula
from polgen.scene import BUILT_IN_ATTRIBUTES

_COST_OF_A_NODE = 30


def check_instance(
    scope: Scope,
    name: PartName,
    symbol: Symbol,
    overrides: list[syntax.Attribute],
    rebinds: list[syntax.Attribute],
    original: Formula | None = None,
) -> tuple[Part, int]:
    """The part, and the cost of making its own node."""
    scope = replace(scope, making=name.name)
    context, flow = scope.context, scope.context.flow
    attributes = dict.fromkeys(symbol.types) | BUILT_IN_ATTRIBUTES | kind_defaults(symbol)
    part = Part(name, symbol, attributes, [], [], original=original)
    errors_before = context.error_count()
    cost = _COST_OF_A_NODE + symbol.cost
    flow.add(Fact("exists", symbol.name), scope.control)
    if scope.symbol:
        flow.add(Fact("exists", symbol.name), [Fact("exists", scope.symbol.name)])
        flow.add(Fact("initial", symbol.name, "color"), [Fact("initial", scope.symbol.name, "color")])
    for attribute in symbol.types:
        flow.add(Fact("initial", symbol.name, attribute), scope.control)

    given: dict[str, Span] = {}
    for word, value in overrides:
        takes = symbol.constraints[word.text] if _can_override(scope, symbol, word) else None
        formula = check_expression(value, scope, f"{name.name}.{word.text}", takes, f"'{word.text}'")
        if not takes or not context.is_new(word, given, "attribute"):
            continue
        flow.add(Fact("initial", symbol.name, word.text), formula.reads, formula.tree.origins)
        cost += formula.cost
        part.given[word.text] = formula.span
        check_constant(context, symbol, word.text, formula)
        if formula.constant and not original:
            part.attributes[word.text] = formula.constant.value
        else:
            part.overrides.append((word.text, formula))

    for attribute, default in symbol.defaults.items():
        # The default colour stands in for whatever the part and its parent leave unsaid.
        if attribute != "color" and attribute not in given and default.constant:
            part.attributes[attribute] = default.constant.value

    if not original and context.error_count() == errors_before:
        _check_drawable(context, part)

    rebound: dict[str, Span] = {}
    for word, value in rebinds:
        word = word._replace(text=context.resolve(word, context.globals))
        if word.text not in context.globals:
            hint = context.near(word.text, context.globals)
            context.error("unknown-global", f"there is no global '{word.text}'", word.span, hint)
        elif context.is_new(word, rebound, "global"):
            takes = context.globals[word.text]
            formula = check_expression(value, scope, f"{name.name} with {word.text}", takes, f"'{word.text}'")
            flow.add(Fact("global", None, word.text), formula.reads | scope.control, formula.tree.origins)
            part.rebinds.append((word.text, formula))
            cost += formula.cost + 4 * len(context.globals)
    return part, cost


def _check_drawable(context: Context, part: Part) -> None:
    """A shape must be given what its kind needs, and one made of constants can be tried at once."""
    symbol, artwork = part.symbol, part.symbol.artwork
    if artwork and artwork.kind:
        with reporting(context, symbol, part.given, part.name.span):
            check_given(artwork.kind, kind_defaults(symbol).keys() & {*part.given, *symbol.defaults})
            varying = [
                name for name, one in symbol.defaults.items() if not (one.constant or name in part.given)
            ]
            if kind_defaults(symbol).keys().isdisjoint([*varying, *dict(part.overrides)]):
                artwork.drawable(part.attributes)


def _can_override(scope: Scope, symbol: Symbol, word: syntax.Word) -> bool:
    context, name = scope.context, word.text
    if symbol.is_primitive and name == "transparent":
        context.error(
            "not-constant", "'transparent' can be given only in the primitive's own block", word.span
        )
        return False
    if name not in symbol.types:
        hint = context.near(name, symbol.types) or f"its attributes are {listing(symbol.types)}"
        if name in context.globals:
            hint = f"'{name}' is a global: write 'with ({name} = ...)'"
        context.error("unknown-attribute", f"'{symbol.name}' has no attribute '{name}'", word.span, hint)
    return name in symbol.types
