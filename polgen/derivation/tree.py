"""Writes a derivation down: as a tree, or as just what painting it needs."""

from __future__ import annotations

from polgen import native
from polgen.derivation.attempt import Derivation
from polgen.derivation.nodes import for_compiled, json_values, write_nodes
from polgen.render.layers import Layers, layers_of
from polgen.scene import Canvas, Tree


def to_tree(derivation: Derivation, sample_id: str, split: str) -> Tree:
    tree = without_nodes(derivation, sample_id, split)
    tree["nodes"], tree["joints"] = write_nodes(derivation.grammar, derivation.nodes)
    return tree


def without_nodes(derivation: Derivation, sample_id: str, split: str) -> Tree:
    """The tree, with no nodes or joints in it yet."""
    tree: Tree = {
        "id": sample_id,
        "split": split,
        "label": derivation.label,
        "labels": derivation.labels,
        "globals": json_values(derivation.globals) if derivation.grammar.has_lists else derivation.globals,
        "canvas": _canvas(derivation),
        "nodes": [],
        "joints": [],
    }
    if derivation.questions:
        tree["questions"] = derivation.questions
    return tree


def to_layers(derivation: Derivation) -> Layers:
    """Those of its tree, which is not built where the modules are compiled."""
    grammar = derivation.grammar
    if native.compiled and (found := native.compiled.derived_layers(for_compiled(grammar, derivation.nodes))):
        return Layers(_canvas(derivation), *found)
    return layers_of(to_tree(derivation, "", ""), grammar.assets)


def _canvas(derivation: Derivation) -> Canvas:
    grammar = derivation.grammar
    canvas: Canvas = {"width": grammar.width, "height": grammar.height, "background": derivation.background}
    canvas.update(derivation.effects)  # type: ignore[typeddict-item]
    return canvas
