"""Writes a derivation down as a tree."""

from __future__ import annotations

from polgen.derivation.attempt import Derivation
from polgen.derivation.nodes import json_values, write_nodes
from polgen.scene import Tree


def to_tree(derivation: Derivation, sample_id: str, split: str) -> Tree:
    grammar = derivation.grammar
    nodes, joints = write_nodes(grammar, derivation.nodes)
    tree: Tree = {
        "id": sample_id,
        "split": split,
        "label": derivation.label,
        "labels": derivation.labels,
        "globals": json_values(derivation.globals) if grammar.has_lists else derivation.globals,
        "canvas": {"width": grammar.width, "height": grammar.height, "background": derivation.background},
        "nodes": nodes,
        "joints": joints,
    }
    tree["canvas"].update(derivation.effects)  # type: ignore[typeddict-item]
    if derivation.questions:
        tree["questions"] = derivation.questions
    return tree
