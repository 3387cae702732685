"""One attempt at a sample: draw, expand, lay out, check and label."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from polgen.derivation.asking import ask
from polgen.derivation.copying import Copying
from polgen.derivation.draws import uniform_hash
from polgen.derivation.expansion import expander_for, make_world
from polgen.derivation.layout import arrange, check_rings, lay_out_early, own_linear, project
from polgen.derivation.rejection import Reason, Rejected
from polgen.derivation.visibility import Visibility
from polgen.errors import PolgenError
from polgen.language.check.labels import class_name_problem
from polgen.language.functions.sizes import size
from polgen.language.grammar import Grammar, Require
from polgen.language.runtime import DerivationNode, Draws, Run
from polgen.scene import Value

_NO_GROUP: list[DerivationNode] = []
_STEPS_TO_STORE_AN_ITEM = 16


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
    effects: dict[str, Any]  # the canvas's `image`, `noise`, `noise_seed` and `blur`
    questions: list[dict[str, Any]]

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
    draws = run.draws
    run.place, run.draws = lay_out_early, Copying(draws) if grammar.has_copies else draws
    world = make_world(run, key, grammar.globals, pinned)
    background = grammar.background.run(world)
    effects = _effects(grammar, world) if grammar.effects else {}
    root = expander_for(grammar).expand(world)
    root.lets = {}
    _lay_out(grammar, world, root)
    if grammar.has_lists:
        _spend_on_lists(run, world.globals)
    run.visible = Visibility(grammar, run.nodes)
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
    questions = [ask(label, label.question, root) for label in grammar.labels if label.question]
    return Derivation(
        grammar, draws, key, pinned, run.nodes, world.globals, background, labels, name, effects, questions
    )


def _effects(grammar: Grammar, world: DerivationNode) -> dict[str, Any]:
    effects = {name: formula.run(world) for name, formula in grammar.effects.items()}
    if "image" in effects:
        site, files = grammar.backgrounds[effects["image"]]
        effects["image"] = files[world.run.draws.item(world, site, files)]
    if "noise" in effects:  # no draw of the grammar's, so a twin has the same noise
        effects["noise_seed"] = int(uniform_hash(world.key + b"|noise") * 2**52)
    return effects


def _spend_on_lists(run: Run, globals_: dict[str, Any]) -> None:
    """A list that many nodes share is written out for each of them, so the budget bounds the tree's size."""
    held = [(run.nodes[0], value) for value in globals_.values()]
    held += [(node, node.attributes[name]) for node in run.nodes for name in node.symbol.sequences]
    held += [(node, value) for node in run.nodes if node.rebound for value in node.rebound.values()]
    for node, value in held:
        if type(value) is list:
            run.spend(size(value) * _STEPS_TO_STORE_AN_ITEM, node.made_at)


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
