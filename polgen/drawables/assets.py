"""The files that a grammar uses, and the artwork of each of its primitives."""

from __future__ import annotations

import copy
import os
from collections.abc import Callable, Mapping
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any

from polgen.colors import RGB
from polgen.drawables.drawable import POINT_NAMES, Drawable, DrawableError
from polgen.drawables.kinds import KINDS, draw
from polgen.drawables.pictures import Picture
from polgen.drawables.svg import Drawing, is_svg
from polgen.drawables.text import Font
from polgen.pixmaps import PixmapError, read_pixmap
from polgen.raster.cache import Cache
from polgen.scene import Node

MAX_FOLDER_PICTURES = 10_000

_KEPT_BYTES = 256 * 2**20  # of decoded pictures
_KEPT_COST = 30_000  # of the shapes that are kept for their next use
_PICTURE_SUFFIXES = {
    *(".png", ".svg", ".svgz", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".avif", ".ico"),
    *(".xpm", ".xbm", ".pbm", ".pgm", ".ppm", ".pnm", ".pam", ".tga", ".pcx", ".qoi", ".jp2", ".jfif"),
}


class Artwork:
    """What a primitive declares: a file, a folder of files, or a kind."""

    kind: str | None = None
    files: tuple[str, ...] = ()  # of a folder
    fixed: Drawable | None = None  # of a single file
    point_names: tuple[str, ...] = POINT_NAMES

    def __init__(self, picture: Drawable) -> None:
        self.fixed = picture

    def drawable(self, attributes: Mapping[str, Any], file: str | None = None) -> Drawable:
        assert self.fixed
        return self.fixed


class _Folder(Artwork):
    def __init__(self, files: tuple[str, ...], decoded: Callable[[str], Drawable]) -> None:
        self.files, self._members, self._decoded = files, frozenset(files), decoded

    def drawable(self, attributes: Mapping[str, Any], file: str | None = None) -> Drawable:
        if file is None or file not in self._members:
            raise DrawableError(f"its folder has no picture {file!r}")
        return self._decoded(file)


class _Kind(Artwork):
    kind: str

    def __init__(self, kind: str, font_named: Callable[[str], Font]) -> None:
        self.kind, self._font_named = kind, font_named
        self.point_names = (*POINT_NAMES, "first", "last") if "closed" in KINDS[kind] else POINT_NAMES
        self._names = ("color", *KINDS[kind])
        self._sequences = [
            place for place, name in enumerate(self._names) if name in ("size", "through", "dash")
        ]
        self._kept: dict[tuple[Any, ...], Drawable] = {}
        self._kept_cost = 0

    def drawable(self, attributes: Mapping[str, Any], file: str | None = None) -> Drawable:
        values = [*map(attributes.get, self._names)]
        for place in self._sequences:
            if type(items := values[place]) is list:  # as a stored tree has points, too
                values[place] = tuple([tuple(item) if type(item) is list else item for item in items])
        key = tuple(values)
        try:
            if drawable := self._kept.get(key):
                return drawable
        except TypeError:
            pass  # `draw` refuses what cannot be hashed
        drawable = draw(self.kind, attributes, self._font_named)
        if self._kept_cost > _KEPT_COST:
            self._kept, self._kept_cost = {}, 0
        self._kept[key] = drawable
        self._kept_cost += 32 + drawable.cost
        return drawable


class Assets:
    def __init__(self, files: Mapping[str, bytes], *, is_checked: bool = False) -> None:
        """Where the files have been checked before, a folder's pictures are decoded only when they are used."""
        self._is_checked = is_checked
        self.files = files  # by their names in a dataset's source/
        self.artworks: dict[str, Artwork] = {}  # by symbol
        self._pictures = Cache(_KEPT_BYTES, attrgetter("pixmap.rgba.nbytes"))
        self._fonts: dict[str, Font] = {}
        self._kinds: dict[str, Artwork] = {}

    def for_grammar(self) -> Assets:
        """With no symbols yet. It shares what has been decoded."""
        other = copy.copy(self)
        other.artworks = {}
        return other

    def drawable_of(self, node: Node) -> Drawable:
        artwork = self.artworks[node["symbol"]]
        return artwork.fixed or artwork.drawable(node["attributes"], node.get("file"))

    def picture(self, name: str, transparent: RGB | None = None) -> Artwork:
        """Of a file or a folder."""
        if name in self.files:
            return Artwork(self.decoded(name, transparent))
        files = tuple(sorted(file for file in self.files if file.startswith(f"{name}/")))
        if not files:
            raise DrawableError("there is no such file or folder")
        for file in () if self._is_checked else files:
            try:
                self.decoded(file, transparent)
            except DrawableError as error:
                raise DrawableError(f"in '{file}', {error}") from None
        return _Folder(files, partial(self.decoded, transparent=transparent))

    def backgrounds(self, name: str) -> tuple[str, ...]:
        return self.picture(name).files or (name,)

    def kind(self, kind: str) -> Artwork:
        return self._kinds.setdefault(kind, _Kind(kind, self._font))

    def check_font(self, name: str) -> None:
        self._font(name)

    def decoded(self, name: str, transparent: RGB | None = None) -> Picture | Drawing:
        if name not in self.files:
            raise DrawableError(f"the grammar names no file '{name}'")
        return self._pictures.get(_decode, self.files[name], transparent)

    def _font(self, name: str) -> Font:
        if name not in self._fonts:
            from polgen.drawables.font_files import FontFile

            if name not in self.files:
                raise DrawableError(f"the grammar names no font file '{name}'", "font")
            self._fonts[name] = FontFile(name, self.files[name])
        return self._fonts[name]


def _decode(data: bytes, transparent: RGB | None) -> Picture | Drawing:
    try:
        return Drawing(data, transparent) if is_svg(data) else Picture(read_pixmap(data, transparent))
    except PixmapError as error:
        raise DrawableError(str(error)) from None


def pictures_in(folder: Path) -> list[str]:
    """The names of a folder's picture files, known by their endings, in the order of their code points."""
    try:
        names = sorted(
            entry.name
            for entry in os.scandir(folder)
            if Path(entry.name).suffix.lower() in _PICTURE_SUFFIXES
            and entry.name[0] != "."
            and not entry.is_dir()
        )
    except OSError as error:
        raise DrawableError(f"the folder cannot be listed: {error.strerror}") from None
    if not names:
        raise DrawableError("the folder has no pictures; those in folders inside it do not count")
    if len(names) > MAX_FOLDER_PICTURES:
        raise DrawableError(
            f"the folder has {len(names):,} pictures, and the limit is {MAX_FOLDER_PICTURES:,}"
        )
    return names
