"""Which draws `--change NAME` means: those of one global, or those of one part."""

from __future__ import annotations

import re

from polgen.derivation.attempt import Derivation
from polgen.derivation.recording import Draw
from polgen.errors import PolgenError, did_you_mean
from polgen.language.flow import Fact
from polgen.language.grammar import Grammar, Part, steps_within
from polgen.language.runtime import DerivationNode

_BACKGROUND = "background"


def unindexed(path: str) -> str:
    return re.sub(r"\[[^\]]*\]", "", path)


class ChangeTarget:
    """A part is named by the end of its path, with or without indices, or by its symbol."""

    def __init__(self, grammar: Grammar, name: str) -> None:
        self.name = name
        self.is_global = name in grammar.globals
        rules = [rule for symbol in grammar.symbols.values() for rule in symbol.rules]
        parts = {
            step.name.name for rule in rules for step in steps_within(rule.block) if isinstance(step, Part)
        }
        known = {*grammar.globals, *grammar.symbols, *parts, _BACKGROUND}
        for step in unindexed(name).split("."):
            if step not in known:
                message = f"--change names a global or a part, and there is no '{step}'"
                raise PolgenError(message, hint=did_you_mean(step, sorted(known)))

    def draws(self, derivation: Derivation, draws: list[Draw]) -> tuple[list[Draw], list[Draw]]:
        """The draws that are its own, and those that the rule above it makes for its attributes."""
        if self.is_global or (self.name == _BACKGROUND and not self._nodes(derivation)):
            names = (self.name, f"with {self.name}")
            outside = [draw for draw in draws if draw.part is None or draw.name.startswith("with ")]
            return [draw for draw in outside if re.split("[#~]", draw.name)[0] in names], []
        nodes = self._nodes(derivation)
        inside = {below.path for node in nodes for below in derivation.nodes[node.id : node.end]}
        attributes = {Fact("initial", node.symbol.name, name) for node in nodes for name in node.attributes}
        causes = derivation.grammar.flow.behind(attributes)
        owners = {node.parent.path for node in nodes if node.parent}
        own = [draw for draw in draws if draw.part in inside]
        return own, [draw for draw in draws if draw.part in owners - inside and draw.site in causes]

    def confines(self, source: Derivation, twin: Derivation) -> bool:
        """Whether all but the part, and the nodes above it, has stayed as it was."""
        return self._outside(source) == self._outside(twin)

    def _outside(self, derivation: Derivation) -> list[object]:
        touched: set[int] = set()
        for node in self._nodes(derivation):
            touched.update(range(node.id, node.end or 0))
            while node.parent and node.parent.id not in touched:
                node = node.parent
                touched.add(node.id)
        return [
            (node.name, node.rule, node.attributes) for node in derivation.nodes if node.id not in touched
        ]

    def _nodes(self, derivation: Derivation) -> list[DerivationNode]:
        steps = self.name.split(".")

        def is_named(node: DerivationNode | None) -> bool:
            for step in reversed(steps):
                if node is None or step not in (node.name, unindexed(node.name)):
                    return False
                node = node.parent
            return True

        return [node for node in derivation.nodes if node.symbol.name == self.name or is_named(node)]
