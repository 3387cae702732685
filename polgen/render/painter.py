"""Paints a tree, and says which terminal is seen at each pixel."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from polgen.drawables import Assets
from polgen.pixmaps.pixmap import Pixels
from polgen.raster.blit import Mask as Mask
from polgen.raster.blit import solid
from polgen.raster.loops import cover, lay
from polgen.raster.sprites import Sprite, pixel_box
from polgen.render.canvas import add_noise, background, blur, pixels_of
from polgen.render.seams import close_seam, flush_pairs
from polgen.scene import Node, Tree, paint_order, subtree


@dataclass(frozen=True)
class Painting:
    scanlines: Pixels  # as a PNG has them, so that encoding copies nothing: a 0, then a row of RGB pixels
    mask: Mask | None  # the id of the terminal seen at each pixel
    visible: dict[int, float]  # by terminal: the fraction of it that can be seen

    @cached_property
    def image(self) -> Image.Image:
        height, length = self.scanlines.shape
        return Image.frombytes("RGB", (length // 3, height), self.scanlines.ravel()[1:], "raw", "RGB", length)


def paint(tree: Tree, assets: Assets, *, with_mask: bool = False) -> Painting:
    """Without `with_mask` only the image is made."""
    canvas, order = tree["canvas"], paint_order(tree)
    scanlines = background(canvas, assets)
    pixels = pixels_of(scanlines)
    masking = _Masking(tree, order, assets) if with_mask else None
    for node, sprite in _sprites(tree, order, assets):
        lay(pixels, sprite.pixels, sprite.box[0], sprite.box[1], sprite.tint)
        if masking:
            masking.add(node, sprite)
    if canvas.get("blur"):
        blur(pixels, canvas["blur"])
    if canvas.get("noise"):
        add_noise(pixels, canvas["noise"], canvas["noise_seed"])
    if not masking:
        return Painting(scanlines, None, {})
    visible = {node["id"]: 0.0 for node in order}
    for node, _, _ in masking.covered.values():
        seen, whole = masking.pixel_counts(node)
        visible[node["id"]] = round(seen / max(1, whole), 4)
    return Painting(scanlines, masking.mask, visible)


def visible_shares(tree: Tree, assets: Assets) -> Callable[[int], float]:
    """By a node's id, the share of its pixels that can be seen. A terminal's is the `visible` of its tree.

    A nape's pixels are those of any of its terminals, so it does not hide itself.
    """
    order = paint_order(tree)
    masking = _Masking(tree, order, assets)
    sprites = {}
    for node, sprite in _sprites(tree, order, assets):
        masking.add(node, sprite)
        sprites[node["id"]] = sprite

    @cache
    def share(root: int) -> float:
        parts = [node for node in subtree(tree, root) if node["rule"] is None]
        counts = [masking.pixel_counts(node) for node in parts]
        seen, whole = sum(seen for seen, _ in counts), sum(whole for _, whole in counts)
        if len(painted := [node["id"] for node in parts if node["id"] in sprites]) > 1:
            alone = np.zeros(masking.mask.shape, np.uint8)
            for pixels, (left, top, _, _), _, _ in map(sprites.__getitem__, painted):
                cover(alone, pixels, left, top, 1, False)
            whole -= sum(masking.covered[number][2] for number in painted) - int(np.count_nonzero(alone))
        return round(float(seen / max(1, whole)), 4)

    return share


def whole_masks(tree: Tree, assets: Assets) -> Iterator[tuple[Node, Sprite, NDArray[np.bool_]]]:
    """Each terminal on the canvas, with the pixels of its sprite's box that are its own, hidden or not."""
    for node, sprite in _sprites(tree, paint_order(tree), assets):
        yield node, sprite, solid(sprite.pixels)


class _Masking:
    def __init__(self, tree: Tree, order: list[Node], assets: Assets) -> None:
        shape = (tree["canvas"]["height"], tree["canvas"]["width"])
        self.mask: Mask = np.zeros(shape, np.uint8 if all(node["id"] < 256 for node in order) else np.uint16)
        self.covered: dict[int, tuple[Node, Mask, int]] = {}  # with its box of the mask, and its area there
        self._assets = assets

    def add(self, node: Node, sprite: Sprite) -> None:
        pixels, (left, top, right, bottom), _, is_veil = sprite
        area = cover(self.mask, pixels, left, top, node["id"], is_veil)
        self.covered[node["id"]] = (node, self.mask[top:bottom, left:right], area)

    def pixel_counts(self, node: Node) -> tuple[int, float]:
        """How many of a terminal's pixels are seen, and how many it has, on the canvas or off it."""
        seen, whole = 0, 0.0
        if found := self.covered.get(node["id"]):
            seen, whole = int(np.count_nonzero(found[1] == node["id"])), found[2]
        x0, y0, x1, y1 = node["bbox"] or (0, 0, 0, 0)
        if x0 < 0 or y0 < 0 or x1 > self.mask.shape[1] or y1 > self.mask.shape[0]:
            whole = max(whole, self._assets.drawable_of(node).solid_area(node["transform"]))
        return seen, whole


def _sprites(tree: Tree, order: list[Node], assets: Assets) -> Iterator[tuple[Node, Sprite]]:
    width, height = tree["canvas"]["width"], tree["canvas"]["height"]

    def sprite_of(node: Node) -> Sprite | None:
        box = pixel_box(node["bbox"], width, height)
        return box and assets.drawable_of(node).sprite(node["transform"], box, node["attributes"]["color"])

    above: dict[int, list[Node]] = {}
    if pairs := flush_pairs(tree, assets):
        rank = {node["id"]: position for position, node in enumerate(order)}
        for pair in pairs:
            lower, upper = sorted(pair, key=lambda node: rank[node["id"]])
            above.setdefault(lower["id"], []).append(upper)
    for node in order:
        if sprite := sprite_of(node):
            for upper in above.get(node["id"], ()):
                if other := sprite_of(upper):
                    close_seam(sprite, other)
            yield node, sprite
