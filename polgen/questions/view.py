"""A scene as someone who has only its picture would know it."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any, Final, NamedTuple

import numpy as np

from polgen.colors import RGBA, parse_color, parse_rgba
from polgen.drawables import Assets, Drawable
from polgen.pixmaps import Pixmap
from polgen.questions.contrast import LEAST_CONTRAST, LEAST_EDGE, grown, indistinct, window
from polgen.questions.palette import UNKNOWN, Shade, shade_of
from polgen.render.painter import Mask, Painting, paint
from polgen.scene import Node, Tree, part_edges, resized

_LEAST_FRACTION = 0.5  # of a thing that must be in sight
_LEAST_FRACTION_OF_PART = 0.25  # and of each of its terminals
_LEAST_PIXELS = 12
_DARK = 90
_LONG = 2  # times its breadth
_MOST_SLOPE = 0.27  # 15 degrees
_LARGEST_SIDE = 1024  # a larger picture is judged at this size
_LEAST_GAP = 0.04  # of the picture's shorter side, for a difference of place or size to be plain
_LEAST_GAP_PIXELS = 3
_KEYS_READ: Final = ("id", "parent", "name", "rule", "attributes")


class _Ink(NamedTuple):
    area: float
    takes_color: bool  # it looks the colour that it is given
    outlined: bool
    long: bool


class View:
    """Each list has an entry for every node."""

    def __init__(self, tree: Tree, assets: Assets, painting: Painting | None = None) -> None:
        """`painting` is the tree's, with its mask, for a caller who has it already."""
        if max(tree["canvas"]["width"], tree["canvas"]["height"]) > _LARGEST_SIDE:
            tree, painting = resized(tree, _LARGEST_SIDE), None
        self.labels = tree["labels"]
        self.nodes = nodes = tree["nodes"]
        self.width, self.height = tree["canvas"]["width"], tree["canvas"]["height"]
        self.least_gap = least_gap(self.width, self.height)
        self._has_image = "image" in tree["canvas"]  # which may be dark anywhere
        self.background = parse_color(tree["canvas"]["background"]) or (255, 255, 255)
        self.symbols = [node["symbol"] for node in nodes]
        self.boxes = [node["bbox"] or [0.0] * 4 for node in nodes]
        self.terminals = [node["id"] for node in nodes if node["rule"] is None and node["bbox"]]
        self.ends = list(range(1, len(nodes) + 1))  # a node's subtree stops before this id
        self.seen = [False] * len(nodes)
        self._partly_hidden: list[int] = []
        self.slanted: set[int] = set()  # long, tilted terminals: "wide" and "tall" could mean two things
        self.joined = joined_terminals(tree)
        self._painting = painting or paint(tree, assets, with_mask=True)
        self._measure(self._painting, assets)
        if not painting:  # such views are kept by the hundred, and cannot each hold a picture
            _ = self.seen_sizes
            del self._painting

    def __getstate__(self) -> dict[str, Any]:
        """No program reads a node's geometry from the node, and that is most of its size."""
        nodes = [{key: node[key] for key in _KEYS_READ} for node in self.nodes]
        return self.__dict__ | {"nodes": nodes}

    @cached_property
    def seen_sizes(self) -> list[tuple[float, float]]:
        sizes = [(x1 - x0, y1 - y0) for x0, y0, x1, y1 in self.boxes]
        for number in self._partly_hidden:
            assert self._painting.mask is not None
            sizes[number] = _seen_size(self.nodes[number], self._painting.mask)
        return sizes

    def all_seen(self, nodes: list[int]) -> bool:
        return all(map(self.seen.__getitem__, nodes))

    def _measure(self, painting: Painting, assets: Assets) -> None:
        count = len(self.nodes)
        whole, shown, least = [0.0] * count, [0.0] * count, [1.0] * count
        shades: dict[int, Shade] = {}
        dark_background = self._has_image or max(self.background) < _DARK + LEAST_CONTRAST
        terminals = [self.nodes[number] for number in self.terminals]
        colors = {node["id"]: parse_rgba(node["attributes"]["color"] or "") for node in terminals}
        inks = {
            node["id"]: _ink_of(assets.drawable_of(node), node["transform"], colors[node["id"]])
            for node in terminals
        }
        bare = [number for number, ink in inks.items() if dark_background or not ink.outlined]
        unseen = indistinct([self.nodes[number] for number in bare if painting.visible[number]], painting)
        for number, ink in inks.items():
            node, color = self.nodes[number], colors[number]
            fraction = 0.0 if number in unseen else painting.visible[number]
            if _LEAST_FRACTION <= fraction < 0.97:
                self._partly_hidden.append(number)
            a, _, _, d, _, _ = node["transform"]
            if ink.long and min(abs(a), abs(d)) > _MOST_SLOPE * max(abs(a), abs(d)):
                self.slanted.add(number)
            whole[number] = ink.area
            shown[number], least[number] = whole[number] * fraction, fraction
            shades[number] = shade_of(color[:3]) if color and color[3] == 255 and ink.takes_color else UNKNOWN
        self.shades: list[Shade] = node_shades(shades, [node["parent"] for node in self.nodes])
        for node in reversed(self.nodes):
            number, parent = node["id"], node["parent"]
            self.seen[number] = (
                shown[number] >= max(_LEAST_PIXELS, whole[number] * _LEAST_FRACTION)
                and least[number] >= _LEAST_FRACTION_OF_PART
            )
            if parent is not None:
                self.ends[parent] = max(self.ends[parent], self.ends[number])
                whole[parent] += whole[number]
                shown[parent] += shown[number]
                least[parent] = min(least[parent], least[number])


def least_gap(width: int, height: int) -> float:
    return max(_LEAST_GAP_PIXELS, _LEAST_GAP * min(width, height))


def joined_terminals(tree: Tree) -> dict[int, list[int]]:
    joined: dict[int, list[int]] = {}
    for first, second in part_edges(tree):
        joined.setdefault(first, []).append(second)
        joined.setdefault(second, []).append(first)
    return joined


def node_shades(of_terminals: Mapping[int, Shade], parents: list[int | None]) -> list[Shade]:
    """A nape has a colour's name only if all its terminals have the same colour."""
    shades = dict(of_terminals)
    for number, parent in reversed(list(enumerate(parents))):
        if parent is not None and (shade := shades.get(number)) and shades.setdefault(parent, shade) != shade:
            shades[parent] = Shade(None, shades[parent].near | shade.near)
    return [shades.get(number, UNKNOWN) for number in range(len(parents))]


def _ink_of(drawable: Drawable, affine: list[float], color: RGBA | None) -> _Ink:
    """With its area on the canvas."""
    if drawable.pixmap:
        _, takes_color, outlined, long = _ink(drawable.pixmap)
        return _Ink(
            drawable.solid_area(affine), takes_color, outlined and not (color and color[3] < 255), long
        )
    a, b, _, d, e, _ = affine
    return _drawn_ink(drawable, round(math.hypot(a, d), 6), round(math.hypot(b, e), 6), color)


@lru_cache(maxsize=1024)
def _drawn_ink(drawable: Drawable, scale_x: float, scale_y: float, color: RGBA | None) -> _Ink:
    pixmap, zoom = drawable.painted_alone((scale_x, 0, 0, 0, scale_y, 0))
    area, _, outlined, long = _ink.__wrapped__(pixmap)
    solid = pixmap.rgba[pixmap.rgba[..., 3] > pixmap.peak_alpha // 2, :3]
    own = np.count_nonzero((solid == color[:3]).all(axis=1)) if color else 0
    return _Ink(area / zoom**2, bool(own >= 0.4 * area), outlined, long)


@lru_cache(maxsize=256)
def _ink(pixmap: Pixmap) -> _Ink:
    alpha, colors = pixmap.rgba[..., 3], pixmap.rgba[..., :3]
    solid = alpha > alpha.max() // 2
    brightest, dullest = colors.max(axis=2), colors.min(axis=2)
    area = int(np.count_nonzero(solid))
    pale = np.count_nonzero(solid & (dullest >= 190) & (brightest - dullest <= 24))
    dark = solid & (brightest < _DARK)
    edge = solid & grown(np.pad(~solid, 1, constant_values=True))[1:-1, 1:-1]
    u0, v0, u1, v1 = pixmap.ink_box or (0, 0, 0, 0)
    return _Ink(
        area,
        takes_color=bool(pale >= 0.25 * area and pale >= 0.6 * (area - np.count_nonzero(dark))),
        outlined=bool(np.count_nonzero(edge & dark) >= LEAST_EDGE * np.count_nonzero(edge)),
        long=max(u1 - u0, v1 - v0) > _LONG * min(u1 - u0, v1 - v0),
    )


def _seen_size(node: Node, mask: Mask) -> tuple[float, float]:
    x0, y0, x1, y1 = window(node, mask, 0)
    own = mask[y0:y1, x0:x1] == node["id"]
    columns, rows = own.any(axis=0).tobytes(), own.any(axis=1).tobytes()
    return len(columns.strip(b"\0")), len(rows.strip(b"\0"))
