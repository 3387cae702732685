"""Paints a tree, and says which terminal is seen at each pixel."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from polgen.colors import parse_color
from polgen.pixmaps.pixmap import Pixels, Pixmap
from polgen.render.loops import cover, lay
from polgen.render.raster import Mask as Mask
from polgen.render.raster import solid
from polgen.render.seams import close_seam, flush_pairs
from polgen.render.sprites import Sprite, make_sprite
from polgen.scene import Node, Tree, paint_order

_WHITE = (255, 255, 255)
_BLACK = (0, 0, 0)


@dataclass(frozen=True)
class Painting:
    scanlines: Pixels  # as a PNG has them, so that encoding copies nothing: a 0, then a row of RGB pixels
    mask: Mask | None  # the id of the terminal seen at each pixel
    visible: dict[int, float]  # by terminal: the fraction of it that can be seen

    @cached_property
    def image(self) -> Image.Image:
        height, length = self.scanlines.shape
        return Image.frombytes("RGB", (length // 3, height), self.scanlines.ravel()[1:], "raw", "RGB", length)


def paint(tree: Tree, pixmaps: Mapping[str, Pixmap], *, with_mask: bool = False) -> Painting:
    """`pixmaps` are by symbol. Without `with_mask` only the image is made."""
    canvas = tree["canvas"]
    width, height, background = canvas["width"], canvas["height"], parse_color(canvas["background"]) or _WHITE
    order = paint_order(tree)
    scanlines = np.empty((height, 1 + 3 * width), np.uint8)
    scanlines[:] = np.frombuffer(b"\0" + bytes(background) * width, np.uint8)
    pixels = scanlines[:, 1:].reshape(height, width, 3)
    mask: Mask | None = None
    if with_mask:
        mask = np.zeros((height, width), np.uint8 if all(node["id"] < 256 for node in order) else np.uint16)
    covered = []
    for node, (sprite, (left, top, right, bottom)) in _sprites(tree, order, pixmaps):
        pixmap, color = pixmaps[node["symbol"]], node["attributes"]["color"]
        tint = (color and parse_color(color)) or (_BLACK if pixmap.is_stencil else _WHITE)
        lay(pixels, sprite, left, top, tint)
        if mask is not None:
            area = cover(mask, sprite, left, top, node["id"], pixmap.is_veil)
            covered.append((node, mask[top:bottom, left:right], area))
    visible = {node["id"]: 0.0 for node in order} if with_mask else {}
    for node, region, area in covered:
        whole = max(1, area, _area_if_clipped(node, pixmaps[node["symbol"]], width, height))
        visible[node["id"]] = round(int(np.count_nonzero(region == node["id"])) / whole, 4)
    return Painting(scanlines, mask, visible)


def whole_masks(
    tree: Tree, pixmaps: Mapping[str, Pixmap]
) -> Iterator[tuple[Node, Sprite, NDArray[np.bool_]]]:
    """Each terminal on the canvas, with the pixels of its sprite's box that are its own, hidden or not."""
    for node, sprite in _sprites(tree, paint_order(tree), pixmaps):
        yield node, sprite, solid(sprite.pixels)


def _sprites(tree: Tree, order: list[Node], pixmaps: Mapping[str, Pixmap]) -> Iterator[tuple[Node, Sprite]]:
    width, height = tree["canvas"]["width"], tree["canvas"]["height"]
    above: dict[int, list[Node]] = {}
    if pairs := flush_pairs(tree, pixmaps):
        rank = {node["id"]: position for position, node in enumerate(order)}
        for pair in pairs:
            lower, upper = sorted(pair, key=lambda node: rank[node["id"]])
            above.setdefault(lower["id"], []).append(upper)
    for node in order:
        if sprite := make_sprite(node, pixmaps[node["symbol"]], width, height):
            for upper in above.get(node["id"], ()):
                if other := make_sprite(upper, pixmaps[upper["symbol"]], width, height):
                    close_seam(sprite, other)
            yield node, sprite


def _area_if_clipped(node: Node, pixmap: Pixmap, width: int, height: int) -> float:
    x0, y0, x1, y1 = node["bbox"] or (0, 0, 0, 0)
    if x0 >= 0 and y0 >= 0 and x1 <= width and y1 <= height:
        return 0
    a, b, _, d, e, _ = node["transform"]
    return pixmap.solid_area * abs(a * e - b * d)
