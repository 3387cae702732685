"""Layout by joints: `arrange` places parts within their productions, and `project` carries them outward."""

from __future__ import annotations

import math

from polgen import native
from polgen.derivation.rejection import Reason, Rejected
from polgen.errors import PolgenError, Span
from polgen.geometry import Affine, Linear, Point, linear_map
from polgen.language.check.groups import loose_group, placed_twice
from polgen.language.runtime import DerivationNode, PartPoint, Undefined, fault

_LARGEST_TERM = 1e15
_COST_OF_A_JOIN = 30

if native.compiled:
    native.compiled.use_node_class(DerivationNode)


def own_linear(node: DerivationNode) -> Linear:
    attributes = node.attributes
    scale = float(attributes["scale"])
    return linear_map(
        scale * attributes["scale_x"], scale * attributes["scale_y"], attributes["flip"], attributes["rotate"]
    )


def arrange(nodes: list[DerivationNode]) -> None:
    """Gives each part its place in its parent's frame, and each nape its tied points. `nodes` is a subtree."""
    if native.compiled and native.compiled.arrange(nodes):
        return
    for node in reversed(nodes):
        if not node.arranged:
            _arrange_parts(node)
            node.arranged = True


def where(end: PartPoint) -> Point:
    """Of a point, in the frame of the production that has its part."""
    part, point, dx, dy = end
    u, v = part.points[point]
    a, b, d, e = part.linear
    return a * u + b * v + part.x + dx, d * u + e * v + part.y + dy


def _arrange_parts(node: DerivationNode) -> None:
    node.gaps = []
    parts = list(node.parts.values())
    if not parts:
        return
    if not node.joins and [end[0] for _, end, _ in node.places] == parts:  # the commonest case in tasks
        _place_alone(node.places)
    else:
        _join_parts(node)
        first = parts[0]
        if node.places or len(first.group) < len(parts):
            _check_placed(parts, _place_groups(node))
        elif first.x or first.y:
            _move(parts, -first.x, -first.y)
    node.points = points = node.symbol.points.copy()
    for name, end in node.ties.items():
        points[name] = where(end)


def _join_parts(node: DerivationNode) -> None:
    for part in node.parts.values():
        part.linear = own_linear(part)
        part.x = part.y = 0.0
        part.group = [part]
    for span, ends in node.joins:
        for end in ends[1:]:
            x, y = where(ends[0])
            other_x, other_y = where(end)
            group, other = ends[0][0].group, end[0].group
            if group is other:
                node.gaps.append((span, x - other_x, y - other_y))
            elif len(other) <= len(group):
                _absorb(group, other, x - other_x, y - other_y)
            else:
                _absorb(other, group, other_x - x, other_y - y)


def _place_groups(node: DerivationNode) -> dict[int, Span]:
    """Returns the `place` of each group that has one, by the group's identity."""
    placed: dict[int, Span] = {}
    for span, end, (x, y) in node.places:
        group = end[0].group
        if id(group) in placed:
            raise PolgenError(placed_twice(end[0].name, span, placed[id(group)]))
        placed[id(group)] = span
        now_x, now_y = where(end)
        _move(group, x - now_x, y - now_y)
    return placed


def _check_placed(parts: list[DerivationNode], placed: dict[int, Span]) -> None:
    first = parts[0]
    if id(first.group) not in placed:
        _move(first.group, -first.x, -first.y)
    for part in parts:
        if part.group is not first.group and id(part.group) not in placed:
            raise PolgenError(loose_group(part.name, part.made_at))


def lay_out_early(owner: DerivationNode, node: DerivationNode) -> DerivationNode:
    """Gives a node its box in the frame of a rule that is still running, if a `place` has fixed it."""
    part: DerivationNode | None = node
    while part and part.parent is not owner:
        part = part.parent
    if part and part not in owner.fixed:
        _fix_placed_parts(owner)
    if part is None or part not in owner.fixed:
        hint = "a rule can measure a part after 'place' or 'at' has fixed its group; 'ensure' can measure all"
        raise Undefined(
            "no-boxes", f"cannot be measured yet: no 'place' has fixed '{(part or node).name}'", hint
        )
    if not owner.fixed[part]:
        below, (a, b, d, e) = owner.run.nodes[part.id : part.end], part.linear
        owner.run.spend(sum(one.symbol.cost for one in below), part.made_at)
        project(below, (a, b, part.x, d, e, part.y))
        owner.fixed[part] = True
    return node


def _fix_placed_parts(owner: DerivationNode) -> None:
    nodes = owner.run.nodes
    if owner.joins:
        owner.run.spend(len(nodes) - owner.id + _COST_OF_A_JOIN * len(owner.joins), owner.made_at)
        arrange(nodes[owner.id + 1 :])
        owner.gaps = []
        _join_parts(owner)
        placed = _place_groups(owner)
        for part in owner.parts.values():
            if id(part.group) in placed:
                owner.fixed.setdefault(part, False)
        return
    places = owner.places[len(owner.fixed) :]
    for _, (part, _, _, _), _ in places:
        arrange(nodes[part.id : part.end])
        owner.fixed[part] = False
    _place_alone(places)


def _place_alone(places: list[tuple[Span, PartPoint, Point]]) -> None:
    """For parts that are joined to nothing. It gives the very numbers that a group of one would get."""
    for _, (part, point, dx, dy), (x, y) in places:
        a, b, d, e = part.linear = own_linear(part)
        u, v = part.points[point]
        part.x, part.y = 0.0 + (x - (a * u + b * v + 0.0 + dx)), 0.0 + (y - (d * u + e * v + 0.0 + dy))


def _absorb(group: list[DerivationNode], other: list[DerivationNode], dx: float, dy: float) -> None:
    for part in other:
        part.x += dx
        part.y += dy
        part.group = group
    group += other


def _move(parts: list[DerivationNode], dx: float, dy: float) -> None:
    for part in parts:
        part.x += dx
        part.y += dy


def project(nodes: list[DerivationNode], affine: Affine) -> None:
    """Gives every node of a subtree its map and its box, from the map of the subtree's root."""
    if native.compiled and native.compiled.project(nodes, affine):
        return
    nodes[0].affine = affine
    for node in nodes[1:]:
        a, b, c, d, e, f = node.parent.affine  # type: ignore[union-attr]
        p, q, r, s = node.linear
        x, y = node.x, node.y
        node.affine = (
            a * p + b * r,
            a * q + b * s,
            a * x + b * y + c,
            d * p + e * r,
            d * q + e * s,
            d * x + e * y + f,
        )
    for node in reversed(nodes):
        a, b, c, d, e, f = node.affine
        if not math.hypot(a, b, c, d, e, f) < _LARGEST_TERM:
            raise fault(
                "overflow", f"'{node.name}' is too large, or too far away, to be laid out", node.made_at
            )
        if node.drawable:
            node.box = node.drawable.box(node.affine)
        else:
            boxes = [part.box for part in node.parts.values() if part.box]
            if len(boxes) > 1:
                x0, y0, x1, y1 = boxes[0]
                for left, top, right, bottom in boxes:  # several times quicker than min and max
                    x0, y0 = left if left < x0 else x0, top if top < y0 else y0
                    x1, y1 = right if right > x1 else x1, bottom if bottom > y1 else y1
                node.box = (x0, y0, x1, y1)
            else:
                node.box = boxes[0] if boxes else None


def check_rings(nodes: list[DerivationNode]) -> None:
    """For nodes that are projected onto the canvas."""
    for node in nodes:
        if node.rule and node.gaps:
            a, b, _, d, e, _ = node.affine
            for span, dx, dy in node.gaps:
                gap = math.hypot(a * dx + b * dy, d * dx + e * dy)
                if not round(gap, 6) <= 1:
                    raise Rejected(Reason("ring", span, stage=1), f"its ends are {gap:.4g} pixels apart")
                node.run.held.add(span)
