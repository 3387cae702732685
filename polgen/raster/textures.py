"""Pixmaps smoothed ahead of time, so that painting one is only a look-up for each pixel.

A texel holds what a canvas pixel centred there would show: the pixmap's mean over that pixel's area.
A texture depends on nothing but its key, so the cache can change no pixel.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from polgen.pixmaps.pixmap import Pixels, Pixmap
from polgen.raster.cache import Cache

_FINEST_DETAIL = 8  # pixmap pixels to a canvas pixel; a finer pixmap is reduced first


def _bytes_of(item: Pixels | Image.Image) -> int:
    return 4 * item.width * item.height if isinstance(item, Image.Image) else item.nbytes


cache = Cache(64 * 2**20, _bytes_of)


def standard_footprint(footprint: float) -> float:
    """The width of a canvas pixel in the pixmap, to the nearest half octave, so that parts share textures.

    A whole magnification is kept, and so stays crisp.
    """
    if footprint < 1 and (1 / footprint).is_integer():
        return footprint
    mantissa, exponent = math.frexp(footprint)
    return math.ldexp(0.5 if mantissa < 0.595 else 0.70703125 if mantissa < 0.841 else 1.0, exponent)


def _ink(pixmap: Pixmap) -> Pixels:
    """The pixels within the pixmap's ink box."""
    x0, y0, x1, y1 = map(int, pixmap.ink_box or (0, 0, 1, 1))
    return pixmap.rgba[y0:y1, x0:x1]


def framed_ink(pixmap: Pixmap) -> Pixels:
    """With a clear pixel all round, for a look-up that falls outside."""
    return np.pad(_ink(pixmap), ((1, 1), (1, 1), (0, 0)))


def reduced_ink(pixmap: Pixmap, across: int, down: int) -> Image.Image:
    """Premultiplied, and smaller by whole factors."""
    whole = Image.fromarray(_ink(pixmap))
    result = Image.new("RGBa", (-(-whole.width // across), -(-whole.height // down)))
    rows = down * max(1, 256 // down)
    for top in range(0, whole.height, rows):
        # The crop is padded with clear pixels, so that a part-filled cell at the edge is not made solid.
        band = whole.crop((0, top, result.width * across, top + min(rows, result.height * down - top)))
        result.paste(band.convert("RGBa").reduce((across, down)), (0, top // down))
    return result


def texture(pixmap: Pixmap, across: float, down: float, steps: int) -> Pixels:
    """For canvas pixels `across` by `down` pixmap pixels in size, with `steps` texels to each.

    The first texel is centred half a canvas pixel before the ink box, so its edges are clear. A grey pixmap
    gets one band of colour, which halves the memory that painting reads.
    """
    pixels = _ink(pixmap)
    factor_x = min(pixels.shape[1], math.ceil(across / _FINEST_DETAIL))
    factor_y = min(pixels.shape[0], math.ceil(down / _FINEST_DETAIL))
    if factor_x == factor_y == 1:
        planes = pixels.transpose(2, 0, 1).astype(np.float32)
        planes[:3] *= planes[3] / 255
    else:
        planes = np.asarray(reduced_ink(pixmap, factor_x, factor_y)).transpose(2, 0, 1).astype(np.float32)

    def smoothed(plane: NDArray[np.float32]) -> NDArray[np.float32]:
        columns = _moving_mean(np.ascontiguousarray(plane.T), across / factor_x, steps)
        return _moving_mean(np.ascontiguousarray(columns.T), down / factor_y, steps)

    alpha = smoothed(planes[3])
    to_straight = np.float32(255) / np.maximum(alpha, np.float32(0.25))
    is_grey = np.array_equal(planes[0], planes[1]) and np.array_equal(planes[0], planes[2])
    colors: list[NDArray[np.floating[Any]]] = [
        smoothed(plane) * to_straight for plane in planes[: 1 if is_grey else 3]
    ]
    texels = np.empty((*alpha.shape, len(colors) + 1), np.uint8)
    for band, values in enumerate([*colors, alpha]):
        values += 0.5
        texels[..., band] = values.clip(0, 255, out=values)
    return texels


def _moving_mean(rows: NDArray[np.float32], window: float, steps: int) -> NDArray[np.float32]:
    """The exact mean over `window` rows, at `steps` places to a window.

    Sums and products alone: a matrix product would be quicker to write, but differs between processors.
    """
    count = math.ceil((len(rows) / window + 1) * steps) + 1
    edges = ((np.arange(count + steps) / steps - 1) * window).clip(0, len(rows))
    whole = np.minimum(edges.astype(np.intp), len(rows) - 1)
    before = np.cumsum(rows, axis=0)
    before -= rows
    totals = rows.take(whole, axis=0)
    totals *= (edges - whole).astype(np.float32)[:, None]
    totals += before.take(whole, axis=0)
    means: NDArray[np.float32] = totals[steps:] - totals[:-steps]
    means /= np.float32(window)
    return means
