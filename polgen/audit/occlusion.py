"""Which terminals of a tree cannot be seen."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from polgen.drawables import Assets
from polgen.drawables.pictures import Picture
from polgen.pixmaps import Pixmap
from polgen.render.painter import paint
from polgen.scene import Node, Tree, paint_order, paths

HIDDEN_BELOW = 0.1  # the fraction of a part that can be seen

_SPOTS = 32
_SPOTS_IN_THE_OPEN = 13
_MOST_PARTS_TO_SPOT = 200  # the work grows as their square
_THINNEST = 2  # pixels; a thinner part may come to nothing when it is painted


class OcclusionChecker:
    def __init__(self, assets: Assets) -> None:
        self.assets = assets
        self._spots = {
            symbol: _spots(artwork.fixed.pixmap)
            for symbol, artwork in assets.artworks.items()
            if isinstance(artwork.fixed, Picture)
        }

    def hidden(self, tree: Tree) -> dict[str, str]:
        """Their symbols, by path."""
        parts = [node for node in paint_order(tree) if node["bbox"]]
        if all("visible" in node for node in parts):
            visible = {node["id"]: node["visible"] for node in parts}
        elif len(parts) <= _MOST_PARTS_TO_SPOT and self._are_plainly_seen(tree, parts):
            return {}
        else:
            visible = paint(tree, self.assets, with_mask=True).visible
        hidden = [node for node in parts if visible[node["id"]] < HIDDEN_BELOW]
        names = paths(tree) if hidden else []
        return {names[node["id"]]: node["symbol"] for node in hidden}

    def _are_plainly_seen(self, tree: Tree, parts: list[Node]) -> bool:
        """Spares most paintings: each part has many spots on the canvas and outside the boxes in front of it."""
        if not all(node["symbol"] in self._spots for node in parts):
            return False
        transforms = np.array([node["transform"] for node in parts], np.float32).reshape(-1, 2, 3)
        x, y = (transforms @ np.array([self._spots[node["symbol"]] for node in parts])).transpose(1, 0, 2)
        x0, y0, x1, y1 = np.array([node["bbox"] for node in parts], np.float32).T[..., None, None]
        in_front = np.tri(len(parts), k=-1, dtype=bool)[..., None]
        covered = (in_front & (x0 <= x) & (x <= x1) & (y0 <= y) & (y <= y1)).any(axis=0)
        on_canvas = (x > 0) & (x < tree["canvas"]["width"]) & (y > 0) & (y < tree["canvas"]["height"])
        enough = (on_canvas & ~covered).sum(axis=1).min() >= _SPOTS_IN_THE_OPEN
        return bool(enough and np.minimum(x1 - x0, y1 - y0).min() >= _THINNEST)


def _spots(pixmap: Pixmap) -> NDArray[np.float32]:
    """Points spread over its solid pixels by the golden ratio, as columns of (u, v, 1)."""
    alpha = pixmap.rgba[..., 3]
    v, u = np.nonzero(alpha >= (int(alpha.max()) + 1) // 2)
    chosen = (np.arange(1, _SPOTS + 1) * 0.618_033_988_749_895 % 1 * len(u)).astype(np.intp)
    return np.array([u[chosen] + 0.5, v[chosen] + 0.5, np.ones(_SPOTS)], np.float32)
