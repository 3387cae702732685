"""Writes derived nodes, and the joints between them, as a tree has them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from polgen import native
from polgen.derivation.layout import where
from polgen.geometry import ROUNDER, mapped_points
from polgen.language.grammar import Grammar
from polgen.language.runtime import DerivationNode
from polgen.language.types import as_json
from polgen.scene import Joint, Node


def json_values(values: dict[str, Any], names: Iterable[str] | None = None) -> dict[str, Any]:
    """`names` are those that may be lists or points."""
    plain = values.copy()
    for name in values if names is None else names:
        if values[name] is not None:
            plain[name] = as_json(values[name])
    return plain


def for_compiled(grammar: Grammar, derived: list[DerivationNode]) -> tuple[Any, ...]:
    """The `Derived` of native/node.h."""
    return (derived, grammar.has_lists, grammar.has_copies, _through_ties, {})


def write_nodes(grammar: Grammar, derived: list[DerivationNode]) -> tuple[list[Node], list[Joint]]:
    if native.compiled:
        return native.compiled.write_nodes(for_compiled(grammar, derived))
    nodes: list[Node] = []
    joints: list[Joint] = []
    ends: dict[tuple[DerivationNode, str], list[Any]] = {}
    for node in derived:
        rule = node.rule
        entry: Node = {
            "id": node.id,
            "parent": node.parent.id if node.parent else None,
            "name": node.name,
            "symbol": node.symbol.name,
            "rule": rule.name if rule else None,
            "attributes": node.attributes,
            "bbox": list(node.box) if node.box else None,
            "points": mapped_points(node.affine, node.points),
        }
        if node.rebound:
            entry["with"] = node.rebound
        if grammar.has_lists:
            entry["attributes"] = json_values(node.attributes, node.symbol.sequences)
            if node.rebound:
                entry["with"] = json_values(node.rebound)
        if grammar.has_copies and node.is_copy and node.original:
            entry["copy_of"] = node.original.id
        nodes.append(entry)
        if rule is None:
            if node.file:
                entry["file"] = node.file
            elif node.symbol.artwork and node.symbol.artwork.kind:
                entry["kind"] = node.symbol.artwork.kind
            # Rounded, so that a part that has not moved has the same numbers in a twin.
            entry["transform"] = [(term * 1e10 + ROUNDER - ROUNDER) / 1e10 for term in node.affine]
            continue
        a, b, c, d, e, f = node.affine
        for _, joined in node.joins:
            u, v = where(joined[0])
            at = [
                ((a * u + b * v + c) * 1e6 + ROUNDER - ROUNDER) / 1e6,
                ((d * u + e * v + f) * 1e6 + ROUNDER - ROUNDER) / 1e6,
            ]
            joints.append(
                {
                    "node": node.id,
                    "at": at,
                    "ends": [_through_ties(part, point, ends) for part, point, _, _ in joined],
                }
            )
    return nodes, joints


def _through_ties(
    part: DerivationNode, point: str, known: dict[tuple[DerivationNode, str], list[Any]]
) -> list[Any]:
    """`known` keeps a long chain of ties from being followed once for each of its links."""
    if part.rule is None:
        return [part.id, point]
    passed = []
    while part.rule and point in part.ties and (part, point) not in known:
        passed.append((part, point))
        part, point, _, _ = part.ties[point]
    end = known.get((part, point)) or [part.id, point]
    for link in passed:
        known[link] = end
    return end.copy()
