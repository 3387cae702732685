"""Makes one node: its attributes, its globals, its drawable, and what it takes from its original."""

from __future__ import annotations

from dataclasses import replace

from polgen.derivation.copying import Copying
from polgen.derivation.draws import child_key
from polgen.derivation.rejection import Reason, Rejected
from polgen.drawables import Drawable, DrawableError
from polgen.errors import PolgenError
from polgen.language.check.kinds import cannot_draw
from polgen.language.grammar import Part
from polgen.language.limits import MAX_NODES
from polgen.language.runtime import DerivationNode, fault


def instantiate(
    owner: DerivationNode, part: Part, name: str, parent: DerivationNode | None
) -> DerivationNode:
    node = DerivationNode()
    node.run = run = owner.run
    node.parent = parent
    node.name = owner.making = name
    node.made_at = part.name.span
    node.symbol = symbol = part.symbol
    node.rule = node.rebound = None
    node.globals = owner.globals
    node.attributes = attributes = part.attributes.copy()
    if part.original:
        part = _as_copy(node, owner, part)
    for attribute, value in part.overrides:
        attributes[attribute] = value.run(owner)
    if part.rebinds:
        node.rebound = (node.rebound or {}) | {name: value.run(owner) for name, value in part.rebinds}
        node.globals = owner.globals | node.rebound
    if parent and attributes["color"] is None:
        attributes["color"] = parent.attributes["color"]
    if type(run.draws) is Copying:
        _prepare_for_copies(node, owner, part)
    node.key = node.salt = child_key(owner.key, name)
    for attribute, value in part.defaults:
        if attribute != "color" or attributes["color"] is None:
            attributes[attribute] = value.run(node)
    node.points, node.file = symbol.points, None
    node.drawable = (symbol.artwork.fixed or _drawable(node, part)) if symbol.artwork else None
    if symbol.moving_points:
        node.points = node.points | {point: at.run(node) for point, at in symbol.moving_points}
    node.id = len(run.nodes)
    node.end = node.id + 1 if symbol.is_primitive else None
    node.arranged = symbol.is_primitive
    if node.id >= MAX_NODES:
        raise Rejected(Reason("nodes", node.made_at))
    run.nodes.append(node)
    return node


def _drawable(node: DerivationNode, part: Part) -> Drawable:
    """Of a shape or a folder, whose points are its own."""
    symbol, artwork = node.symbol, node.symbol.artwork
    assert artwork
    if symbol.file_choice:
        node.file = artwork.files[node.run.draws.item(node, symbol.file_choice, artwork.files)]
    try:
        drawable = artwork.drawable(node.attributes, node.file)
    except DrawableError as error:
        raise PolgenError(cannot_draw(error, symbol, part.given, node.made_at)) from None
    node.run.work -= drawable.cost
    node.points = drawable.points | symbol.declared_points if symbol.declared_points else drawable.points
    return drawable


def _as_copy(node: DerivationNode, owner: DerivationNode, part: Part) -> Part:
    """Gives the node what its original was given, and returns the part as if those were written in it."""
    assert part.original
    original = node.original = part.original.run(owner)
    if original.end is None:
        raise fault("copy", f"'{original.name}' cannot be copied before it is finished", part.original.span)
    node.attributes.update(original.given)
    node.globals = original.globals
    node.rebound = {
        name: value
        for name, value in original.globals.items()
        if value is not owner.globals[name] or name in (original.rebound or ())
    }
    given = dict.fromkeys(original.given, part.original.span) | part.given
    return replace(part, given=given, defaults=[pair for pair in part.defaults if pair[0] not in given])


def _prepare_for_copies(node: DerivationNode, owner: DerivationNode, part: Part) -> None:
    node.outcomes, node.is_copy = {}, part.original is not None
    node.given = {name: node.attributes[name] for name in part.given}
    if node.attributes["color"] is not None:
        node.given["color"] = node.attributes["color"]
    if not node.is_copy:
        node.original = owner.original and owner.original.parts.get(node.name)
