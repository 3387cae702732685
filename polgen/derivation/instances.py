"""Compiles the function that makes a node of a symbol: its defaults, its drawable and its points."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from polgen.derivation.copying import prepare_for_copies
from polgen.derivation.draws import LONGEST_KEY, shortened
from polgen.derivation.rejection import Reason, Rejected
from polgen.drawables import DrawableError
from polgen.errors import PolgenError, Span
from polgen.language.check.kinds import cannot_draw
from polgen.language.compile.expressions import ExpressionWriter
from polgen.language.compile.writer import attribute, both, negation
from polgen.language.flow import Flow
from polgen.language.grammar import Symbol
from polgen.language.limits import MAX_NODES
from polgen.language.runtime import DerivationNode

# `attributes` has what the part was given, and `given` says where that is written.
_PARAMETERS = (
    "run",
    "parent",
    "name",
    "made_at",
    "key",
    "attributes",
    "given",
    "globals",
    "rebound",
    "original",
)


def compile_maker(symbol: Symbol, flow: Flow, has_copies: bool) -> Callable[..., DerivationNode]:
    writer = ExpressionWriter(flow, _PARAMETERS)
    node, own = writer.put(writer.call(DerivationNode), writer.node), writer.own
    for field in ("run", "parent", "name", "made_at", "attributes", "globals", "rebound"):
        writer.set_attribute(node, field, own(field))
    key = writer.put(own("key"))
    with writer.when(writer.operation(writer.call(len, key), ">", LONGEST_KEY)):
        writer.put(writer.call(shortened, key), key)
    fixed = symbol.artwork and symbol.artwork.fixed
    fields = {"key": key, "salt": key, "symbol": symbol, "rule": None, "points": symbol.points}
    for field, value in (fields | {"file": None, "drawable": fixed, "arranged": symbol.is_primitive}).items():
        writer.set_attribute(node, field, value)
    with writer.when(
        both(writer.operation(writer.item(own("attributes"), "color"), "is", None), own("parent"))
    ):
        writer.set_item(
            own("attributes"), "color", writer.item(attribute(own("parent"), "attributes"), "color")
        )
    if has_copies:
        writer.do(prepare_for_copies, node, own("original"), own("given"))
    _write_defaults(writer, symbol, has_copies)
    if symbol.artwork and not fixed:
        writer.at(None)
        writer.do(_give_drawable, node, own("given"))
    if symbol.moving_points:
        moved = writer.dict_of({point: writer.formula(at) for point, at in symbol.moving_points})
        writer.set_attribute(node, "points", writer.operation(attribute(node, "points"), "|", moved))
    nodes = writer.put(attribute(own("run"), "nodes"))
    number = writer.put(writer.call(len, nodes))
    writer.set_attribute(node, "id", number)
    writer.set_attribute(node, "end", writer.operation(number, "+", 1) if symbol.is_primitive else None)
    with writer.when(writer.operation(number, ">=", MAX_NODES)):
        writer.fail(Rejected, writer.call(Reason, "nodes", own("made_at")))
    writer.do(attribute(nodes, "append"), node)
    return writer.finish(node)


def _write_defaults(writer: ExpressionWriter, symbol: Symbol, has_copies: bool) -> None:
    """The constant ones are among its attributes already, but for the colour, which yields to the parent's."""
    attributes = writer.own("attributes")
    for name, default in symbol.defaults.items():
        if name != "color" and default.constant:
            continue
        is_needed = writer.operation(name, "not in", writer.own("given"))
        if name == "color":
            is_copied = both(writer.own("original"), negation(is_needed))
            is_needed = writer.operation(writer.item(attributes, name), "is", None)
            is_needed = both(is_needed, negation(is_copied)) if has_copies else is_needed
        with writer.when(is_needed):
            writer.set_item(attributes, name, writer.formula(default))


def _give_drawable(node: DerivationNode, given: Mapping[str, Span]) -> None:
    """Of a shape or a folder, whose points are its own."""
    symbol, artwork = node.symbol, node.symbol.artwork
    assert artwork
    if symbol.file_choice:
        node.file = artwork.files[node.run.draws.item(node, symbol.file_choice, artwork.files)]
    try:
        drawable = node.drawable = artwork.drawable(node.attributes, node.file)
    except DrawableError as error:
        raise PolgenError(cannot_draw(error, symbol, given, node.made_at)) from None
    node.run.work -= drawable.cost
    node.points = drawable.points | symbol.declared_points if symbol.declared_points else drawable.points
