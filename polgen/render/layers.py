"""What painting needs of a tree: its terminals from back to front, and where they meet."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from polgen.drawables import Assets, Drawable
from polgen.scene import Canvas, Tree, paint_order

_ENDS_COMPARED = 8

# A terminal's id, drawable, colour, transform and box.
Layer = tuple[int, Drawable, str | None, Sequence[float], Sequence[float] | None]


class Layers(NamedTuple):
    canvas: Canvas
    order: list[Layer]
    meetings: list[tuple[Sequence[float], list[int]]]  # each joint's point, and its ends' places in `order`


def layers_of(tree: Tree, assets: Assets) -> Layers:
    drawable_of = assets.drawable_of
    order: list[Layer] = [
        (node["id"], drawable_of(node), node["attributes"]["color"], node["transform"], node["bbox"])
        for node in paint_order(tree)
    ]
    ranks = {layer[0]: rank for rank, layer in enumerate(order)} if tree["joints"] else {}
    return Layers(
        tree["canvas"],
        order,
        [
            (joint["at"], [ranks[end[0]] for end in joint["ends"][:_ENDS_COMPARED] if end[0] in ranks])
            for joint in tree["joints"]
        ],
    )
