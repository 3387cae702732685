"""One attempt at a sample: draw, expand, lay out, check and label."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from polgen.derivation.expansion import expand, make_world
from polgen.derivation.layout import arrange, check_rings, own_linear, project
from polgen.derivation.rejection import Reason, Rejected
from polgen.errors import PolgenError
from polgen.language.check.labels import class_name_problem
from polgen.language.grammar import Grammar, Require
from polgen.language.runtime import DerivationNode, Draws, Run
from polgen.scene import Value

_NO_GROUP: list[DerivationNode] = []


@dataclass(slots=True)
class Derivation:
    """An attempt that was accepted."""

    grammar: Grammar
    draws: Draws
    key: bytes
    pinned: Mapping[str, Value]
    nodes: list[DerivationNode]
    globals: dict[str, Value]
    background: str
    labels: dict[str, str]
    label: str

    def release(self) -> None:
        """Unlinks the nodes, after their last use, which spares the collector of cycles a tenth of the work."""
        for node in self.nodes:
            node.parent = None
            node.group = _NO_GROUP
        self.nodes.clear()


def attempt(
    grammar: Grammar, run: Run, key: bytes, pinned: Mapping[str, Value], wanted: str | None = None
) -> Derivation:
    """Raises Rejected, or PolgenError for a fault. `pinned` globals are not drawn. `wanted` is a class."""
    run.spend(grammar.cost, grammar.start.name.span)
    world = make_world(run, key, grammar.globals, pinned)
    background = grammar.background.run(world)
    root = expand(world, grammar.start)
    root.lets = {}
    _lay_out(grammar, world, root)
    _check(grammar.early_requires, root, first_stage=3)
    labels = {}
    for label in grammar.labels:
        labels[label.name] = root.lets[label.name] = label.value.run(root)
    _check(grammar.late_requires, root, first_stage=3 + len(grammar.early_requires))
    class_label = grammar.class_label
    name = labels[class_label.name] if labels else class_label.value.run(root)
    if wanted is not None and name != wanted:
        raise Rejected(Reason("class", class_label.span))
    if problem := class_name_problem(name, class_label.declared.get(name, class_label.span)):
        raise PolgenError(problem)
    return Derivation(grammar, run.draws, key, pinned, run.nodes, world.globals, background, labels, name)


def _lay_out(grammar: Grammar, world: DerivationNode, root: DerivationNode) -> None:
    nodes = root.run.nodes
    arrange(nodes)
    a, b, d, e = own_linear(root)
    if grammar.start_place:
        point, at = grammar.start_place
        (u, v), (x, y) = root.points[point], at.run(world)
        c, f = x - a * u - b * v, y - d * u - e * v
    else:
        project(nodes, (a, b, 0.0, d, e, 0.0))
        x0, y0, x1, y1 = root.box or (0, 0, 0, 0)
        c, f = (grammar.width - x0 - x1) / 2, (grammar.height - y0 - y1) / 2
    project(nodes, (a, b, c, d, e, f))
    check_rings(nodes)
    if root.box and not grammar.clip:
        x0, y0, x1, y1 = root.box
        if x0 < 0 or y0 < 0 or x1 > grammar.width or y1 > grammar.height:
            detail = (
                f"it reaches from ({x0:.5g}, {y0:.5g}) to ({x1:.5g}, {y1:.5g}), "
                f"and the canvas is {grammar.width} x {grammar.height}"
            )
            raise Rejected(Reason("canvas", root.made_at, stage=2), detail)


def _check(requires: list[Require], root: DerivationNode, first_stage: int) -> None:
    for stage, (test, span) in enumerate(requires, first_stage):
        if not test.run(root):
            raise Rejected(Reason("require", span, stage))
        root.run.held.add(span)
