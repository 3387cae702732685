"""Declares primitives and napes: their attributes, points and artwork, and the parts that a path may use."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from polgen.colors import RGB, parse_color
from polgen.drawables import KINDS, Drawable, DrawableError
from polgen.drawables.drawable import POINT_NAMES
from polgen.drawables.pictures import Picture
from polgen.errors import Diagnostic, PolgenError, Span, listing
from polgen.geometry import IDENTITY
from polgen.language.check.expressions import check_expression, check_point
from polgen.language.check.kinds import check_constant, give_kind, known_symbol
from polgen.language.check.scope import Context, KnownPart, Scope
from polgen.language.flow import COMPUTED, Fact, Site
from polgen.language.grammar import Symbol
from polgen.language.limits import MAX_PIXELS
from polgen.language.parse import syntax
from polgen.language.types import ANY_VALUE, COLOR, UNKNOWN, node_type, shown
from polgen.pixmaps import unseen_ink
from polgen.scene import BUILT_IN_ATTRIBUTES

_WARNINGS_OF_A_FOLDER = 5


def declare_primitive(context: Context, primitive: syntax.Primitive) -> None:
    symbol, kind, file = context.symbols[primitive.name.text], primitive.kind, primitive.file
    symbol.points = dict.fromkeys(POINT_NAMES, (0.0, 0.0))
    if kind and kind.text in KINDS:
        give_kind(context, symbol, kind.text)
    elif kind:
        hint = context.near(kind.text, KINDS) or f"the kinds are {listing(KINDS)}"
        context.error("unknown-kind", f"there is no kind of shape '{kind.text}'", kind.span, hint)
    scope = _declare_attributes(context, symbol, primitive.attributes).exact("a point")
    if file:
        _read_picture(context, symbol, file)
    picture = symbol.artwork and symbol.artwork.fixed
    seen: dict[str, Span] = {}
    for name, written in primitive.points:
        if not _is_new_point(context, name, seen):
            continue
        point = check_point(written, scope, name.text)
        symbol.cost += point.cost
        if not point.constant:
            symbol.points[name.text] = (0.0, 0.0)
            symbol.moving_points.append((name.text, point))
            continue
        u, v = map(float, point.constant.value)
        symbol.points[name.text] = symbol.declared_points[name.text] = (u, v)
        if (
            file
            and picture
            and picture.size
            and not (0 <= u <= picture.size[0] and 0 <= v <= picture.size[1])
        ):
            message = f"point '{name.text}' = ({shown(u)}, {shown(v)}) lies outside its pixmap"
            hint = f"'{file.text}' is {shown(picture.size[0])} x {shown(picture.size[1])} pixels"
            context.warn("point-outside", message, name.span, hint)
    symbol.cost += 8 * len(symbol.points) + (picture.cost if picture else 0)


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
            if inside_when:
                optional[part.step.name.text] = "it is made inside 'when'"
            else:
                add_part(context, by_rule[-1], part)
            if part.step.subscripts:
                add_part(context, context.listed_parts[nape.name.text], part)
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


def add_part(context: Context, parts: dict[str, KnownPart], part: syntax.Part) -> None:
    if isinstance(part.made_from, syntax.Word):
        symbol = known_symbol(context, part.made_from)
        kinds = node_type(symbol.name) if symbol else UNKNOWN
    else:
        kinds = context.inferred.get(part.made_from.span, UNKNOWN)
    name = part.step.name.text
    parts[name] = KnownPart(kinds | parts[name].type if name in parts else kinds, len(part.step.subscripts))


def parts_of(block: list[syntax.Statement], inside_when: bool = False) -> Iterator[tuple[syntax.Part, bool]]:
    for statement in block:
        if isinstance(statement, syntax.Part):
            yield statement, inside_when
        elif isinstance(statement, syntax.When | syntax.For):
            yield from parts_of(statement.block, inside_when or isinstance(statement, syntax.When))


def _declare_attributes(context: Context, symbol: Symbol, attributes: list[syntax.Attribute]) -> Scope:
    undeclared = {attribute.name.text for attribute in attributes}
    scope = Scope(context, symbol.name, symbol, in_defaults=True, undeclared=undeclared)
    seen: dict[str, Span] = {}
    for name, value in attributes:
        if name.text == "self":
            context.check_name(name, "an attribute")
        if context.is_new(name, seen, "attribute"):
            is_key_color = symbol.is_primitive and name.text == "transparent"
            takes = COLOR if is_key_color else symbol.constraints.get(name.text, ANY_VALUE)
            formula = symbol.defaults[name.text] = check_expression(value, scope, name.text, takes)
            symbol.types[name.text] = symbol.constraints.setdefault(name.text, context.declare(formula)).type
            check_constant(context, symbol, name.text, formula)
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


def _read_picture(context: Context, symbol: Symbol, file: syntax.Word) -> None:
    hidden, name = _transparent(context, symbol), context.sources.picture_files.get(file)
    if name is None:
        return
    try:
        artwork = symbol.artwork = context.assets.artworks[symbol.name] = context.assets.picture(name, hidden)
    except DrawableError as error:
        context.error("bad-pixmap", f"cannot read '{file.text}' as a pixmap: {error}", file.span)
        return
    if artwork.fixed is None:
        statement = context.statement_name(symbol.name, "file")
        symbol.file_choice = Site(symbol.name, statement, file.span, artwork.files)
        context.sites.append(symbol.file_choice)
        if not context.sources.is_checked:
            warnings = (_unseen(one, artwork.drawable({}, one), file.span) for one in artwork.files)
            context.problems += islice(filter(None, warnings), _WARNINGS_OF_A_FOLDER)
        return
    if isinstance(artwork.fixed, Picture):
        _count_pixels(context, artwork.fixed, file)
    symbol.points = dict(artwork.fixed.points)
    context.problems += filter(None, [_unseen(file.text, artwork.fixed, file.span)])


def _count_pixels(context: Context, picture: Picture, file: syntax.Word) -> None:
    """Stops the check, so that no more are decoded: a small file can hold a huge picture."""
    if picture not in context.pictures:
        context.pictures.add(picture)
        context.pixels += picture.pixmap.width * picture.pixmap.height
    if context.pixels > MAX_PIXELS:
        message = f"with '{file.text}', the grammar's pixmaps pass {MAX_PIXELS:,} pixels, which is the limit"
        raise PolgenError(Diagnostic("bad-pixmap", message, file.span, "scale the pictures down"))


def _unseen(name: str, picture: Drawable, span: Span) -> Diagnostic | None:
    if picture.box(IDENTITY) is None:
        message = f"'{name}' is fully transparent, so nothing is painted"
        return Diagnostic("blank-pixmap", message, span, severity="warning")
    if isinstance(picture, Picture) and (unseen := unseen_ink(picture.pixmap)):
        return Diagnostic("unseen-ink", f"'{name}' {unseen.message}", span, unseen.hint, severity="warning")
    return None
