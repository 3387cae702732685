"""One nape or primitive, enlarged to fill a picture."""

from __future__ import annotations

import math
from collections.abc import Container, Mapping

from PIL import Image, ImageDraw

from polgen.colors import parse_color
from polgen.drawables import Assets
from polgen.drawables.pictures import Picture
from polgen.drawables.svg import Drawing
from polgen.geometry import Point
from polgen.render.painter import paint
from polgen.scene import Node, Tree
from polgen.views.lettering import Lettering
from polgen.views.points import NamedPoint, marks_of, with_marks

_BACKDROP = "#e9edf2"  # neither white nor black, which are what pixmaps are mostly made of
_FILL = 0.8  # of a picture's side, so that names have room round the figure
_RULER = 44
_TICK_SPACING = 36  # at least


def nape_closeup(
    tree: Tree, assets: Assets, size: int, declared: Mapping[str, Container[str]] | None
) -> Image.Image:
    """With `declared`, the points are marked."""
    root = tree["nodes"][0]
    corners = [at for name, at in root["points"].items() if name != "origin" or not root["bbox"]]
    corners += [box[start : start + 2] for start in (0, 2)] if (box := root["bbox"]) else []
    xs, ys = zip(*corners, strict=True)
    zoom = _FILL * size / (max(max(xs) - min(xs), max(ys) - min(ys)) or 1)
    shift = [(size - zoom * (min(values) + max(values))) / 2 for values in (xs, ys)]

    def moved(values: list[float]) -> list[float]:
        return [value * zoom + shift[index % 2] for index, value in enumerate(values)]

    def moved_node(node: Node) -> Node:
        node = node.copy()
        node["bbox"] = node["bbox"] and moved(node["bbox"])
        node["points"] = {name: moved(at) for name, at in node["points"].items()}
        if "transform" in node:
            a, b, c, d, e, f = (value * zoom for value in node["transform"])
            node["transform"] = [a, b, c + shift[0], d, e, f + shift[1]]
        return node

    framed = tree.copy()
    framed["canvas"] = {"width": size, "height": size, "background": _BACKDROP}
    framed["nodes"] = [moved_node(node) for node in tree["nodes"]]
    framed["joints"] = [{**joint, "at": moved(joint["at"])} for joint in tree["joints"]]
    picture = paint(framed, assets).image
    return picture if declared is None else with_marks(picture, marks_of(framed, declared))


def primitive_closeup(
    node: Node, drawable: Picture | Drawing, size: int, named: Container[str]
) -> Image.Image:
    """The picture upright, between rulers in its own pixels, for reading off points. `named` are marked."""
    margin = min(_RULER, size // 4)
    zoom = (size - 2 * margin) / max(drawable.size)
    zoom = math.floor(zoom) if zoom >= 3 else zoom
    pixmap, fineness = drawable.pixmap_for(zoom)
    width, height = (max(1, round(side * zoom / fineness)) for side in (pixmap.width, pixmap.height))
    picture = Image.new("RGB", (size, max(height + 2 * margin, size // 3)), "white")
    left, top = (size - width) // 2, (picture.height - height) // 2
    picture.paste(_BACKDROP, (left, top, left + width, top + height))
    tint = parse_color(node["attributes"]["color"] or ("black" if pixmap.is_stencil else "white"))
    bands = zip(Image.fromarray(pixmap.rgba).split(), (*(tint or ()), 255), strict=True)
    tinted = Image.merge(
        "RGBA", [band.point([v * level // 255 for v in range(256)]) for band, level in bands]
    )
    enlarged = tinted.resize(
        (width, height), Image.Resampling.NEAREST if zoom / fineness >= 3 else Image.Resampling.LANCZOS
    )
    picture.paste(enlarged, (left, top), enlarged)
    _draw_rulers(picture, drawable.size, left, top, zoom)
    marks = [
        NamedPoint((left + u * zoom, top + v * zoom), f"{name} ({u:g}, {v:g})", False)
        for name, (u, v) in _in_pixmap(node).items()
        if name in named
    ]
    return with_marks(picture, marks)


def _in_pixmap(node: Node) -> dict[str, tuple[float, float]]:
    a, b, c, d, e, f = node["transform"]
    determinant = a * e - b * d or 1
    return {
        name: (
            round((e * (x - c) - b * (y - f)) / determinant, 2) + 0.0,
            round((a * (y - f) - d * (x - c)) / determinant, 2) + 0.0,
        )
        for name, (x, y) in node["points"].items()
    }


def _draw_rulers(picture: Image.Image, size: Point, left: int, top: int, zoom: float) -> None:
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(step for step in steps if step * zoom >= _TICK_SPACING)
    right, bottom = left + size[0] * zoom, top + size[1] * zoom
    draw, lettering = ImageDraw.Draw(picture, "RGBA"), Lettering(11)
    for u in range(0, int(size[0]) + 1, step):
        x = round(left + u * zoom)
        draw.line((x, top - 5, x, bottom), "#52606d40")
        lettering.write(draw, x - lettering.width(str(u)) / 2, top - 14, str(u), "#52606d")
    for v in range(0, int(size[1]) + 1, step):
        y = round(top + v * zoom)
        draw.line((left - 5, y, right, y), "#52606d40")
        lettering.write(draw, left - 9 - lettering.width(str(v)), y, str(v), "#52606d")
