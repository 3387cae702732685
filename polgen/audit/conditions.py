"""Whether a split's `where` holds in a tree as it is stored."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import cache
from typing import Any, cast

from polgen.derivation.draws import Sampling
from polgen.errors import PolgenError
from polgen.generation.generator import SampleGenerator
from polgen.geometry import Affine
from polgen.language.grammar import Grammar, Require
from polgen.language.runtime import DerivationNode, Run
from polgen.language.types import POINT, Type
from polgen.render.painter import visible_shares
from polgen.scene import Tree, resized


class SplitConditions:
    """Those of one split, with the dataset's own."""

    def __init__(self, generator: SampleGenerator, split: str) -> None:
        sampler = next(sampler for sampler in generator.samplers if sampler.split.name == split)
        grammar, sources = sampler.grammar, (*generator.options.conditions, *sampler.split.conditions)
        self.grammar, self.size = grammar, generator.options.size
        self.tests = {
            require.span.source.text: require
            for require in (*grammar.early_requires, *grammar.late_requires)
            if require.span.source in sources
        }

    def failing(self, tree: Tree) -> list[str]:
        """A condition on labels must hold for the stored labels, and for those that the nodes give."""
        if not self.tests:
            return []
        side = max(self.grammar.width, self.grammar.height)
        root = _derivation_nodes(self.grammar, tree, side / (self.size or side))[0]
        root.lets = dict(tree["labels"].items())
        failed = {text for text, require in self.tests.items() if not _holds(require, root)}
        if any(require in self.grammar.late_requires for require in self.tests.values()):
            try:
                for label in self.grammar.labels:
                    root.lets[label.name] = label.value.run(root)
            except PolgenError:
                return list(self.tests)
            failed |= {text for text, require in self.tests.items() if not _holds(require, root)}
        return [text for text in self.tests if text in failed]


def _holds(require: Require, root: DerivationNode) -> bool:
    try:
        return bool(require.test.run(root))
    except PolgenError:
        return False


def _derivation_nodes(grammar: Grammar, tree: Tree, enlargement: float) -> list[DerivationNode]:
    """As much of each node as a condition can read, with its box in the grammar's pixels."""
    run = Run(Sampling(), math.inf)
    shares = cache(lambda: visible_shares(resized(tree, max(grammar.width, grammar.height)), grammar.assets))
    run.visible = lambda node: round(shares()(node.id), 6)
    globals_ = _typed(tree["globals"], {name: formula.type for name, formula in grammar.globals.items()})
    for node in tree["nodes"]:
        made = DerivationNode()
        made.run, made.id, made.end, made.name = run, len(run.nodes), len(run.nodes) + 1, node["name"]
        made.symbol = grammar.symbols[node["symbol"]]
        made.rule = next((rule for rule in made.symbol.rules if rule.name == node["rule"]), None)
        made.attributes, made.globals, made.parts = (
            _typed(node["attributes"], made.symbol.types),
            globals_,
            {},
        )
        made.made_at, made.box, made.drawable = made.symbol.span, None, None
        made.affine = (enlargement, 0, 0, 0, enlargement, 0)  # of the points as they are stored
        made.points = {name: (x, y) for name, (x, y) in node["points"].items()}
        if "transform" in node:
            a, b, c, d, e, f = node["transform"]
            made.drawable, area = grammar.assets.drawable_of(node), a * e - b * d or 1
            made.affine = cast(Affine, tuple(term * enlargement for term in node["transform"]))
            for name, (x, y) in made.points.items():
                made.points[name] = (e * (x - c) - b * (y - f)) / area, (a * (y - f) - d * (x - c)) / area
        if node["bbox"]:
            x0, y0, x1, y1 = (round(edge * enlargement, 6) for edge in node["bbox"])
            made.box = (x0, y0, x1, y1)
        made.parent = None if node["parent"] is None else run.nodes[node["parent"]]
        if made.parent:
            made.parent.parts[made.name] = made
        run.nodes.append(made)
    for made in reversed(run.nodes):
        if made.parent:
            made.parent.end = max(made.parent.end or 0, made.end or 0)
    return run.nodes


def _typed(values: Mapping[str, Any], types: Mapping[str, Type]) -> dict[str, Any]:
    """A tree has a point as a list."""

    def restored(value: Any, kinds: Type | None) -> Any:
        if type(value) is not list or kinds is None:
            return value
        return tuple(value) if kinds == POINT else [restored(item, kinds.items) for item in value]

    return {name: restored(value, types.get(name)) for name, value in values.items()}
