"""The painter's three loops over pixels, in numpy. `blit.h` has them again, several times quicker.

They work in whole numbers alone, so both give the same bytes on every processor. A sprite or a texture is
an array of rows, columns and bands: a grey or three colours, not premultiplied, and then alpha.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from polgen.colors import RGB
from polgen.geometry import Affine
from polgen.pixmaps.pixmap import Pixels

Mask = NDArray[np.unsignedinteger[Any]]

_FARTHEST = 2.0**30  # of a map's terms, so that none overflows when it is given 32 binary places
_BAND_PIXELS = 2**16


def sample(sprite: Pixels, texture: Pixels, to_texels: Affine) -> None:
    """Fills each pixel with the texel that its column and row map into, or the nearest one."""
    a, b, c, d, e, f = (int(min(max(term, -_FARTHEST), _FARTHEST) * 2.0**32) for term in to_texels)
    height, width, bands = texture.shape
    texels, pixels = (array.view(f"u{bands}")[..., 0] for array in (texture, sprite))
    columns = np.arange(sprite.shape[1], dtype=np.int64)
    for band in _bands(sprite):
        rows = np.arange(band.start, band.stop, dtype=np.int64)[:, None]
        x = _within(width, a * columns + (b * rows + c if b else c))
        y = _within(height, e * rows + (d * columns + f if d else f))
        pixels[band] = texels.take(y * width + x)


def lay(canvas: Pixels, sprite: Pixels, left: int, top: int, tint: RGB) -> None:
    """Paints the sprite, multiplied by the tint, on a canvas of three bands."""
    region = canvas[top : top + sprite.shape[0], left : left + sprite.shape[1]]
    for band in _bands(sprite):
        planes = sprite[band].transpose(2, 0, 1)
        alpha = planes[-1].astype(np.uint16)
        under = region[band].transpose(2, 0, 1)
        mixed = _in_levels(planes[:-1].astype(np.uint16, order="C") * _as_planes(tint))
        mixed *= alpha
        mixed += under.astype(np.uint16, order="C") * (255 - alpha)
        under[0], under[1], under[2] = _in_levels(mixed)


def cover(mask: Mask, sprite: Pixels, left: int, top: int, number: int, is_veil: bool) -> int:
    """Writes the number where the sprite is solid, and counts those pixels. A veil takes only the background."""
    region, own = mask[top : top + sprite.shape[0], left : left + sprite.shape[1]], solid(sprite)
    region[own & (region == 0) if is_veil else own] = number
    return int(np.count_nonzero(own))


def solid(sprite: Pixels) -> NDArray[np.bool_]:
    """Where it is over half as opaque as it ever is, so that a thin or faint part is kept."""
    alpha = sprite[..., -1].copy()
    return alpha > int(alpha.max()) // 2


def _bands(sprite: Pixels) -> Iterator[slice]:
    """So that a large sprite needs no large copies."""
    height, width, _ = sprite.shape
    rows = max(1, _BAND_PIXELS // width)
    return (slice(top, min(top + rows, height)) for top in range(0, height, rows))


def _within(size: int, places: NDArray[np.int64]) -> NDArray[np.int64]:
    indices: NDArray[np.int64] = np.minimum(np.maximum(places >> 32, 0), size - 1)
    return indices


def _in_levels(products: NDArray[np.uint16]) -> NDArray[np.uint16]:
    products += 127
    products //= 255
    return products


@lru_cache(maxsize=256)
def _as_planes(tint: RGB) -> NDArray[np.uint16]:
    return np.array(tint, np.uint16).reshape(3, 1, 1)
