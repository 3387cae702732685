"""Counterfactual twins: a sample derived again with one draw changed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from polgen.derivation.attempt import Derivation
from polgen.derivation.draws import uniform_hash
from polgen.derivation.recording import Draw
from polgen.derivation.variation import Variations
from polgen.errors import PolgenError
from polgen.generation.change_target import ChangeTarget
from polgen.generation.generator import GeneratedSample, SampleGenerator
from polgen.geometry import six_decimals
from polgen.language.check.kinds import kind_defaults
from polgen.language.runtime import DerivationNode
from polgen.render.painter import paint
from polgen.scene import Change, Tree

_NODES_TO_REPLAY = 500_000  # for one sample, before it is counted as having no twin
_UNSEEN_TWINS_TO_PASS = 30


class Twin(NamedTuple):
    derivation: Derivation
    change: Change


class TwinFinder:
    def __init__(self, generator: SampleGenerator, keep_label: bool, change: str | None) -> None:
        self.generator = generator
        self.keep_label = keep_label
        self.change = change
        self._target = None if change is None else ChangeTarget(generator.grammar, change)

    def twins(self, number: int, source: Derivation) -> Iterator[Twin]:
        """All that it finds, in an order that the seed fixes."""
        for twin in islice(self._tries(number, source), _NODES_TO_REPLAY // len(source.nodes)):
            if twin is None or (twin.derivation.label == source.label) != self.keep_label:
                continue
            if not self.keep_label or _looks(twin.derivation) != _looks(source):
                yield twin

    def _tries(self, number: int, source: Derivation) -> Iterator[Twin | None]:
        variations, target, grammar = Variations(source), self._target, source.grammar
        values = self.generator.samplers[self.generator.order.place(number)[0]].values.values()
        for name, before in source.pinned.items():  # the recipe assigns a confounded global
            for value in sorted(values, key=lambda value: uniform_hash(source.key + repr(value).encode())):
                if value != before and self.change == name and (again := variations.repinned(name, value)):
                    yield Twin(again, {"part": None, "draw": name, "before": before, "after": value})
        own, parents_draws = target.draws(source, variations.draws) if target else (variations.draws, [])
        draws = sorted(own + parents_draws, key=lambda draw: uniform_hash(draw.address + b"|twin"))
        if not self.keep_label and not grammar.class_label.needs_layout:
            causes = grammar.flow.behind(grammar.class_label.value.reads)
            draws = [draw for draw in draws if draw.site in causes]
        from_parent = {draw.address for draw in parents_draws}
        for draw in draws:
            for outcome in variations.outcomes(draw):
                again = variations.changed(draw, outcome)
                spreads = (
                    again and target and draw.address in from_parent and not target.confines(source, again)
                )
                yield None if again is None or spreads else Twin(again, _change(draw, again))


class TwinGenerator:
    """Makes a dataset of twins. `originals` has the id of each one's source."""

    def __init__(self, finder: TwinFinder, originals: Sequence[int]) -> None:
        self.finder = finder
        self.originals = originals
        self.options = finder.generator.options
        self.assets = finder.generator.assets
        self.tree_of = finder.generator.tree_of

    def __reduce__(self) -> tuple[Any, ...]:
        return TwinGenerator, (self.finder, self.originals)

    def make(self, number: int) -> GeneratedSample:
        """The first twin that looks different from its source, or else the first."""
        original = self.originals[number]
        source = self.finder.generator.make(original)
        first = None
        for twin in islice(self.finder.twins(original, source.derivation), _UNSEEN_TWINS_TO_PASS):
            tree = self.tree_of(twin.derivation, number, source.tree["split"])
            tree["twin_of"], tree["changed"] = source.tree["id"], twin.change
            made = GeneratedSample(tree, twin.derivation, 0)
            if self._pixels(tree) != self._pixels(source.tree):
                return made
            first = first or made
        if first is None:
            raise PolgenError(f"sample {source.tree['id']} has no twin")
        return first

    def _pixels(self, tree: Tree) -> bytes:
        return paint(tree, self.assets).image.tobytes()


def _change(draw: Draw, twin: Derivation) -> Change:
    after = next(other.value for other in Variations(twin).draws if other.address == draw.address)
    return {"part": draw.part, "draw": draw.name, "before": draw.value, "after": after}


def _looks(derivation: Derivation) -> list[object]:
    """All that the painter goes by. A draw may be made and then bear on none of it."""
    nodes = [
        (
            node.symbol,
            node.attributes["z"],
            node.rule or (node.attributes["color"], node.file, _shape(node), *map(six_decimals, node.affine)),
        )
        for node in derivation.nodes
        if node.rule is None or node.attributes["z"]
    ]
    return [derivation.background, derivation.effects, nodes]


def _shape(node: DerivationNode) -> list[object]:
    return [node.attributes[name] for name in kind_defaults(node.symbol)]
