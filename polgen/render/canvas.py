"""What is done to the whole canvas: its background before the terminals, and blur and noise after them."""

from __future__ import annotations

import hashlib
import math
from functools import cache
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from polgen.colors import RGB, over, parse_rgba
from polgen.drawables import Assets
from polgen.pixmaps.pixmap import Pixels, strips
from polgen.raster.loops import lay
from polgen.raster.textures import cache as kept
from polgen.scene import Canvas

_WHITE = (255, 255, 255, 255)


def background(canvas: Canvas, assets: Assets) -> Pixels:
    """As scanlines."""
    color = _color(canvas)
    if "image" not in canvas:
        return _plain(color, canvas["width"], canvas["height"])
    return kept.get(_covered, assets, canvas["image"], color, canvas["width"], canvas["height"]).copy()


def fill_padded(pixels: Pixels, canvas: Canvas) -> None:
    """With the background's colour alone, and a fourth band, as Pillow keeps an RGB image."""
    pixels.view("<u4").fill(int.from_bytes((*_color(canvas), 255), "little"))


def _color(canvas: Canvas) -> RGB:
    return over(parse_rgba(canvas["background"]) or _WHITE, _WHITE)[:3]


def pixels_of(scanlines: Pixels) -> Pixels:
    return scanlines[:, 1:].reshape(len(scanlines), -1, 3)


def _plain(color: tuple[int, ...], width: int, height: int) -> Pixels:
    scanlines = np.empty((height, 1 + 3 * width), np.uint8)
    scanlines[:] = np.frombuffer(b"\0" + bytes(color) * width, np.uint8)
    return scanlines


def _covered(assets: Assets, name: str, color: tuple[int, ...], width: int, height: int) -> Pixels:
    """The picture keeps its proportions, and is centred and cropped."""
    picture = assets.decoded(name)
    across, down = picture.size
    scale = max(width / across, height / down)
    pixmap, zoom = picture.pixmap_for(scale)
    across, down, scale = int(across * zoom) or 1, int(down * zoom) or 1, scale / zoom
    shown_across, shown_down = min(width / scale, across), min(height / scale, down)
    left, top = (across - shown_across) // 2, (down - shown_down) // 2
    shown = (left, top, left + shown_across, top + shown_down)
    fitted = Image.fromarray(pixmap.rgba).resize((width, height), Image.Resampling.BILINEAR, shown)
    scanlines = _plain(color, width, height)
    lay(pixels_of(scanlines), np.asarray(fitted), 0, 0, (0, 0, 0) if pixmap.is_stencil else _WHITE[:3])
    return scanlines


def blur(pixels: Pixels, deviation: float) -> None:
    """A Gaussian, in whole numbers. Beyond the canvas, its edge goes on."""
    weights = _gaussian(deviation)
    reach = len(weights) - 1
    for image in (pixels, pixels.transpose(1, 0, 2)) if reach else ():
        for columns in strips(image.shape[1]):
            rows = np.arange(-reach, len(image) + reach).clip(0, len(image) - 1)
            padded, count = image[rows, columns].astype(np.uint32, order="C"), len(image)
            total = padded[reach : reach + count] * np.uint32(weights[0]) + np.uint32(2**15)
            for step, weight in enumerate(weights[1:], 1):
                pair = padded[reach - step :][:count] + padded[reach + step :][:count]
                pair *= np.uint32(weight)
                total += pair
            image[:, columns] = total >> 16


def _gaussian(deviation: float) -> list[int]:
    """From the middle outwards. Both sides add up to 2 ** 16."""
    steps = range(1, math.ceil(3.5 * deviation) + 1) if deviation > 0.1 else range(0)
    heights = [round(math.exp(-step * step / (2 * deviation * deviation)), 10) for step in steps]
    sides = [round(2**16 * height / (1 + 2 * math.fsum(heights))) for height in heights]
    return [2**16 - 2 * sum(sides), *sides]


def add_noise(pixels: Pixels, deviation: float, seed: int) -> None:
    """To each band of each pixel. The bits come from SHAKE-128, as numpy's generators may change."""
    offsets = np.rint(_normal_quantiles() * (255 * deviation)).astype(np.int16)
    for rows in strips(len(pixels)):
        band = pixels[rows]
        bits = hashlib.shake_128(b"noise %d %d" % (seed, rows.start)).digest(2 * band.size)
        band[:] = (offsets.take(np.frombuffer(bits, "<u2")).reshape(band.shape) + band).clip(0, 255)


@cache
def _normal_quantiles() -> NDArray[np.float64]:
    """Rounded, since maths libraries differ in the last digit."""
    quantile = NormalDist().inv_cdf
    lower = np.array([quantile((rank + 0.5) / 2**16) for rank in range(2**15)]).round(6)
    return np.concatenate([lower, -lower[::-1]])
