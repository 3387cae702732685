"""Checks what `part` and `start` share: a symbol with its overrides and its rebound globals."""

from __future__ import annotations

from dataclasses import replace

from polgen.errors import Span, listing
from polgen.language.check.expressions import check_expression
from polgen.language.check.scope import Scope
from polgen.language.flow import Fact
from polgen.language.grammar import Part, PartName, Symbol
from polgen.language.parse import syntax
from polgen.language.types import BUILT_IN_CONSTRAINTS, Constraint
from polgen.scene import BUILT_IN_ATTRIBUTES

_COST_OF_A_NODE = 30


def check_instance(
    scope: Scope,
    name: PartName,
    symbol: Symbol,
    overrides: list[syntax.Attribute],
    rebinds: list[syntax.Attribute],
) -> tuple[Part, int]:
    """The part, and the cost of making its own node."""
    scope = replace(scope, making=name.name)
    context, flow = scope.context, scope.context.flow
    part = Part(name, symbol, dict.fromkeys(symbol.types) | BUILT_IN_ATTRIBUTES, [], [], [])
    cost = _COST_OF_A_NODE + symbol.cost
    flow.add(Fact("exists", symbol.name), scope.control)
    if scope.symbol:
        flow.add(Fact("exists", symbol.name), [Fact("exists", scope.symbol.name)])
        flow.add(Fact("initial", symbol.name, "color"), [Fact("initial", scope.symbol.name, "color")])
    for attribute in symbol.types:
        flow.add(Fact("initial", symbol.name, attribute), scope.control)

    given: dict[str, Span] = {}
    for word, value in overrides:
        takes = None
        if _can_override(scope, symbol, word):  # a declared attribute keeps the type of its default
            takes = BUILT_IN_CONSTRAINTS.get(word.text) or Constraint(symbol.types[word.text])
        formula = check_expression(value, scope, f"{name.name}.{word.text}", takes, f"'{word.text}'")
        if not takes or not context.is_new(word, given, "attribute"):
            continue
        flow.add(Fact("initial", symbol.name, word.text), formula.reads, formula.tree.origins)
        cost += formula.cost
        if formula.constant:
            part.attributes[word.text] = formula.constant.value
        else:
            part.overrides.append((word.text, formula))

    for attribute, default in symbol.defaults.items():
        if attribute == "color":  # it stands in for whatever the part and its parent leave unsaid
            part.defaults.append((attribute, default))
        elif attribute not in given and default.constant:
            part.attributes[attribute] = default.constant.value
        elif attribute not in given:
            part.defaults.append((attribute, default))

    rebound: dict[str, Span] = {}
    for word, value in rebinds:
        if word.text not in context.globals:
            hint = context.near(word.text, context.globals)
            context.error("unknown-global", f"there is no global '{word.text}'", word.span, hint)
        elif context.is_new(word, rebound, "global"):
            takes = Constraint(context.globals[word.text])
            formula = check_expression(value, scope, f"{name.name} with {word.text}", takes, f"'{word.text}'")
            flow.add(Fact("global", None, word.text), formula.reads | scope.control, formula.tree.origins)
            part.rebinds.append((word.text, formula))
            cost += formula.cost + 4 * len(context.globals)
    return part, cost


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
