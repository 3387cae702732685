"""A terminal that is an SVG drawing. resvg turns it into pixmaps, each twice as fine as the last."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence

from polgen.colors import RGB
from polgen.drawables.drawable import Drawable, Outline, points_of, scale_of
from polgen.drawables.pictures import Picture
from polgen.geometry import MAX_SIDE, Affine, Box, Point
from polgen.pixmaps import Pixmap, read_pixmap
from polgen.raster.cache import Cache
from polgen.raster.sprites import PixelBox, Sprite

_MEASURED_SIDE = 512  # at most, of the pixmap that gives the box and the outline
_OVERSAMPLED_SIDE = 2048  # up to here a pixmap has 3 to 6 pixels across each of the canvas; beyond, half that

_enlargements = Cache(256 * 2**20, lambda picture: picture.pixmap.rgba.nbytes)

_XML = re.compile(rb"\s*+<(?!(?i:!doctype html|html))")


def is_svg(data: bytes) -> bool:
    """Or gzip, which no other picture is."""
    start = data[:100_000].removeprefix(b"\xef\xbb\xbf")
    if start.startswith((b"\xff\xfe", b"\xfe\xff")):
        start = start.decode("utf-16", "replace").encode()
    return data.startswith(b"\x1f\x8b") or bool(_XML.match(start) and b"svg" in start)


class Drawing(Drawable):
    size: Point

    def __init__(self, data: bytes, transparent: RGB | None) -> None:
        from polgen.drawables.svg_files import SvgFile

        self._file, self._transparent = SvgFile(data), transparent
        self.size = self._file.size
        self.points = points_of((0.0, 0.0, *self.size))
        self._zoom = _power_of_two(_MEASURED_SIDE / max(self.size))
        self._measured = Picture(read_pixmap(self._file.png(self._zoom, is_trial=True), transparent))
        self.cost, self.pixmap = self._measured.cost, self._measured.pixmap

    def box(self, affine: Affine) -> Box | None:
        return self._measured.box(_from_pixels(affine, self._zoom))

    def outline(self, scale: float) -> Outline:
        return Outline([path / self._zoom for path in self._measured.outline(scale).paths], is_closed=True)

    def pixmap_for(self, scale: float) -> tuple[Pixmap, float]:
        """With the number of its pixels to each of the drawing's own."""
        picture, zoom = self._picture_for(scale)
        return picture.pixmap, zoom

    def _picture_for(self, scale: float) -> tuple[Picture, float]:
        side, scale = max(self.size), max(scale, 1e-6)
        zoom = min(_power_of_two(6 * scale), _power_of_two(_OVERSAMPLED_SIDE / side))
        zoom = min(max(zoom, _power_of_two(3 * scale), self._zoom), _power_of_two(MAX_SIDE / side))
        return self._measured if zoom == self._zoom else _enlargements.get(self._enlarged, zoom), zoom

    def _enlarged(self, zoom: float) -> Picture:
        return Picture(read_pixmap(self._file.png(zoom), self._transparent))

    def sprite(self, affine: Sequence[float], box: PixelBox, color: str | None) -> Sprite | None:
        picture, zoom = self._picture_for(scale_of(affine))
        return picture.sprite(_from_pixels(affine, zoom), box, color)

    def solid_area(self, affine: Sequence[float]) -> float:
        return self._measured.solid_area(_from_pixels(affine, self._zoom))

    def edge_normals(self, eighths_across: int, eighths_down: int) -> Sequence[Point]:
        return self._measured.edge_normals(
            round(eighths_across * self._zoom), round(eighths_down * self._zoom)
        )


def _power_of_two(most: float) -> float:
    return math.ldexp(0.5, math.frexp(most)[1])


def _from_pixels(affine: Sequence[float], zoom: float) -> Affine:
    a, b, c, d, e, f = affine
    return (a / zoom, b / zoom, c, d / zoom, e / zoom, f)
