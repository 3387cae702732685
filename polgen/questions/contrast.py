"""Whether shapes with no outline to show them differ from most of what lies round them."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from polgen.render.painter import Mask, Painting
from polgen.scene import Node

LEAST_CONTRAST = 40  # in one channel, across an edge
LEAST_EDGE = 0.7  # the share of an edge that must show
_SAMPLED = 64  # pixels, to find a shape's colour
_MOST_STACKED = 500_000  # pixels


def indistinct(nodes: Iterable[Node], painting: Painting) -> set[int]:
    """Those that do not stand out. Windows of one size are judged together, as there may be thousands."""
    mask = painting.mask
    assert mask is not None
    by_size: dict[tuple[int, int], list[tuple[int, int, int]]] = {}
    for node in nodes:
        x0, y0, x1, y1 = window(node, mask, 2)
        by_size.setdefault((y1 - y0, x1 - x0), []).append((node["id"], y0, x0))
    found: set[int] = set()
    channels = painting.scanlines[:, 1:].reshape(*mask.shape, 3).transpose(2, 0, 1)
    for size, places in by_size.items():
        step = 1 + _MOST_STACKED // (size[0] * size[1])
        for start in range(0, len(places), step):
            ids, tops, lefts = np.array(places[start : start + step]).T
            own = sliding_window_view(mask, size)[tops, lefts] == ids[:, None, None]
            pixels = sliding_window_view(channels, size, axis=(1, 2))[:, tops, lefts]
            found.update(ids[~_stand_out(own, pixels)].tolist())
    return found


def _stand_out(own: NDArray[np.bool_], pixels: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """`own` is by shape, row and column, and `pixels` by channel first."""
    count, blurred = len(own), grown(own)
    colors = pixels.reshape(3, -1)
    inside, around = np.flatnonzero(own), np.flatnonzero(grown(blurred) & ~blurred)
    if not len(inside):
        return np.zeros(count, np.bool_)
    areas = np.bincount(inside // own[0].size, minlength=count)
    steps, starts = 1 + areas // _SAMPLED, np.cumsum(areas) - areas
    ranks = steps[:, None] * np.arange(_SAMPLED)
    used = ranks < areas[:, None]
    sampled = np.where(used, colors[:, inside[np.where(used, starts[:, None] + ranks, 0)]], 255)
    sampled.sort(kind="stable")
    shapes, sizes = np.arange(count), used.sum(axis=1)
    medians = sampled[:, shapes, (sizes - 1) // 2] / 2 + sampled[:, shapes, sizes // 2] / 2
    owners = around // own[0].size
    differs = np.abs(colors[:, around] - medians[:, owners]).max(axis=0) >= LEAST_CONTRAST
    plain, edges = np.bincount(owners[differs], minlength=count), np.bincount(owners, minlength=count)
    return (areas > 0) & (plain >= LEAST_EDGE * edges)


def grown(region: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """By a pixel, along its last two axes."""
    larger = region.copy()
    larger[..., 1:, :] |= region[..., :-1, :]
    larger[..., :-1, :] |= region[..., 1:, :]
    larger[..., 1:] |= region[..., :-1]
    larger[..., :-1] |= region[..., 1:]
    return larger


def window(node: Node, mask: Mask, margin: int) -> tuple[int, int, int, int]:
    x0, y0, x1, y1 = map(int, node["bbox"] or (0, 0, 0, 0))
    height, width = mask.shape
    return max(0, x0 - margin), max(0, y0 - margin), min(width, x1 + 1 + margin), min(height, y1 + 1 + margin)
