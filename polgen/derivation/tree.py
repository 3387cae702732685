"""Writes a derivation down: as a tree, or as just what painting it needs."""

from __future__ import annotations

from typing import Any

from polgen import native
from polgen.derivation.attempt import Derivation
from polgen.derivation.nodes import for_compiled, json_values, write_nodes
from polgen.drawables import Assets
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


class LazyTree:
    """A tree whose nodes and joints are written when they are first asked for. It pickles whole."""

    def __init__(self, head: Tree, derivation: Derivation | None = None) -> None:
        """With a derivation, which it takes over, `head` is from `without_nodes`. Otherwise it is the whole tree."""
        self.head = head
        self._owned = derivation and _Owned(derivation)

    def __reduce__(self) -> tuple[Any, ...]:
        return LazyTree, (self.whole(),)

    def whole(self) -> Tree:
        if owned := self._owned:
            derivation = owned.derivation
            self.head["nodes"], self.head["joints"] = write_nodes(derivation.grammar, derivation.nodes)
            self._owned = None
        return self.head

    def layers(self, assets: Assets) -> Layers:
        owned = self._owned
        return to_layers(owned.derivation) if owned else layers_of(self.head, assets)


class _Owned:
    """Releases a derivation once nothing, in any thread, is reading it."""

    __slots__ = ("derivation",)

    def __init__(self, derivation: Derivation) -> None:
        self.derivation = derivation

    def __del__(self) -> None:
        self.derivation.release()


def _canvas(derivation: Derivation) -> Canvas:
    grammar = derivation.grammar
    canvas: Canvas = {"width": grammar.width, "height": grammar.height, "background": derivation.background}
    canvas.update(derivation.effects)  # type: ignore[typeddict-item]
    return canvas
