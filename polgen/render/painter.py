"""Paints a tree, and says which terminal is seen at each pixel."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from polgen.colors import RGB, parse_color
from polgen.pixmaps import Pixmap
from polgen.render.raster import Box, Plane, raster
from polgen.render.seams import close_seam, flush_pairs
from polgen.render.sprites import Sprite, make_sprite
from polgen.scene import Node, Tree, paint_order

Mask = NDArray[np.unsignedinteger[Any]]

_WHITE = (255, 255, 255)
_BLACK = (0, 0, 0)
_TALLEST_LAYER = 512


@dataclass(frozen=True)
class Painting:
    """Only the figure's box is painted, since most of a picture is usually background."""

    size: tuple[int, int]
    background: RGB
    figure: Image.Image  # RGB
    corner: tuple[int, int]
    mask: Mask | None  # the id of the terminal seen at each pixel
    visible: dict[int, float]  # by terminal: the fraction of it that can be seen

    @cached_property
    def image(self) -> Image.Image:
        image = Image.new("RGB", self.size, self.background)
        image.paste(self.figure, self.corner)
        return image


def paint(tree: Tree, pixmaps: Mapping[str, Pixmap], *, with_mask: bool = False) -> Painting:
    """`pixmaps` are by symbol. Without `with_mask` only the image is made."""
    canvas = tree["canvas"]
    width, height, background = canvas["width"], canvas["height"], parse_color(canvas["background"]) or _WHITE
    order = paint_order(tree)
    x, y, right, bottom = _figure_box(order, width, height)
    figure = Image.new("RGB", (right - x, bottom - y), background)
    plane = raster.plane(figure)
    mask: Mask | None = None
    if with_mask:
        mask = np.zeros((height, width), np.uint8 if all(node["id"] < 256 for node in order) else np.uint16)
    covered = []
    for node, sprite in _sprites(tree, order, pixmaps):
        pixmap, color, box = pixmaps[node["symbol"]], node["attributes"]["color"], sprite.box
        tint = (color and parse_color(color)) or (_BLACK if pixmap.is_stencil else _WHITE)
        lay = raster.lay if box[3] - box[1] <= _TALLEST_LAYER else _lay_in_bands
        lay(plane, sprite.color, sprite.alpha, (box[0] - x, box[1] - y, box[2] - x, box[3] - y), tint)
        if mask is not None:
            solid = _solid(sprite)
            region = mask[box[1] : box[3], box[0] : box[2]]
            is_veil = pixmap.peak_alpha < 128  # what lies under it is still what is seen
            np.copyto(region, node["id"], "unsafe", solid & (region == 0) if is_veil else solid)
            covered.append((node, region, int(np.count_nonzero(solid))))
    visible = {node["id"]: 0.0 for node in order} if with_mask else {}
    for node, region, area in covered:
        whole = max(1, area, _area_if_clipped(node, pixmaps[node["symbol"]], width, height))
        visible[node["id"]] = round(int(np.count_nonzero(region == node["id"])) / whole, 4)
    return Painting((width, height), background, figure, (x, y), mask, visible)


def whole_masks(
    tree: Tree, pixmaps: Mapping[str, Pixmap]
) -> Iterator[tuple[Node, Sprite, NDArray[np.bool_]]]:
    """Each terminal on the canvas, with the pixels of its sprite's box that are its own, hidden or not."""
    for node, sprite in _sprites(tree, paint_order(tree), pixmaps):
        yield node, sprite, _solid(sprite)


def _figure_box(terminals: list[Node], width: int, height: int) -> Box:
    """The pixels of the canvas that any terminal's box touches; at least one."""
    boxes = [node["bbox"] for node in terminals if node["bbox"]] or [[0, 0, 1, 1]]
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    left, top = min(max(floor(min(lefts)), 0), width - 1), min(max(floor(min(tops)), 0), height - 1)
    return (
        left,
        top,
        max(min(ceil(max(rights)), width), left + 1),
        max(min(ceil(max(bottoms)), height), top + 1),
    )


def _lay_in_bands(canvas: Plane, color: Plane, alpha: Plane, box: Box, tint: RGB) -> None:
    """Tinting takes two more copies of what it tints."""
    left, top, right, bottom = box
    for row in range(top, bottom, _TALLEST_LAYER):
        end = min(bottom, row + _TALLEST_LAYER)
        band = (0, row - top, right - left, end - top)
        raster.lay(canvas, color.crop(band), alpha.crop(band), (left, row, right, end), tint)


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


def _solid(sprite: Sprite) -> NDArray[np.bool_]:
    """Where the terminal is at least half as opaque as it ever is, so that a thin or faint one is kept."""
    alpha = np.frombuffer(raster.pixels(sprite.alpha), np.uint8).reshape(sprite.alpha.size[::-1])
    solid: NDArray[np.bool_] = alpha > int(np.maximum.reduce(alpha, None)) // 2
    return solid


def _area_if_clipped(node: Node, pixmap: Pixmap, width: int, height: int) -> float:
    x0, y0, x1, y1 = node["bbox"] or (0, 0, 0, 0)
    if x0 >= 0 and y0 >= 0 and x1 <= width and y1 <= height:
        return 0
    a, b, _, d, e, _ = node["transform"]
    return pixmap.solid_area * abs(a * e - b * d)
