"""The source that makes, with no files, the samples that `polgen generate` would write."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from PIL.Image import Image

from polgen.dataset.layout import Row
from polgen.dataset.manifest import Manifest
from polgen.derivation.tree import LazyTree, without_nodes
from polgen.drawables import Assets
from polgen.generation.generator import SampleGenerator
from polgen.generation.metadata import metadata_for
from polgen.language.grammar import Grammar
from polgen.language.sources import Sources
from polgen.render.painter import Painting, paint_image, paint_layers
from polgen.sample import Sample, SampleSource
from polgen.scene import Tree, resized

# The search for a dataset's classes stops at either of these.
_MOST_SAMPLES_SEARCHED = 10_000
_MOST_NODES_SEARCHED = 1_000_000


def generated_sample(generator: SampleGenerator, number: int) -> Sample:
    row, derivation, _ = generator.derive(number)
    head = without_nodes(derivation, row.id, row.split)
    head["label"] = row.label
    tree, options = LazyTree(head, derivation), generator.options
    if options.size:
        tree = LazyTree(resized(tree.whole(), options.size))
    return Sample(row, _GeneratedContent(tree, generator.assets, options.masks))


def painted_sample(tree: LazyTree, assets: Assets) -> Sample:
    return Sample(Row.of(tree.head), _GeneratedContent(tree, assets, masks=False))


class _GeneratedContent:
    def __init__(self, tree: LazyTree, assets: Assets, masks: bool) -> None:
        self._tree, self.assets, self._masks = tree, assets, masks

    def tree(self) -> Tree:
        tree = self._tree.whole()
        if self._masks:
            for node_id, fraction in self.painting(True).visible.items():
                tree["nodes"][node_id]["visible"] = fraction
        return tree

    def painting(self, with_mask: bool) -> Painting:
        return paint_layers(self._tree.layers(self.assets), self.assets, with_mask=with_mask)

    def image(self) -> Image:
        return paint_image(self._tree.layers(self.assets), self.assets)

    def file(self, path: str) -> None:
        return None


class GeneratedSource(SampleSource):
    def __init__(self, name: str, generator: SampleGenerator, count: int) -> None:
        self.name = name
        self.generator = generator
        self.split_counts = generator.split_counts(count)
        self._shares = generator.options.shares()

    @cached_property
    def manifest(self) -> Manifest:
        return {
            **metadata_for(self.generator, self.count).manifest,
            "complete": True,
            "classes": self.classes,
        }

    @property
    def grammar_files(self) -> Sources:
        return self.generator.sources

    @property
    def grammar(self) -> Grammar:
        return self.generator.grammar

    @cached_property
    def classes(self) -> list[str]:
        """Those that occur, as dataset.json would list them. Trees are derived until no other is possible."""
        possible = self._possible_classes()
        found: set[str] = set()
        nodes = 0
        for number in range(self.count):
            if found == possible:
                break
            if number == _MOST_SAMPLES_SEARCHED or nodes > _MOST_NODES_SEARCHED:
                return sorted(found.union(self.generator.classes()))
            row, derivation, _ = self.generator.derive(number)
            found.add(row.label)
            nodes += len(derivation.nodes)
            derivation.release()
        return sorted(found)

    def _possible_classes(self) -> set[str] | None:
        possible: set[str] = set()
        for sampler in self.generator.samplers:
            if self.split_counts[sampler.split.name]:
                label = sampler.grammar.class_label
                if not (sampler.balanced or label.closed):
                    return None
                possible.update(sampler.classes if sampler.balanced else label.declared)
        return possible

    def number(self, split: str, place: int) -> int:
        wanted = (list(self.split_counts).index(split), place)
        # A split is never a whole sample ahead of its share, so no earlier id can have this place.
        number = place // self._shares[split]
        while self.generator.order.place(number) != wanted:
            number += 1
        return number

    def sample(self, number: int, *, lazy: bool = False) -> Sample:
        return generated_sample(self.generator, number)

    def rows(self, split: str | None = None) -> Iterator[Row]:
        return (self.generator.derive(number)[0] for number in self.numbers(split))

    def check_samples(self, numbers: Iterable[int]) -> None:
        """They have no files."""
