"""The kinds of drawn terminal: their attributes, and the drawable that each set of values gives."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from polgen.colors import RGBA, parse_rgba
from polgen.drawables.drawable import Drawable, DrawableError
from polgen.drawables.paths import distances_along
from polgen.drawables.shapes import CLEAR, Circle, Curve, Polyline, Rectangle, RegularPolygon, Shape, Style
from polgen.drawables.stroke_font import STROKE_FONT
from polgen.drawables.text import Font, Text

MAX_LENGTH = 1_000_000  # of a radius, a size, a thickness or a coordinate
MAX_POINTS = 10_000
MAX_SIDES = 1_000
MAX_DASHES = 10_000
MAX_CHARACTERS = 1_000

_BLACK = (0, 0, 0, 255)
_NUMBERS, _SEQUENCES = {int, float}, {list, tuple}


class Attribute(NamedTuple):
    type: str  # number, boolean, text, color, point, points or numbers
    default: Any = None


_STROKE = {
    "outline": Attribute("color", "black"),
    "thickness": Attribute("number", 1),
    "dash": Attribute("numbers"),
}
_PATH = {"through": Attribute("points"), "closed": Attribute("boolean", False), **_STROKE}
KINDS: dict[str, dict[str, Attribute]] = {
    "circle": {"radius": Attribute("number"), **_STROKE},
    "rect": {"size": Attribute("point"), **_STROKE},
    "polygon": {
        "sides": Attribute("number"),
        "radius": Attribute("number"),
        "through": Attribute("points"),
        **_STROKE,
    },
    "line": _PATH,
    "curve": _PATH,
    "text": {"text": Attribute("text"), "size": Attribute("number", 12), "font": Attribute("text")},
}
_NEEDED = {"circle": "radius", "rect": "size", "line": "through", "curve": "through", "text": "text"}


def check_given(kind: str, names: Collection[str]) -> None:
    """`names` are the attributes that have a value."""
    if kind != "polygon":
        if _NEEDED[kind] not in names:
            raise DrawableError(f"a {kind} needs '{_NEEDED[kind]}'", _NEEDED[kind])
        return
    for name in ("sides", "radius"):
        if (name in names) == ("through" in names):
            fault = f"not '{name}' with 'through'" if name in names else f"and this one has no '{name}'"
            raise DrawableError(f"a polygon takes 'sides' and 'radius', or else 'through', {fault}", name)


def check_attribute(kind: str, name: str, value: Any) -> None:
    if value is not None and name in KINDS[kind]:
        (_height if (kind, name) == ("text", "size") else _READERS[name])(value, name)


def draw(kind: str, attributes: Mapping[str, Any], font_named: Callable[[str], Font]) -> Drawable:
    """Every value is checked, since it may come from a stored tree."""
    value = attributes.get
    if kind == "polygon" or value(_NEEDED[kind]) is None:
        check_given(kind, [name for name in ("sides", "radius", "through") if value(name) is not None])
    if kind == "text":
        text, size, font, color = value("text"), value("size"), value("font"), value("color")
        return Text(
            _text(text, "text"),
            _height(KINDS[kind]["size"].default if size is None else size, "size"),
            STROKE_FONT if font is None else font_named(_text(font, "font")),
            _BLACK if color is None else _color(color, "color"),
        )
    is_closed = kind not in ("line", "curve") or (
        value("closed") is not None and _boolean(value("closed"), "closed")
    )
    dash = None if value("dash") is None else _dash(value("dash"), "dash")
    looks = (value("color"), value("outline"), value("thickness"), dash, is_closed)
    try:
        style = _style(*looks)
    except TypeError:  # it cannot be hashed, so it is about to be refused
        style = _style.__wrapped__(*looks)
    shape = _shape(kind, attributes, is_closed, style)
    if dash and style.thickness:
        dashes = distances_along(shape.path(1))[-1] / sum(dash)
        if dashes > MAX_DASHES:
            raise DrawableError(f"'dash' gives {dashes:,.0f} dashes, and the limit is {MAX_DASHES:,}", "dash")
        shape.cost += 32 + 4 * int(dashes)
    return shape


@lru_cache(maxsize=1024)
def _style(
    color: Any, outline: Any, thickness: Any, dash: tuple[float, float] | None, is_closed: bool
) -> Style:
    color = None if color is None else _color(color, "color")
    outline = _color(_STROKE["outline"].default if outline is None else outline, "outline")
    thickness = _length(_STROKE["thickness"].default if thickness is None else thickness, "thickness")
    fill, stroke = (color or CLEAR, outline) if is_closed else (CLEAR, color or _BLACK)
    return Style(fill, stroke, thickness, dash) if thickness and stroke[3] else Style(fill, CLEAR, 0)


def _shape(kind: str, attributes: Mapping[str, Any], is_closed: bool, style: Style) -> Shape:
    if kind == "circle":
        return Circle(_length(attributes["radius"], "radius"), style)
    if kind == "rect":
        width, height = _size(attributes["size"], "size")
        return Rectangle(width / 2, height / 2, style)
    if attributes.get("through") is None:
        return RegularPolygon(
            _sides(attributes["sides"], "sides"), _length(attributes["radius"], "radius"), style
        )
    through, least = _through(attributes["through"], "through"), 3 if is_closed else 2
    if len(through) < least:
        what = f"closed {kind}" if is_closed and kind != "polygon" else kind
        raise DrawableError(
            f"a {what} needs at least {least} points, and 'through' has {len(through)}", "through"
        )
    shape = (Curve if kind == "curve" else Polyline)(through, is_closed, style)
    if kind != "polygon":
        shape.points["first"], shape.points["last"] = through[0], through[-1]
    return shape


def _is_within(value: Any, least: float, most: float) -> bool:
    return type(value) in _NUMBERS and least <= value <= most


def _is_pair(value: Any, least: float) -> bool:
    if type(value) not in _SEQUENCES or len(value) != 2:
        return False
    x, y = value
    return (
        type(x) in _NUMBERS and type(y) in _NUMBERS and least <= x <= MAX_LENGTH and least <= y <= MAX_LENGTH
    )


def _refusal(name: str, wanted: str, value: Any) -> DrawableError:
    shown = f"{value:g}" if type(value) is float else repr(value)
    return DrawableError(f"'{name}' must be {wanted}, not {shown[:60]}{'...' * (len(shown) > 60)}", name)


def _length(value: Any, name: str) -> float:
    if not _is_within(value, 0, MAX_LENGTH):
        raise _refusal(name, f"a number from 0 to {MAX_LENGTH:,}", value)
    return float(value)


def _height(value: Any, name: str) -> float:
    if not (value and _is_within(value, 0, MAX_LENGTH)):
        raise _refusal(name, f"a number above 0, and at most {MAX_LENGTH:,}", value)
    return float(value)


def _size(value: Any, name: str) -> tuple[float, float]:
    if not _is_pair(value, 0):
        raise _refusal(name, f"(width, height), each from 0 to {MAX_LENGTH:,}", value)
    return (value[0], value[1])


def _sides(value: Any, name: str) -> int:
    if not _is_within(value, 3, MAX_SIDES) or value % 1:
        raise _refusal(name, f"a whole number from 3 to {MAX_SIDES:,}", value)
    return int(value)


def _through(value: Any, name: str) -> list[tuple[float, float]]:
    if type(value) not in _SEQUENCES:
        raise _refusal(name, "a list of points", value)
    if len(value) > MAX_POINTS:
        raise DrawableError(f"'{name}' has {len(value):,} points, and the limit is {MAX_POINTS:,}", name)
    for point in value:
        if not _is_pair(point, -MAX_LENGTH):
            raise _refusal(name, f"a list of points whose x and y lie within {MAX_LENGTH:,} of 0", point)
    return [(float(x), float(y)) for x, y in value]


def _dash(value: Any, name: str) -> tuple[float, float] | None:
    if value in ([], ()):
        return None
    if not (_is_pair(value, 0) and any(value)):
        raise _refusal(name, "[on, off], two lengths that are not negative and not both 0", value)
    return (value[0], value[1]) if value[1] else None


def _boolean(value: Any, name: str) -> bool:
    if type(value) is not bool:
        raise _refusal(name, "true or false", value)
    return value


def _color(value: Any, name: str) -> RGBA:
    if not (color := type(value) is str and parse_rgba(value)):
        raise _refusal(name, "a colour", value)
    return color


def _text(value: Any, name: str) -> str:
    if type(value) is not str:
        raise _refusal(name, "text", value)
    if len(value) > MAX_CHARACTERS:
        raise DrawableError(
            f"'{name}' has {len(value):,} characters, and the limit is {MAX_CHARACTERS:,}", name
        )
    return value


_READERS: dict[str, Callable[[Any, str], Any]] = {
    **dict.fromkeys(("radius", "thickness"), _length),
    **dict.fromkeys(("text", "font"), _text),
    "size": _size,
    "sides": _sides,
    "through": _through,
    "dash": _dash,
    "closed": _boolean,
    "outline": _color,
}
