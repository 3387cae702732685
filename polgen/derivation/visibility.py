"""`visible(n)`, which paints a sample's mask when it is first asked."""

from __future__ import annotations

from collections.abc import Callable

from polgen.derivation.nodes import write_nodes
from polgen.geometry import six_decimals
from polgen.language.grammar import Grammar
from polgen.language.runtime import DerivationNode
from polgen.scene import Tree

_PIXELS_TO_A_STEP = 20


class Visibility:
    def __init__(self, grammar: Grammar, nodes: list[DerivationNode]) -> None:
        self._grammar, self._nodes = grammar, nodes
        self._shares: Callable[[int], float] | None = None

    def __call__(self, node: DerivationNode) -> float:
        if self._shares is None:
            from polgen.render.painter import visible_shares

            grammar = self._grammar
            area = grammar.width * grammar.height
            boxes = (one.box for one in self._nodes if one.drawable and one.box)
            pixels = area + sum(
                min(area, (right - left) * (bottom - top)) for left, top, right, bottom in boxes
            )
            node.run.spend(pixels / _PIXELS_TO_A_STEP, node.made_at)
            nodes, joints = write_nodes(grammar, self._nodes)
            tree: Tree = {
                "id": "",
                "split": "",
                "label": "",
                "labels": {},
                "globals": {},
                "canvas": {"width": grammar.width, "height": grammar.height, "background": "white"},
                "nodes": nodes,
                "joints": joints,
            }
            self._shares = visible_shares(tree, grammar.assets)
        return six_decimals(self._shares(node.id))
