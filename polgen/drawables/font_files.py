"""Glyphs from a TrueType or OpenType file."""

from __future__ import annotations

import io
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont

from polgen.drawables.drawable import DrawableError
from polgen.drawables.paths import cubic, joined
from polgen.drawables.text import Glyph
from polgen.geometry import Point
from polgen.raster.filler import Path

MAX_FONT_BYTES = 64 * 2**20

_MOST_OPERATIONS = 5_000  # for one glyph: its lines, curves, components and subroutines
_SIGNATURES = (b"\0\1\0\0", b"true", b"OTTO", b"ttcf")

logging.getLogger("fontTools").addHandler(logging.NullHandler())  # it remarks on faults that do no harm


class FontFile:
    """The first font of a collection, and the default style of a variable font. There is no kerning."""

    thickness = 0.0

    def __init__(self, name: str, data: bytes) -> None:
        self.name = f"the font '{name}'"
        if len(data) > MAX_FONT_BYTES:
            raise DrawableError(f"{self.name} is larger than 64 MB, which is the limit", "font")
        if not data.startswith(_SIGNATURES):
            what = "a web font; convert it to" if data.startswith(b"wOF") else "not"
            raise DrawableError(f"'{name}' is {what} a TrueType or OpenType font (.ttf, .otf)", "font")
        self._kept: dict[tuple[str, int], Glyph] = {}
        with self._reading():
            font = TTFont(io.BytesIO(data), fontNumber=0, lazy=True)
            if not any(table in font for table in ("glyf", "CFF ", "CFF2")):
                raise DrawableError(f"{self.name} has no outlines; a font of bitmaps cannot be used", "font")
            self._names, self._glyphs = font.getBestCmap() or {}, font.getGlyphSet()
            self._programs = next(
                (font[tag].cff[0].CharStrings for tag in ("CFF2", "CFF ") if tag in font), None
            )
            top = (
                np.nanmax(self._path(self._names[ord("H")], 4)[:, 1], initial=0)
                if ord("H") in self._names
                else 0
            )
            declared = getattr(font.get("OS/2"), "sCapHeight", 0)
            self._capital = next(float(h) for h in (top, declared, 0.7 * font["head"].unitsPerEm) if h > 0)

    def glyph(self, character: str, steps: int) -> Glyph | None:
        name = self._names.get(ord(character), ".notdef")
        if name == ".notdef":
            return None
        if (name, steps) not in self._kept:
            with self._reading():
                path = (self._path(name, steps) - (0, self._capital / 2)) / (self._capital, -self._capital)
                self._kept[name, steps] = Glyph(path, self._glyphs[name].width / self._capital)
        return self._kept[name, steps]

    def _path(self, name: str, steps: int) -> Path:
        pen = _Pen(self._glyphs, self._programs, steps)
        pen.meter(name)
        self._glyphs[name].draw(pen)
        return joined(np.concatenate([*pieces, pieces[0]]) for pieces in pen.contours if len(pieces) > 1)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except DrawableError:
            raise
        except Exception as error:  # fontTools raises whatever the bytes lead it to
            fault = (
                "has a glyph of too many parts" if type(error) is _TooIntricate else "is truncated or damaged"
            )
            raise DrawableError(f"{self.name} {fault}", "font") from error


class _TooIntricate(Exception):
    pass


class _Pen(BasePen):  # type: ignore[misc]
    """Counts its work, since components and subroutines can multiply without end in a few bytes."""

    def __init__(self, glyphs: Any, programs: Any, steps: int) -> None:
        super().__init__(glyphs)
        self.contours: list[list[Path]] = []
        self._programs, self._steps, self._operations = programs, steps, 0

    def spend(self) -> None:
        self._operations += 1
        if self._operations > _MOST_OPERATIONS:
            raise _TooIntricate

    def meter(self, name: str) -> None:
        if self._programs is None:
            return
        program, spend = self._programs[name], self.spend

        class Extractor(type(program).outlineExtractor):  # type: ignore[misc]
            def execute(self, *arguments: Any, **options: Any) -> Any:
                spend()
                return super().execute(*arguments, **options)

        program.outlineExtractor = Extractor

    def addComponent(self, name: str, transformation: Any) -> None:
        self.spend()
        self.meter(name)
        super().addComponent(name, transformation)

    def _moveTo(self, point: Point) -> None:
        self.contours.append([])
        self._lineTo(point)

    def _lineTo(self, point: Point) -> None:
        self.spend()
        self.contours[-1].append(np.array([point], float))

    def _curveToOne(self, *points: Point) -> None:
        self.spend()
        start, first, second, end = np.array([self._getCurrentPoint(), *points], float)
        self.contours[-1].append(cubic(start, first, second, end, self._steps))
