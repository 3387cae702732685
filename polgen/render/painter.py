"""Paints a tree, and says which terminal is seen at each pixel."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from polgen.colors import RGB, parse_color
from polgen.pixmaps import Pixmap
from polgen.render import raster
from polgen.render.seams import close_seam, flush_pairs
from polgen.render.sprites import Sprite, make_sprite
from polgen.scene import Node, Tree, paint_order

Mask = NDArray[np.unsignedinteger[Any]]

_WHITE = (255, 255, 255)
_BLACK = (0, 0, 0)
_TALLEST_LAYER = 512
_SWATCH_SIDE = 128


class Painting(NamedTuple):
    image: Image.Image  # RGB
    mask: Mask | None  # the id of the terminal seen at each pixel
    visible: dict[int, float]  # by terminal: the fraction of it that can be seen


def paint(tree: Tree, pixmaps: Mapping[str, Pixmap], *, with_mask: bool = False) -> Painting:
    """`pixmaps` are by symbol. Without `with_mask` only the image is made."""
    canvas = tree["canvas"]
    width, height = canvas["width"], canvas["height"]
    image = Image.new("RGB", (width, height), parse_color(canvas["background"]))
    order = paint_order(tree)
    mask: Mask | None = None
    if with_mask:
        mask = np.zeros((height, width), np.uint8 if all(node["id"] < 256 for node in order) else np.uint16)
    covered = []
    for node, sprite in _sprites(tree, order, pixmaps):
        pixmap, color, box = pixmaps[node["symbol"]], node["attributes"]["color"], sprite.box
        _lay_on(image, sprite, parse_color(color) if color else _BLACK if pixmap.is_stencil else _WHITE)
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
    return Painting(image, mask, visible)


def whole_masks(
    tree: Tree, pixmaps: Mapping[str, Pixmap]
) -> Iterator[tuple[Node, Sprite, NDArray[np.bool_]]]:
    """Each terminal on the canvas, with the pixels of its sprite's box that are its own, hidden or not."""
    for node, sprite in _sprites(tree, paint_order(tree), pixmaps):
        yield node, sprite, _solid(sprite)


def _lay_on(image: Image.Image, sprite: Sprite, tint: RGB | None) -> None:
    layer, (left, top, right, bottom) = sprite
    if bottom - top > _TALLEST_LAYER:  # in bands, since tinting takes two more copies
        for row in range(top, bottom, _TALLEST_LAYER):
            end = min(bottom, row + _TALLEST_LAYER)
            _lay_on(
                image,
                Sprite(layer.crop((0, row - top, right - left, end - top)), (left, row, right, end)),
                tint,
            )
        return
    if tint == _WHITE:
        swatch = None
    elif right - left <= _SWATCH_SIDE and bottom - top <= _SWATCH_SIDE:
        swatch = _swatch(tint)
    else:
        swatch = Image.new("RGBA", layer.size, tint)
    raster.lay(image, layer, sprite.box, swatch)


@lru_cache(maxsize=64)
def _swatch(tint: RGB | None) -> Image.Image:
    """Pillow multiplies two images where they overlap, so one swatch serves every part that it covers."""
    return Image.new("RGBA", (_SWATCH_SIDE, _SWATCH_SIDE), tint)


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
    width, height = sprite.image.size
    alpha = np.frombuffer(sprite.image.tobytes("raw", "A"), np.uint8).reshape(height, width)
    solid: NDArray[np.bool_] = alpha > int(np.maximum.reduce(alpha, None)) // 2
    return solid


def _area_if_clipped(node: Node, pixmap: Pixmap, width: int, height: int) -> float:
    x0, y0, x1, y1 = node["bbox"] or (0, 0, 0, 0)
    if x0 >= 0 and y0 >= 0 and x1 <= width and y1 <= height:
        return 0
    a, b, _, d, e, _ = node["transform"]
    return pixmap.solid_area * abs(a * e - b * d)
