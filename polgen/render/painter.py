"""Paints a tree, and says which terminal is seen at each pixel."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, partial

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from polgen import native
from polgen.colors import parse_rgba
from polgen.drawables import Assets
from polgen.drawables.pictures import Picture
from polgen.pixmaps.pixmap import Pixels
from polgen.raster import textures
from polgen.raster.blit import Mask as Mask
from polgen.raster.blit import solid
from polgen.raster.loops import cover, lay
from polgen.raster.sprites import PixelBox, Sprite, pixel_box
from polgen.render.canvas import add_noise, background, blur, fill_padded, pixels_of
from polgen.render.layers import Layer, Layers, layers_of
from polgen.render.seams import close_seam, flush_pairs
from polgen.scene import Canvas, Node, Tree, subtree

_MOST_SPARE_BYTES = 2**23

_spare: dict[
    tuple[int, ...], Pixels
] = {}  # the last canvas, since fresh memory costs more than painting on it
_texture = partial(textures.cache.get, textures.texture)


@dataclass(frozen=True)
class Painting:
    scanlines: Pixels  # as a PNG has them, so that encoding copies nothing: a 0, then a row of RGB pixels
    mask: Mask | None  # the id of the terminal seen at each pixel
    visible: dict[int, float]  # by terminal: the fraction of it that can be seen

    @cached_property
    def image(self) -> Image.Image:
        height, length = self.scanlines.shape
        image = Image.new("RGB", (length // 3, height), None)  # `Image.frombytes` would fill it first
        image.frombytes(self.scanlines.ravel()[1:], "raw", "RGB", length)
        return image


def paint(tree: Tree, assets: Assets, *, with_mask: bool = False) -> Painting:
    """Without `with_mask` only the image is made."""
    return paint_layers(layers_of(tree, assets), assets, with_mask=with_mask)


def paint_layers(layers: Layers, assets: Assets, *, with_mask: bool = False) -> Painting:
    canvas = layers.canvas
    scanlines = background(canvas, assets)
    pixels = pixels_of(scanlines)
    mask = _blank_mask(layers) if with_mask else None
    counts = _lay_all(pixels, mask, layers)
    if canvas.get("blur"):
        blur(pixels, canvas["blur"])
    if canvas.get("noise"):
        add_noise(pixels, canvas["noise"], canvas["noise_seed"])
    if mask is None:
        return Painting(scanlines, None, {})
    visible = {
        layer[0]: round(seen / max(1, _whole_area(layer, area, canvas)), 4) if seen else 0.0
        for layer, (seen, area) in zip(layers.order, counts, strict=True)
    }
    return Painting(scanlines, mask, visible)


def paint_image(layers: Layers, assets: Assets) -> Image.Image:
    """The `image` of their painting. Where it can, it paints in Pillow's own form, which spares converting it."""
    canvas = layers.canvas
    if not native.compiled or "image" in canvas or canvas.get("blur") or canvas.get("noise"):
        return paint_layers(layers, assets).image
    shape = (canvas["height"], canvas["width"], 4)
    if (pixels := _spare.pop(shape, None)) is None:
        _spare.clear()
        pixels = np.empty(shape, np.uint8)
    fill_padded(pixels, canvas)
    _lay_all(pixels, None, layers)
    image = Image.new("RGB", (canvas["width"], canvas["height"]), None)
    image.frombytes(pixels, "raw", "RGBX")
    if pixels.nbytes <= _MOST_SPARE_BYTES:
        _spare[shape] = pixels
    return image


def visible_shares(tree: Tree, assets: Assets) -> Callable[[int], float]:
    """By a node's id, the share of its pixels that can be seen. A terminal's is the `visible` of its tree.

    A nape's pixels are those of any of its terminals, so it does not hide itself.
    """
    layers = layers_of(tree, assets)
    by_id = {layer[0]: layer for layer in layers.order}
    mask, sprites = _blank_mask(layers), dict(_sprites(layers))
    areas = {number: _cover(mask, sprite, number) for number, sprite in sprites.items()}

    @cache
    def share(root: int) -> float:
        parts = [node["id"] for node in subtree(tree, root) if node["rule"] is None]
        painted = [number for number in parts if number in sprites]
        seen = sum(_count_seen(mask, sprites[number].box, number) for number in painted)
        whole = sum(_whole_area(by_id[number], areas.get(number, 0), layers.canvas) for number in parts)
        if len(painted) > 1:
            alone = np.zeros(mask.shape, np.uint8)
            for pixels, (left, top, _, _), _, _ in map(sprites.__getitem__, painted):
                cover(alone, pixels, left, top, 1, False)
            whole -= sum(areas[number] for number in painted) - int(np.count_nonzero(alone))
        return round(float(seen / max(1, whole)), 4)

    return share


def whole_masks(tree: Tree, assets: Assets) -> Iterator[tuple[Node, Sprite, NDArray[np.bool_]]]:
    """Each terminal on the canvas, with the pixels of its sprite's box that are its own, hidden or not."""
    for number, sprite in _sprites(layers_of(tree, assets)):
        yield tree["nodes"][number], sprite, solid(sprite.pixels)


def _lay_all(pixels: Pixels, mask: Mask | None, layers: Layers) -> list[tuple[int, int]]:
    """With a mask, gives for each layer how many of its pixels are seen, and how many it has on the canvas."""
    if native.compiled:
        return native.compiled.paint(
            pixels, mask, layers.order, layers.meetings, Picture, parse_rgba, _texture
        )
    covered = {}
    for number, sprite in _sprites(layers):
        lay(pixels, sprite.pixels, sprite.box[0], sprite.box[1], sprite.tint)
        if mask is not None:
            covered[number] = (sprite.box, _cover(mask, sprite, number))
    if mask is None:
        return []
    counts = {number: (_count_seen(mask, box, number), area) for number, (box, area) in covered.items()}
    return [counts.get(layer[0], (0, 0)) for layer in layers.order]


def _blank_mask(layers: Layers) -> Mask:
    shape = (layers.canvas["height"], layers.canvas["width"])
    return np.zeros(shape, np.uint8 if all(layer[0] < 256 for layer in layers.order) else np.uint16)


def _cover(mask: Mask, sprite: Sprite, number: int) -> int:
    return cover(mask, sprite.pixels, sprite.box[0], sprite.box[1], number, sprite.is_veil)


def _count_seen(mask: Mask, box: PixelBox, number: int) -> int:
    left, top, right, bottom = box
    return int(np.count_nonzero(mask[top:bottom, left:right] == number))


def _whole_area(layer: Layer, on_canvas: int, canvas: Canvas) -> float:
    """How many pixels a terminal has, on the canvas or off it."""
    _, drawable, _, transform, box = layer
    x0, y0, x1, y1 = box or (0, 0, 0, 0)
    if x0 < 0 or y0 < 0 or x1 > canvas["width"] or y1 > canvas["height"]:
        return max(on_canvas, drawable.solid_area(transform))
    return on_canvas


def _sprites(layers: Layers) -> Iterator[tuple[int, Sprite]]:
    """By id, from back to front."""
    width, height = layers.canvas["width"], layers.canvas["height"]

    def sprite_of(layer: Layer) -> Sprite | None:
        _, drawable, color, transform, bbox = layer
        box = pixel_box(bbox, width, height)
        return box and drawable.sprite(transform, box, color)

    above: dict[int, list[Layer]] = {}
    for lower, upper in flush_pairs(layers):
        above.setdefault(lower, []).append(layers.order[upper])
    for rank, layer in enumerate(layers.order):
        if sprite := sprite_of(layer):
            for other in filter(None, map(sprite_of, above.get(rank, ()))):
                close_seam(sprite, other)
            yield layer[0], sprite
