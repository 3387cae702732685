"""The samples that `polgen generate` would write, with no files."""

from __future__ import annotations

from PIL import Image

from polgen.api.sample import Sample
from polgen.generation.generator import SampleGenerator
from polgen.render.painter import paint
from polgen.samples.pictures import PaintedPictures

# The search for a dataset's classes stops at either of these.
_MOST_SAMPLES_SEARCHED = 10_000
_MOST_NODES_SEARCHED = 1_000_000


def made_sample(generator: SampleGenerator, number: int) -> Sample:
    tree = generator.make(number).tree
    if generator.options.masks:
        for node_id, fraction in paint(tree, generator.pixmaps, with_mask=True).visible.items():
            tree["nodes"][node_id]["visible"] = fraction
    return Sample(tree, PaintedPictures(generator.pixmaps))


class OnDemand:
    def __init__(self, name: str, generator: SampleGenerator, count: int) -> None:
        self.name = name
        self.generator = generator
        self.count = count
        self.splits = generator.split_counts(count)
        self.shares = generator.options.shares()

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
            tree = self.generator.make(number).tree
            found.add(tree["label"])
            nodes += len(tree["nodes"])
        return sorted(found)

    def _possible_classes(self) -> set[str] | None:
        possible: set[str] = set()
        for sampler in self.generator.samplers:
            if self.splits[sampler.split.name]:
                label = sampler.grammar.class_label
                if not (sampler.balanced or label.closed):
                    return None
                possible.update(sampler.classes if sampler.balanced else label.declared)
        return possible

    def number(self, split: str, place: int) -> int:
        wanted = (list(self.splits).index(split), place)
        # A split is never a whole sample ahead of its share, so no earlier id can have this place.
        number = place // self.shares[split]
        while self.generator.order.place(number) != wanted:
            number += 1
        return number

    def sample(self, number: int) -> Sample:
        return made_sample(self.generator, number)

    def labelled_image(self, number: int) -> tuple[Image.Image, str]:
        tree = self.generator.make(number).tree
        return paint(tree, self.generator.pixmaps).image, tree["label"]
