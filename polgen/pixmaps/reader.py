"""Tells a picture's format from its content and hands it to the right reader."""

from __future__ import annotations

import codecs
import re

import numpy as np

from polgen.colors import RGB
from polgen.pixmaps import png, pnm, xbm, xpm
from polgen.pixmaps.faults import PixmapError
from polgen.pixmaps.pillow import read_with_pillow
from polgen.pixmaps.pixmap import Pixels, Pixmap, strips

_C_SOURCE = re.compile(rb"\s*+(?:/[*/]|#|!|static\b|const\b|char\b)")

_MISTAKEN_FOR_PIXMAPS = (
    (rb"\s*+\Z", "the file is empty"),
    (rb"%!|\xc5\xd0\xd3\xc6", "a PostScript file is a program, not a pixmap; export it as PNG"),
    (rb"%PDF", "a PDF file is not a pixmap; export it as PNG"),
    (rb"\s*+(?=<).{0,1000}<svg", "an SVG drawing is not a pixmap; export it as PNG"),
    (rb"\s*+<(?i:!doctype html|html)", "the file is a web page, not an image"),
    (rb"....ftyp(?:he[iv][cxms])", "polgen cannot decode HEIC pictures; export it as PNG"),
    (rb"\xff\x0a|....JXL ", "polgen cannot decode JPEG XL pictures; export it as PNG"),
    (rb"v/1\x01", "polgen cannot decode OpenEXR pictures; export it as PNG"),
    (rb"gimp xcf", "polgen cannot decode GIMP's own files; export it as PNG"),
    (rb"version https://git-lfs", "the file is a Git LFS pointer, not an image; run `git lfs pull`"),
)


def read_pixmap(data: bytes, transparent: RGB | None = None) -> Pixmap:
    """Decodes a picture file, or raises PixmapError.

    Pixels of the colour `transparent` become see-through; a one-bit bitmap has no colours to match.
    Every see-through pixel is stored as (0, 0, 0, 0).
    """
    if data.startswith(png.SIGNATURE):
        return _cleared(png.read_png(data), transparent)
    text = _without_byte_order_mark(data)
    if pnm.is_bitmap(text):
        return pnm.read_pbm(text)
    if pnm.is_pnm(text):
        return _cleared(pnm.read_pnm(text), transparent)
    if _C_SOURCE.match(text):
        if xpm.is_xpm(text):
            return _cleared(xpm.read_xpm(text), transparent)
        if xbm.is_xbm(text):
            return xbm.read_xbm(text)
    for opening, cause in _MISTAKEN_FOR_PIXMAPS:
        if re.match(opening, text, re.DOTALL):
            raise PixmapError(cause)
    rgba, is_lossy = read_with_pillow(data)
    return _cleared(rgba, transparent, is_lossy)


def _without_byte_order_mark(data: bytes) -> bytes:
    """The formats that are text get edited by hand, and editors add these."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace").encode()
    return data.removeprefix(codecs.BOM_UTF8)


def _cleared(rgba: Pixels, transparent: RGB | None, is_lossy: bool = False) -> Pixmap:
    words = rgba.view("<u4")[..., 0]
    for rows in strips(len(rgba)):
        hidden = rgba[rows, :, 3] == 0
        if transparent is not None:
            hidden |= words[rows] & np.uint32(0xFFFFFF) == int.from_bytes(bytes(transparent), "little")
        words[rows][hidden] = 0
    return Pixmap(rgba, transparent=transparent, is_lossy=is_lossy)
