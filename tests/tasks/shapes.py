"""All that a solver may know of a picture: what its terminals look like, and where they are.

No label, rule, part name or nape attribute gets through, nor the order of the tree. It uses no code of polgen's.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

PAINTS = {
    "#cc3311": "red",
    "#1b5fc1": "blue",
    "#f0d830": "yellow",
    "#22b08a": "green",
    "#222222": "black",
    "#fbc4dc": "pink",
}
_SEEN = ("color", "outline", "thickness", "dash", "text", "size", "radius", "sides", "through", "closed")


@dataclass(eq=False)
class Shape:
    """Lengths and points are in the canvas's pixels."""

    kind: str  # "circle", "rect", "polygon", "line", "curve" or "text"; for a pixmap, its primitive's name
    box: list  # of its ink
    layer: int  # a higher one is painted later
    _own: dict
    _transform: list

    def at(self, points):
        """Where points of its own frame land."""
        matrix = np.reshape(self._transform, (2, 3))
        return np.asarray(points, float) @ matrix[:, :2].T + matrix[:, 2]

    @cached_property
    def center(self):
        """Of its box."""
        return np.array([self.box[0] + self.box[2], self.box[1] + self.box[3]]) / 2

    @cached_property
    def origin(self):
        """The centre of a circle, a rect, a regular polygon or a text."""
        return self.at((0, 0))

    @property
    def scale(self):
        return math.hypot(self._transform[0], self._transform[3])

    @property
    def color(self):
        """By name, where it is one of the suite's."""
        return PAINTS.get(self._own["color"], self._own["color"])

    @property
    def outline(self):
        return PAINTS.get(self._own["outline"], self._own["outline"])

    @property
    def text(self):
        return self._own["text"]

    @property
    def is_dashed(self):
        return bool(self._own["dash"])

    @property
    def is_closed(self):
        return self.kind in ("circle", "rect", "polygon") or bool(self._own["closed"])

    @property
    def radius(self):
        return self._own["radius"] * self.scale

    @property
    def thickness(self):
        return self._own["thickness"] * self.scale

    @property
    def height(self):
        """Of a text's capitals."""
        return self._own["size"] * self.scale

    @cached_property
    def corners(self):
        """Of a rect, polygon or line; the points that a curve goes through; many round a circle."""
        own = self._own
        if own["through"]:
            return self.at(own["through"])
        if self.kind == "rect":
            return self.at(np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * own["size"] / 2)
        turns = np.linspace(0, 2 * math.pi, int(own["sides"] or 96), endpoint=False)
        return self.at(own["radius"] * np.column_stack([np.sin(turns), -np.cos(turns)]))

    @cached_property
    def path(self):
        """As a broken line. A closed one ends where it began."""
        if self.kind == "curve":
            return self.at(_spline(np.array(self._own["through"], float), self.is_closed))
        return np.vstack([self.corners, self.corners[:1]]) if self.is_closed else self.corners


def shapes_of(tree):
    """From top to bottom, and then from left to right."""
    heights = []
    for node in tree["nodes"]:
        heights.append(node["attributes"]["z"] + (0 if node["parent"] is None else heights[node["parent"]]))
    terminals = [node for node in tree["nodes"] if node["rule"] is None and node["bbox"]]
    shapes = [
        Shape(
            node.get("kind", node["symbol"]),
            node["bbox"],
            layer,
            {name: node["attributes"].get(name) for name in _SEEN},
            node["transform"],
        )
        for layer, node in enumerate(sorted(terminals, key=lambda node: heights[node["id"]]))
    ]
    return sorted(shapes, key=lambda shape: (shape.box[1] + shape.box[3], shape.box[0] + shape.box[2]))


def of_kind(shapes, *kinds):
    return [shape for shape in shapes if shape.kind in kinds]


def nearest(shapes, point):
    return min(shapes, key=lambda shape: math.dist(shape.center, point))


def within(shapes, frame):
    """Those whose centres lie in another's box."""
    left, top, right, bottom = frame.box
    return [s for s in shapes if s is not frame and left < s.center[0] < right and top < s.center[1] < bottom]


def _spline(points, is_closed, steps=12):
    """The centripetal Catmull-Rom spline, by Barry and Goldman's pyramid."""
    if is_closed:
        padded = np.vstack([points[-1:], points, points[:2]])
    else:
        padded = np.vstack([2 * points[0] - points[1], points, 2 * points[-1] - points[-2]])
    knots = np.cumsum([0, *np.sqrt(np.linalg.norm(np.diff(padded, axis=0), axis=1) + 1e-12)])
    count = len(padded) - 3
    t = [knots[k : k + count, None, None] for k in range(4)]
    level = [padded[k : k + count, None] for k in range(4)]
    at = t[1] + (t[2] - t[1]) * np.linspace(0, 1, steps, endpoint=False)[:, None]
    for spans in ([(0, 1), (1, 2), (2, 3)], [(0, 2), (1, 3)], [(1, 2)]):
        level = [
            ((t[b] - at) * level[k] + (at - t[a]) * level[k + 1]) / (t[b] - t[a])
            for k, (a, b) in enumerate(spans)
        ]
    return np.vstack([level[0].reshape(-1, 2), padded[-2]])
