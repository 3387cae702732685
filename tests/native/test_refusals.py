"""What the compiled functions are wrongly given is an exception, and never a read or a write out of place."""

import numpy as np
import pytest

from polgen.colors import parse_rgba
from polgen.derivation.nodes import for_compiled
from polgen.drawables.pictures import Picture
from polgen.language.runtime import DerivationNode
from polgen.native import compiled
from polgen.raster.sprites import Sprite
from tests.support import generator_for

pytestmark = pytest.mark.full

IDENTITY = (1, 0, 0, 0, 1, 0)
REFUSED = (AttributeError, LookupError, SystemError, TypeError, ValueError)


class Oversized:
    def strokes(self, affine):
        return None

    def sprite(self, affine, box, color):
        return Sprite(np.zeros((9, 9, 4), np.uint8), box, (0, 0, 0), False)


@pytest.mark.parametrize(
    ("bands", "mask", "layers", "meetings"),
    [
        (2, None, [], []),
        (3, np.zeros((3, 4), np.uint8), [], []),
        (3, np.zeros((4, 4), np.uint32), [], []),
        (3, None, [(1, Oversized(), None, IDENTITY, (0, 0, 9, 9))], []),
        (3, None, [(1, Oversized(), None, (1, 0), None)], []),
        (3, None, [(1,)], []),
        (3, None, [], [((0, 0), [0, 1])]),
    ],
)
def test_the_painter(bands, mask, layers, meetings):
    with pytest.raises(REFUSED):
        compiled.paint(np.zeros((4, 4, bands), np.uint8), mask, layers, meetings, Picture, parse_rgba, None)


@pytest.mark.parametrize("points", [np.zeros((3, 1)), np.zeros((3, 2), np.float32), [(1,)], ["ab"], None])
def test_bounds(points):
    with pytest.raises(REFUSED):
        compiled.bounds(points, IDENTITY)


@pytest.mark.parametrize(
    "spoil", [delattr, lambda node, slot: setattr(node, slot, ...)], ids=["unset", "wrong"]
)
def test_nodes_with_a_spoilt_slot(spoil):
    generator = generator_for("policeman")
    calls = [
        lambda nodes: compiled.arrange(nodes),
        lambda nodes: compiled.project(nodes, IDENTITY),
        lambda nodes: compiled.write_nodes(for_compiled(generator.grammar, nodes)),
        lambda nodes: compiled.derived_layers(for_compiled(generator.grammar, nodes)),
        lambda nodes: compiled.encode_nodes(for_compiled(generator.grammar, nodes), lambda value: b"0"),
    ]
    refused = set()
    for slot in DerivationNode.__slots__:
        for call in calls:
            nodes = generator.derive(0)[1].nodes
            nodes[0].arranged = False
            for node in nodes:
                if hasattr(node, slot):
                    spoil(node, slot)
            try:
                call(nodes)
            except REFUSED:
                refused.add(slot)
    assert refused >= {
        "affine",
        "attributes",
        "box",
        "id",
        "joins",
        "linear",
        "parent",
        "parts",
        "points",
        "x",
    }
