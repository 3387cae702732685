"""Finds where a pixmap's box or mask is decided by pixels that nobody can see."""

from __future__ import annotations

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from polgen.colors import RGB
from polgen.pixmaps.pixmap import Pixels, Pixmap, strips

_FAINT = 12  # of 255 levels: a difference from the background that does not show
_NOISE = 32  # how far lossy compression moves a flat colour
_EDGE_PIXELS = 3.5  # as far as smoothing and a resampler's ringing reach
_EDGE_SHARE = 0.02  # of the figure's longer side
_TAIL = 2.5  # a blur's tail is at most this many times as long as its fall from plain to faint
_LEAST_MASKED = 0.02
# The four sides, then the diagonals, which bound a part that is turned.
_DIRECTIONS = np.array(
    [(-1, 0), (0, -1), (1, 0), (0, 1), *(np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2**0.5)]
)

Mask = NDArray[np.bool_]


class UnseenInk(NamedTuple):
    message: str  # follows the file's name
    hint: str


# Each split of a recipe compiles the grammar again, with the same pixmaps.
_found: WeakKeyDictionary[Pixmap, UnseenInk | None] = WeakKeyDictionary()


def unseen_ink(pixmap: Pixmap) -> UnseenInk | None:
    if pixmap not in _found and pixmap.peak_alpha:
        missed = pixmap.transparent and _missed_color(pixmap, pixmap.transparent)
        _found[pixmap] = missed or _faint_pixels(pixmap)
    return _found.get(pixmap)


def _faint_pixels(pixmap: Pixmap) -> UnseenInk | None:
    alpha, peak = pixmap.rgba[..., 3], pixmap.peak_alpha
    if peak <= _FAINT // 2:
        message = f"is too faint to see, with no alpha above {peak} of 255, yet it has a box and a mask"
        return UnseenInk(message, "make it more opaque")
    faint = peak * _FAINT // 255
    plain = alpha > 4 * faint
    if np.count_nonzero(plain) < np.count_nonzero(alpha):
        # A weak pixel shows only with others round it.
        seen = plain | ((alpha > faint) & (_smoothed(alpha) > faint))
        reach = _reach(seen)
        tails = _TAIL * (reach - _reach(plain))
        # A shadow that falls to one side has a tail on the others too.
        tails = np.maximum(tails, min(tails.max(), max(_size(reach)) / 3))
        if stray := _beyond(alpha > 0, reach, tails):
            apart = _smoothed(plain * np.uint8(255)) == 0  # from the figure's own smoothed edge
            level = int(alpha.max(where=apart & ~seen, initial=1))
            return UnseenInk(
                f"has pixels too faint to see, {stray}",
                "erase them, or crop the picture. With Pillow: "
                f"image.putalpha(image.getchannel('A').point(lambda a: a * (a > {level})))",
            )
    shown = np.count_nonzero(alpha > _FAINT)
    if pixmap.solid_area < _LEAST_MASKED * shown:
        return UnseenInk(
            f"shows {shown:,} pixels, but its mask has only the {pixmap.solid_area:,} that are most opaque",
            f"a mask has the pixels above half of the greatest alpha, here {peak}: erase those, or strengthen the rest",
        )
    return None


def _missed_color(pixmap: Pixmap, color: RGB) -> UnseenInk | None:
    """`transparent` hides one exact colour, and leaves all that are merely like it."""
    ink, distance = pixmap.rgba[..., 3] > 0, np.empty((pixmap.height, pixmap.width), np.uint8)
    for rows in strips(pixmap.height):
        distance[rows] = np.abs(pixmap.rgba[rows, :, :3] - np.array(color, np.int16)).max(axis=2)
    hint = "save it as a PNG whose background is really transparent, and leave out 'transparent'"
    alike = "nearly of the 'transparent' colour, but not exactly"
    if pixmap.is_lossy and (count := np.count_nonzero(ink & (distance <= _NOISE))):
        message = f"is in a lossy format, which left {count:,} of its pixels {alike}: they count in its box and mask"
        return UnseenInk(message, hint)
    distinct = ink & (distance > _FAINT)
    if distinct.any() and (stray := _beyond(ink, _reach(distinct), 0)):
        return UnseenInk(f"has pixels that are {alike}, {stray}", hint)
    return None


def _beyond(ink: Mask, seen: NDArray[np.float64], fading: NDArray[np.float64] | float) -> str | None:
    """Says how far the ink passes the reach of what is seen, if that is more than an edge accounts for."""
    whole = _reach(ink)
    size, seen_size = _size(whole), _size(seen)
    is_far = whole - seen > np.maximum(fading, max(_EDGE_PIXELS, _EDGE_SHARE * max(seen_size)))
    if not is_far.any():
        return None
    direction = int(np.where(is_far, whole - seen, 0).argmax())
    us, vs = _row_ends(ink)
    furthest = int((_DIRECTIONS[direction] @ (us, vs)).argmax())
    example = f"as at ({us[furthest]}, {vs[furthest]})"
    if is_far[:4].any():
        return "{}, which widen its box from {} x {} to {} x {}".format(example, *seen_size, *size)
    return f"{example}, which widen its box when it is turned"


def _reach(mask: Mask) -> NDArray[np.float64]:
    """How far the pixels go in each direction."""
    reach: NDArray[np.float64] = (_DIRECTIONS @ np.array(_row_ends(mask))).max(axis=1) + 0.5
    return reach


def _size(reach: NDArray[np.float64]) -> tuple[int, int]:
    return int(reach[0] + reach[2]), int(reach[1] + reach[3])


def _row_ends(mask: Mask) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The columns and rows of the first and the last pixel of each row."""
    rows = np.flatnonzero(mask.any(axis=1))
    lefts, rights = mask.argmax(axis=1)[rows], mask.shape[1] - 1 - mask[:, ::-1].argmax(axis=1)[rows]
    return np.concatenate([lefts, rights]), np.concatenate([rows, rows])


def _smoothed(alpha: Pixels) -> Pixels:
    """The mean of each 3 x 3 pixels. The margin keeps a speck in a corner from counting four times."""
    return np.asarray(Image.fromarray(np.pad(alpha, 1)).filter(ImageFilter.BoxBlur(1)))[1:-1, 1:-1]
