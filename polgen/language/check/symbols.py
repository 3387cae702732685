"""Declares primitives and napes: their attributes, points and pixmaps, and the parts that a path may use."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from polgen.colors import RGB, parse_color
from polgen.errors import Span
from polgen.language.check.expressions import check_expression, check_point
from polgen.language.check.scope import Context, KnownPart, Scope
from polgen.language.flow import COMPUTED, Fact
from polgen.language.grammar import Symbol
from polgen.language.parse import syntax
from polgen.language.sources import Sources
from polgen.language.types import (
    ANY_VALUE,
    BUILT_IN_CONSTRAINTS,
    COLOR,
    UNKNOWN,
    node_type,
    shown,
)
from polgen.pixmaps import Pixmap, PixmapError, read_pixmap, unseen_ink
from polgen.scene import BUILT_IN_ATTRIBUTES

_SIDES = {
    "center": (0.5, 0.5),
    "top": (0.5, 0.0),
    "bottom": (0.5, 1.0),
    "left": (0.0, 0.5),
    "right": (1.0, 0.5),
}


def declare_primitive(context: Context, sources: Sources, primitive: syntax.Primitive) -> None:
    symbol = context.symbols[primitive.name.text]
    scope = _declare_attributes(context, symbol, primitive.attributes).exact("a point")
    pixmap = symbol.pixmap = _pixmap(context, sources, primitive, _transparent(context, symbol))
    width, height = (pixmap.width, pixmap.height) if pixmap else (0, 0)
    symbol.points = {"origin": (0.0, 0.0)} | {
        name: (u * width, v * height) for name, (u, v) in _SIDES.items()
    }
    seen: dict[str, Span] = {}
    for name, pair in primitive.points:
        if not _is_new_point(context, name, seen):
            continue
        point = check_point(pair, scope, name.text)
        symbol.cost += point.cost
        if not point.constant:
            symbol.points[name.text] = (0.0, 0.0)
            symbol.moving_points.append((name.text, point))
            continue
        u, v = symbol.points[name.text] = float(point.constant.value[0]), float(point.constant.value[1])
        if pixmap and not (0 <= u <= width and 0 <= v <= height):
            message = f"point '{name.text}' = ({shown(u)}, {shown(v)}) lies outside its pixmap"
            hint = f"'{primitive.file.text}' is {width} x {height} pixels"
            context.warn("point-outside", message, name.span, hint)
    symbol.cost += 8 * len(symbol.points) + (len(pixmap.outline) if pixmap else 0)


def declare_nape(context: Context, nape: syntax.Nape) -> None:
    symbol = context.symbols[nape.name.text]
    _declare_attributes(context, symbol, nape.attributes)
    seen: dict[str, Span] = {}
    names = [point.text for point in nape.points if _is_new_point(context, point, seen)]
    symbol.points = dict.fromkeys(["origin", *names], (0.0, 0.0))
    symbol.cost += 8 * len(symbol.points)
    for name in symbol.types:
        if not (nape.rules and all(_always_sets(rule, name) for rule in nape.rules)):
            _keeps_initial_value(context, symbol, name)


def find_sure_parts(context: Context, nape: syntax.Nape) -> None:
    """A path may go through a part that each rule has, outside `when`, with the same symbol."""
    sure, unsure = context.sure_parts[nape.name.text], context.unsure_parts[nape.name.text]
    by_rule: list[dict[str, KnownPart]] = []
    optional: dict[str, str] = {}
    for rule in nape.rules:
        by_rule.append({})
        for part, inside_when in parts_of(rule.block):
            name = part.step.name.text
            if inside_when:
                optional[name] = "it is made inside 'when'"
                continue
            kinds = node_type(part.symbol.text) if part.symbol.text in context.symbols else UNKNOWN
            earlier = by_rule[-1].get(name, KnownPart(kinds, False)).type
            by_rule[-1][name] = KnownPart(kinds | earlier, part.step.subscript is not None)
    for name, known in {name: known for parts in by_rule for name, known in parts.items()}.items():
        for rule, parts in zip(nape.rules, by_rule, strict=True):
            if name not in parts:
                unsure[name] = optional.get(name, f"rule '{rule.name.text}' does not make it")
                break
            if parts[name] != known and parts[name].type and known.type:
                unsure[name] = "its rules give that name to different things"
                break
        else:
            sure[name] = known
    unsure.update({name: why for name, why in optional.items() if name not in sure})


def parts_of(block: list[syntax.Statement], inside_when: bool = False) -> Iterator[tuple[syntax.Part, bool]]:
    for statement in block:
        if isinstance(statement, syntax.Part):
            yield statement, inside_when
        elif isinstance(statement, syntax.When | syntax.For):
            yield from parts_of(statement.block, inside_when or isinstance(statement, syntax.When))


def _declare_attributes(context: Context, symbol: Symbol, attributes: list[syntax.Attribute]) -> Scope:
    symbol.types = {name: takes.type for name, takes in BUILT_IN_CONSTRAINTS.items()}
    undeclared = {attribute.name.text for attribute in attributes}
    scope = Scope(context, symbol.name, symbol, in_defaults=True, undeclared=undeclared)
    seen: dict[str, Span] = {}
    for name, value in attributes:
        if name.text == "self":
            context.check_name(name, "an attribute")
        if context.is_new(name, seen, "attribute"):
            is_key_color = symbol.is_primitive and name.text == "transparent"
            takes = COLOR if is_key_color else BUILT_IN_CONSTRAINTS.get(name.text, ANY_VALUE)
            formula = symbol.defaults[name.text] = check_expression(value, scope, name.text, takes)
            symbol.types.setdefault(name.text, formula.type)
            symbol.cost += formula.cost + 4
            context.flow.add(Fact("initial", symbol.name, name.text), formula.reads, formula.tree.origins)
        undeclared.discard(name.text)
    for built_in in BUILT_IN_ATTRIBUTES:
        context.flow.add(Fact("initial", symbol.name, built_in), (), [COMPUTED])
    if symbol.is_primitive:
        for attribute in symbol.types:
            _keeps_initial_value(context, symbol, attribute)
    return replace(scope, undeclared=set())


def _keeps_initial_value(context: Context, symbol: Symbol, name: str) -> None:
    initial = Fact("initial", symbol.name, name)
    context.flow.add(Fact("final", symbol.name, name), [initial], [initial])


def _always_sets(rule: syntax.Rule, name: str) -> bool:
    return any(isinstance(statement, syntax.Set) and statement.name.text == name for statement in rule.block)


def _is_new_point(context: Context, name: syntax.Word, seen: dict[str, Span]) -> bool:
    if name.text == "origin":
        context.error("reserved-name", "'origin' is built in, and cannot be declared", name.span)
        return False
    return context.is_new(name, seen, "point")


def _transparent(context: Context, symbol: Symbol) -> RGB | None:
    formula = symbol.defaults.get("transparent")
    if formula and formula.type and not formula.constant:
        context.error("not-constant", "'transparent' must be a constant", formula.span)
    return parse_color(str(formula.constant.value)) if formula and formula.constant else None


def _pixmap(
    context: Context, sources: Sources, primitive: syntax.Primitive, hidden: RGB | None
) -> Pixmap | None:
    file = primitive.file
    name = sources.pixmap_files.get(file)
    if name is None:
        return None
    if (name, hidden) not in sources.pixmaps:
        try:
            sources.pixmaps[name, hidden] = read_pixmap(sources.files[name], hidden)
        except PixmapError as error:
            context.error("bad-pixmap", f"cannot read '{file.text}' as a pixmap: {error}", file.span)
            return None
    pixmap = sources.pixmaps[name, hidden]
    if pixmap.ink_box is None:
        context.warn("blank-pixmap", f"'{file.text}' is fully transparent, so nothing is painted", file.span)
    elif unseen := unseen_ink(pixmap):
        context.warn("unseen-ink", f"'{file.text}' {unseen.message}", file.span, unseen.hint)
    return pixmap
