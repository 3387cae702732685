"""Reading a page of panels that have their letters below them."""

import math

from tests.tasks.shapes import of_kind, within


def lettered_panels(shapes, frames):
    """What each frame holds, by its letter; under None for a frame that has no letter."""
    panels = {}
    for frame in frames:
        foot = (frame.center[0], frame.box[3])
        names = [text.text for text in of_kind(shapes, "text") if math.dist(text.center, foot) < 24]
        name = names[0] if names else None
        assert len(names) <= 1 and name not in panels
        panels[name] = within(shapes, frame)
        for left, top, right, bottom in (shape.box for shape in panels[name]):
            assert frame.box[0] <= left and frame.box[1] <= top
            assert right <= frame.box[2] and bottom <= frame.box[3]
    return panels


def shape_name(figure):
    """From its corners."""
    corners = figure.corners
    if len(corners) == 4:
        return "square" if abs(corners[0] - corners[1]).min() < 1 else "diamond"
    return {3: "triangle", 10: "star", 12: "cross"}[len(corners)] if len(corners) < 24 else "circle"


def only(items):
    items = list(items)
    assert len(items) == 1, f"{len(items)} fit, where one should"
    return items[0]
