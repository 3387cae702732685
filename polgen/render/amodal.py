"""The pixels that each terminal covers, hidden or not."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from polgen.drawables import Assets
from polgen.render.painter import whole_masks
from polgen.scene import Tree, terminals


class AmodalMasks(Mapping[int, NDArray[np.bool_]]):
    """By terminal. Each is made as large as the canvas only when asked for, as there may be thousands."""

    def __init__(self, tree: Tree, assets: Assets) -> None:
        self._shape = (tree["canvas"]["height"], tree["canvas"]["width"])
        on_canvas = {node["id"]: (sprite.box, solid) for node, sprite, solid in whole_masks(tree, assets)}
        self._patches = {node["id"]: on_canvas.get(node["id"]) for node in terminals(tree)}

    def __getitem__(self, node_id: int) -> NDArray[np.bool_]:
        mask = np.zeros(self._shape, np.bool_)
        if patch := self._patches[node_id]:
            (left, top, right, bottom), solid = patch
            mask[top:bottom, left:right] = solid
        return mask

    def __iter__(self) -> Iterator[int]:
        return iter(self._patches)

    def __len__(self) -> int:
        return len(self._patches)

    def __repr__(self) -> str:
        return f"<amodal masks of {len(self):,} terminals, by id>"
