"""Drawn terminals: the attributes of each kind, and the kinds that a grammar uses directly as symbols."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from polgen.drawables import KINDS, DrawableError, check_attribute
from polgen.errors import Diagnostic, Span
from polgen.language.check.scope import Context
from polgen.language.flow import COMPUTED, Fact
from polgen.language.grammar import Symbol
from polgen.language.parse import syntax
from polgen.language.typed import Formula
from polgen.language.types import (
    ANY_NUMBER,
    ANY_POINT,
    ANY_TEXT,
    COLOR,
    NUMBER,
    POINT,
    TRUTH,
    Constraint,
    list_of,
)
from polgen.scene import Value

_CONSTRAINTS = {
    "number": ANY_NUMBER,
    "boolean": TRUTH,
    "text": ANY_TEXT,
    "color": COLOR,
    "point": ANY_POINT,
    "points": Constraint(list_of(POINT)),
    "numbers": Constraint(list_of(NUMBER)),
}


def known_symbol(context: Context, name: syntax.Word) -> Symbol | None:
    """The grammar's own symbol of this name, or else the kind."""
    own = context.resolve(name, context.symbols)
    if own not in context.symbols and own in KINDS:
        symbol = context.add_symbol(own, name.span, is_primitive=True)
        give_kind(context, symbol, own)
        symbol.cost += 8 * len(symbol.points)
        for attribute in symbol.types:
            initial = Fact("initial", own, attribute)
            context.flow.add(initial, (), [COMPUTED])
            context.flow.add(Fact("final", own, attribute), [initial], [initial])
    return context.symbols.get(own)


def find_symbol(context: Context, name: syntax.Word) -> Symbol | None:
    symbol = known_symbol(context, name)
    if symbol is None:
        hint = context.near(name.text, context.symbols) or context.near(name.text, KINDS)
        context.error("unknown-symbol", f"there is no primitive or nape '{name.text}'", name.span, hint)
    return symbol


def give_kind(context: Context, symbol: Symbol, kind: str) -> None:
    artwork = symbol.artwork = context.assets.artworks[symbol.name] = context.assets.kind(kind)
    symbol.points = dict.fromkeys(artwork.point_names, (0.0, 0.0))
    context.has_lists = True
    for name, attribute in KINDS[kind].items():
        symbol.constraints[name] = _CONSTRAINTS[attribute.type]
        symbol.types[name] = symbol.constraints[name].type
        context.flow.add(Fact("initial", symbol.name, name), (), [COMPUTED])


def kind_defaults(symbol: Symbol) -> dict[str, Value]:
    """The attributes that it has from its kind, with None for those that have no default."""
    kind = symbol.artwork and symbol.artwork.kind
    return {name: attribute.default for name, attribute in KINDS[kind].items()} if kind else {}


def check_constant(context: Context, symbol: Symbol, name: str, formula: Formula) -> None:
    if formula.constant and symbol.artwork and symbol.artwork.kind and name in kind_defaults(symbol):
        with reporting(context, symbol, {}, formula.span):
            check_attribute(symbol.artwork.kind, name, formula.constant.value)
            if name == "font":
                context.assets.check_font(formula.constant.value)


@contextmanager
def reporting(context: Context, symbol: Symbol, given: Mapping[str, Span], otherwise: Span) -> Iterator[None]:
    try:
        yield
    except DrawableError as error:
        context.problems.append(cannot_draw(error, symbol, given, otherwise))


def cannot_draw(
    error: DrawableError, symbol: Symbol, given: Mapping[str, Span], otherwise: Span
) -> Diagnostic:
    """Points at the value that is at fault, whether the part gave it or the primitive."""
    default = symbol.defaults.get(error.attribute or "")
    span = given.get(error.attribute or "") or (default.span if default else otherwise)
    return Diagnostic("cannot-draw", f"cannot draw '{symbol.name}': {error}", span)
