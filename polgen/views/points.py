"""Draws named points and joints over a picture, each with its name where there is room."""

from __future__ import annotations

import math
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from polgen.geometry import Point
from polgen.scene import Tree
from polgen.views.lettering import Lettering

JOINT_COLOR, POINT_COLOR = "#e12d39", "#0967d2"
KEY = "joints red, other points blue"

_MOST_NAMES = 120
_LONGEST_NAME = 220
_NAME_HEIGHT = 15
_FINE = 3  # marks are drawn this much larger and reduced, for smooth edges
_DISTANCES = (9, 20, 34, 52, 76, 108)
_TURNS = [math.radians(degrees) for degrees in (0, 180, -35, -145, 35, 145, -90, 90, -62, -118, 62, 118)]

_Box = tuple[int, int, int, int]


class NamedPoint(NamedTuple):
    at: Point
    text: str
    is_joint: bool


def marks_of(tree: Tree, declared: Mapping[str, Container[str]]) -> list[NamedPoint]:
    """The joints, the terminals' `declared` points and the root's. Those at one place make one mark."""
    names: dict[tuple[int, int], dict[str, None]] = {}
    places: dict[tuple[int, int], Point] = {}

    def add(at: Sequence[float], name: str) -> None:
        key = (round(at[0]), round(at[1]))
        places.setdefault(key, (at[0], at[1]))
        names.setdefault(key, {})[name] = None

    for joint in tree["joints"]:
        for _, point in joint["ends"]:
            add(joint["at"], point)
    joints = set(names)
    for node in tree["nodes"]:
        if node["rule"] is None or node["parent"] is None:
            for point, at in node["points"].items():
                if point in declared.get(node["symbol"], ()):
                    add(at, point)
    return [NamedPoint(at, ", ".join(names[key]), key in joints) for key, at in places.items()]


def with_marks(picture: Image.Image, marks: Sequence[NamedPoint]) -> Image.Image:
    width, height = picture.size
    marks = [mark for mark in marks if -1 <= mark.at[0] <= width + 1 and -1 <= mark.at[1] <= height + 1]
    lettering = Lettering(11)
    names = list(_placed_names(picture, marks, lettering))
    fine = Image.new("RGBA", (width * _FINE, height * _FINE))
    draw = ImageDraw.Draw(fine)
    for mark, _, (left, top, right, bottom) in names:
        x, y = mark.at
        leader = [value * _FINE for value in (x, y, min(max(x, left), right), min(max(y, top), bottom))]
        draw.line(leader, "white", 3 * _FINE)
        draw.line(leader, _color(mark), _FINE)
    for mark, _, box in names:
        draw.rounded_rectangle([side * _FINE for side in box], 3 * _FINE, "#ffffffeb", _color(mark), 2)
    for mark in marks:
        x, y = mark.at
        rings = [(6, "white"), (5, JOINT_COLOR), (2.5, "white")]
        for radius, color in rings if mark.is_joint else [(4.5, "white"), (3.5, POINT_COLOR)]:
            draw.ellipse([side * _FINE for side in (x - radius, y - radius, x + radius, y + radius)], color)
    overlay, marked = fine.reduce(_FINE), picture.copy()
    marked.paste(overlay, mask=overlay)
    draw = ImageDraw.Draw(marked)
    for _, text, (left, top, _, bottom) in names:
        lettering.write(draw, left + 4, (top + bottom) / 2, text, "#1f2933")
    return marked


def _color(mark: NamedPoint) -> str:
    return JOINT_COLOR if mark.is_joint else POINT_COLOR


def _placed_names(
    picture: Image.Image, marks: Sequence[NamedPoint], lettering: Lettering
) -> Iterator[tuple[NamedPoint, str, _Box]]:
    """Each name goes clear of marks and other names: as near as it can, but rather off the figure."""
    pixels = np.asarray(picture.convert("L"), np.int16)
    is_figure = abs(pixels - np.bincount(pixels.ravel()).argmax()) > 16
    is_taken = np.zeros(pixels.shape, np.bool_)
    for (x, y), _, _ in marks:
        is_taken[max(0, round(y) - 6) : round(y) + 7, max(0, round(x) - 6) : round(x) + 7] = True
    for mark in marks[:_MOST_NAMES]:
        text = lettering.fitted(mark.text, min(_LONGEST_NAME, picture.width - 12))
        costs: dict[_Box, float] = {}
        for distance, box in _places_round(mark.at, round(lettering.width(text)) + 8, picture.size):
            region = np.s_[box[1] : box[3], box[0] : box[2]]
            if not is_taken[region].any():
                costs.setdefault(box, distance + 120 * float(is_figure[region].mean()))
        if costs:
            left, top, right, bottom = box = min(costs, key=costs.__getitem__)
            is_taken[max(0, top - 2) : bottom + 2, max(0, left - 2) : right + 2] = True
            yield mark, text, box


def _places_round(at: Point, width: int, size: tuple[int, int]) -> Iterator[tuple[int, _Box]]:
    for distance in _DISTANCES:
        for turn in _TURNS:
            across, down = math.cos(turn), math.sin(turn)
            left = round(at[0] + distance * across - width * (0.5 - max(-0.5, min(0.5, 2 * across))))
            top = round(at[1] + distance * down - _NAME_HEIGHT * (1 - down) / 2)
            left, top = min(max(left, 1), size[0] - width - 2), min(max(top, 1), size[1] - _NAME_HEIGHT - 2)
            if left >= 0 and top >= 0:
                yield distance, (left, top, left + width, top + _NAME_HEIGHT)
