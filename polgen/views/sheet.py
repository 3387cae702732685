"""A contact sheet: captioned pictures in rows, under a title."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from polgen.views.lettering import Lettering

_MARGIN = 20
_GAP = 12
_TITLE_HEIGHT = 36
_LINE_HEIGHT = 18
_MOST_LINES = 14
_NARROWEST_CELL = 128  # so that a small picture still has room for its caption
_NARROWEST_SHEET = 480
_INK, _FAINT, _BORDER = "#1f2933", "#6b7785", "#cbd2d9"


class Cell(NamedTuple):
    picture: Image.Image
    caption: str
    note: str
    text: str = ""  # wrapped over as many lines as it needs


def _default_columns(count: int, aspect: float) -> int:
    """A sheet somewhat wider than tall, with a full last row where a near number of columns gives one."""
    ideal = math.sqrt(count * 1.5 / aspect)
    full = [
        columns for columns in range(1, count + 1) if count % columns == 0 and 0.8 <= columns / ideal <= 1.45
    ]
    return min(full, key=lambda columns: abs(columns - ideal), default=min(count, math.ceil(ideal)))


def contact_sheet(title: str, cells: Sequence[Cell], columns: int | None = None) -> Image.Image:
    width = max(_NARROWEST_CELL, *(cell.picture.width for cell in cells))
    height = max(cell.picture.height for cell in cells)
    columns = min(len(cells), columns or _default_columns(len(cells), width / max(height, _NARROWEST_CELL)))
    large, medium, small = Lettering(18), Lettering(14), Lettering(11)
    texts = [_wrapped(cell.text, medium, width) for cell in cells]
    step_x, step_y = width + _GAP, height + (2 + max(map(len, texts))) * _LINE_HEIGHT + 6 + _GAP
    size = (
        max(_NARROWEST_SHEET, 2 * _MARGIN + columns * step_x - _GAP),
        2 * _MARGIN + _TITLE_HEIGHT + math.ceil(len(cells) / columns) * step_y - _GAP,
    )
    sheet = Image.new("RGB", size, "white")
    draw = ImageDraw.Draw(sheet)
    large.write(draw, _MARGIN, _MARGIN + 10, large.fitted(title, size[0] - 2 * _MARGIN), _INK)
    for index, (picture, caption, note, _) in enumerate(cells):
        row, column = divmod(index, columns)
        left, top = _MARGIN + column * step_x, _MARGIN + _TITLE_HEIGHT + row * step_y
        sheet.paste(picture, (left, top))
        draw.rectangle((left - 1, top - 1, left + picture.width, top + picture.height), outline=_BORDER)
        middle = top + picture.height + 14
        medium.write(draw, left, middle, medium.fitted(caption, width), _INK)
        small.write(draw, left, middle + _LINE_HEIGHT, small.fitted(note, width), _FAINT)
        for number, line in enumerate(texts[index], 2):
            medium.write(draw, left, middle + number * _LINE_HEIGHT, line, _INK)
    return sheet


def _wrapped(text: str, lettering: Lettering, width: int) -> list[str]:
    """Chinese breaks anywhere, and other scripts at spaces."""
    lines: list[str] = []
    for word in re.findall(r"[^\s\u2e80-\uffef]+\s*|\S\s*", " ".join(text.split())):
        if lines and lettering.fitted(longer := lines[-1] + word, width) == longer:
            lines[-1] = longer
        elif len(lines) == _MOST_LINES:
            return [*lines[:-1], lettering.fitted(lines[-1] + word, width)]
        else:
            lines.append(word)
    return [lettering.fitted(line.rstrip(), width) for line in lines]
