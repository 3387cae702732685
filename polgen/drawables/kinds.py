"""The kinds of drawn terminal: their attributes, and the drawable that each set of values gives."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from polgen.colors import RGBA, parse_rgba
from polgen.drawables.drawable import Drawable, DrawableError
from polgen.drawables.paths import distances_along, regular_polygon
from polgen.drawables.shapes import CLEAR, Circle, Curve, Polyline, Shape, Style
from polgen.drawables.stroke_font import STROKE_FONT
from polgen.drawables.text import Font, Text

MAX_LENGTH = 1_000_000  # of a radius, a size, a thickness or a coordinate
MAX_POINTS = 10_000
MAX_SIDES = 1_000
MAX_DASHES = 10_000
MAX_CHARACTERS = 1_000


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
        _reader(kind, name)(value, name)


def draw(kind: str, attributes: Mapping[str, Any], font_named: Callable[[str], Font]) -> Drawable:
    given = _DEFAULTS[kind].copy()
    for name, read in _READERS[kind]:
        if (value := attributes.get(name)) is not None:
            given[name] = read(value, name)
    check_given(kind, given)
    color = given.get("color")
    if kind == "text":
        font = font_named(given["font"]) if "font" in given else STROKE_FONT
        return Text(given["text"], given["size"], font, color or _BLACK)
    is_closed = given.get("closed", True)
    fill, stroke = (color or CLEAR, given["outline"]) if is_closed else (CLEAR, color or _BLACK)
    thickness = given["thickness"] if stroke[3] else 0
    shape = _shape(
        kind, given, is_closed, Style(fill, stroke if thickness else CLEAR, thickness, given.get("dash"))
    )
    if shape.style.dash and thickness:
        dashes = distances_along(shape.path(1))[-1] / sum(shape.style.dash)
        if dashes > MAX_DASHES:
            raise DrawableError(f"'dash' gives {dashes:,.0f} dashes, and the limit is {MAX_DASHES:,}", "dash")
        shape.cost += 32 + 4 * int(dashes)
    return shape


def _shape(kind: str, given: dict[str, Any], is_closed: bool, style: Style) -> Shape:
    if kind == "circle":
        return Circle(given["radius"], style)
    if kind == "rect":
        x, y = given["size"][0] / 2, given["size"][1] / 2
        return Polyline(((-x, -y), (x, -y), (x, y), (-x, y)), True, style)
    if "sides" in given:
        return Polyline((regular_polygon(given["sides"])[:-1] * given["radius"]).tolist(), True, style)
    through, least = given["through"], 3 if is_closed else 2
    if len(through) < least:
        what = f"closed {kind}" if given.get("closed") else kind
        raise DrawableError(
            f"a {what} needs at least {least} points, and 'through' has {len(through)}", "through"
        )
    shape = (Curve if kind == "curve" else Polyline)(through, is_closed, style)
    if kind != "polygon":
        shape.points.update(first=through[0], last=through[-1])
    return shape


def _is_within(value: Any, least: float, most: float) -> bool:
    return type(value) in (int, float) and bool(least <= value <= most)


def _is_pair(value: Any, least: float) -> bool:
    return (
        type(value) in (tuple, list)
        and len(value) == 2
        and _is_within(value[0], least, MAX_LENGTH)
        and _is_within(value[1], least, MAX_LENGTH)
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
    if type(value) not in (tuple, list):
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


def _reader(kind: str, name: str) -> Callable[[Any, str], Any]:
    """It checks a value, which may come from a stored tree, and gives it in the form that shapes take."""
    readers: dict[str, Callable[[Any, str], Any]] = {
        "radius": _length,
        "thickness": _length,
        "size": _height if kind == "text" else _size,
        "sides": _sides,
        "through": _through,
        "dash": _dash,
        "closed": _boolean,
        "color": _color,
        "outline": _color,
        "text": _text,
        "font": _text,
    }
    return readers[name]


_BLACK = (0, 0, 0, 255)
_READERS = {kind: [(name, _reader(kind, name)) for name in ("color", *KINDS[kind])] for kind in KINDS}
_DEFAULTS: dict[str, dict[str, Any]] = {
    kind: {
        name: _BLACK if attribute.type == "color" else attribute.default
        for name, attribute in attributes.items()
        if attribute.default is not None
    }
    for kind, attributes in KINDS.items()
}
