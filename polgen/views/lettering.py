"""Text on pictures, in any script for which this machine has a font."""

from __future__ import annotations

import subprocess
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import groupby
from operator import itemgetter

from PIL import ImageDraw, ImageFont

from polgen.views.wording import plain

Font = ImageFont.FreeTypeFont

# Pillow looks for these in the system's folders of fonts: Linux's, then macOS's, then Windows's.
_FONT_FILES = (
    *("DejaVuSans.ttf", "NotoSans-Regular.ttf", "NotoSansCJK-Regular.ttc"),
    *("Helvetica.ttc", "Arial Unicode.ttf", "Hiragino Sans GB.ttc"),
    *("segoeui.ttf", "msyh.ttc", "malgun.ttf", "Nirmala.ttf"),
)
_IN_NO_FONT = "\U0010fffd"
_LONGEST_TEXT = 300


class Lettering:
    """A character that no font has is written as its code, so that two labels never look alike."""

    def __init__(self, size: int) -> None:
        self.size = size

    def width(self, text: str) -> float:
        return sum(font.getlength(run) for font, run in self._runs(text))

    def fitted(self, text: str, width: float) -> str:
        """Cut short with an ellipsis, if it must be."""
        if len(text) <= _LONGEST_TEXT and self.width(text) <= width:
            return text
        room = width - self.width("...")
        for count, char in enumerate(text[:_LONGEST_TEXT]):
            if (room := room - self.width(char)) < 0:
                return text[:count].rstrip() + "..."
        return text[:_LONGEST_TEXT] + "..."

    def write(self, draw: ImageDraw.ImageDraw, x: float, middle: float, text: str, color: str) -> None:
        for font, run in self._runs(text):
            draw.text((round(x), round(middle + 0.36 * self.size)), run, color, font, anchor="ls")
            x += font.getlength(run)

    def _runs(self, text: str) -> Iterator[tuple[Font, str]]:
        text = plain(text)
        fonts = [_font_for(char, self.size) for char in text]
        for index in range(1, len(text)):
            if text[index] == " ":  # words that run from right to left must stay in one run
                fonts[index] = fonts[index - 1]
        for font, pairs in groupby(zip(fonts, text, strict=True), itemgetter(0)):
            run = "".join(char for _, char in pairs)
            if font is None:
                yield _font_for("u", self.size) or _built_in_font(self.size), ascii(run)[1:-1]
            else:
                yield font, run


@cache
def _font_for(char: str, size: int) -> Font | None:
    return next((font for font in _fonts_to_try(char, size) if font and _has_glyph(font, char)), None)


def _fonts_to_try(char: str, size: int) -> Iterator[Font | None]:
    yield from (_font(file, size) for file in _FONT_FILES)
    yield _built_in_font(size)
    with suppress(OSError, subprocess.SubprocessError):
        asked = ["fc-match", "--format=%{file}", f":charset={ord(char):x}"]
        yield _font(subprocess.run(asked, capture_output=True, text=True, timeout=10).stdout, size)


@cache
def _font(file: str, size: int) -> Font | None:
    try:
        return ImageFont.truetype(file, size)
    except OSError:
        return None


@cache
def _built_in_font(size: int) -> Font:
    font = ImageFont.load_default(size)
    assert isinstance(font, Font)
    return font


def _has_glyph(font: Font, char: str) -> bool:
    """A font draws every character that it lacks as the same box."""
    unshaped = _unshaped(font)
    return char == " " or bytes(unshaped.getmask(char)) != bytes(unshaped.getmask(_IN_NO_FONT))


@cache
def _unshaped(font: Font) -> Font:
    """Shaping would set a lone accent on a dotted circle, and so hide that it is missing."""
    return font.font_variant(layout_engine=ImageFont.Layout.BASIC) if isinstance(font.path, str) else font
