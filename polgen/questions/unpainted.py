"""A view that costs almost nothing, for ruling pictures out."""

from __future__ import annotations

from functools import cached_property

from polgen.colors import parse_color
from polgen.derivation.attempt import Derivation
from polgen.derivation.tree import to_tree
from polgen.questions.palette import UNKNOWN, Shade, shade_of
from polgen.questions.view import View, joined_terminals, least_gap, node_shades
from polgen.scene import Node, Tree


class UnpaintedView(View):
    """As if all were in plain sight. Sight only ever withholds an answer, so a View gives this one's or none."""

    def __init__(self, derivation: Derivation) -> None:
        self._derivation = derivation
        nodes, grammar = derivation.nodes, derivation.grammar
        self.labels = derivation.labels
        self.width, self.height = grammar.width, grammar.height
        self.least_gap = least_gap(self.width, self.height)
        self.background = parse_color(derivation.background) or (255, 255, 255)
        self.symbols = [node.symbol.name for node in nodes]
        self.boxes = [list(node.box or (0, 0, 0, 0)) for node in nodes]
        self.terminals = [node.id for node in nodes if node.rule is None and node.box]
        self.ends = [node.end or 0 for node in nodes]
        self.seen = [node.box is not None for node in nodes]
        self.slanted, self._partly_hidden = set(), []

    @cached_property
    def tree(self) -> Tree:
        return to_tree(self._derivation, "", "")

    @cached_property
    def nodes(self) -> list[Node]:  # type: ignore[override]
        return self.tree["nodes"]

    @cached_property
    def joined(self) -> dict[int, list[int]]:  # type: ignore[override]
        return joined_terminals(self.tree)

    @cached_property
    def shades(self) -> list[Shade]:  # type: ignore[override]
        nodes = self._derivation.nodes
        tints = {number: parse_color(nodes[number].attributes["color"] or "") for number in self.terminals}
        parents = [node.parent.id if node.parent else None for node in nodes]
        return node_shades(
            {number: shade_of(tint) if tint else UNKNOWN for number, tint in tints.items()}, parents
        )
