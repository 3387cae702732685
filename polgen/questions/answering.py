"""A worker's part: it looks at pictures, and finds which of the catalog's questions each can answer."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from polgen.collector import fewer_sweeps
from polgen.questions.batches import runners_for
from polgen.questions.catalog import CatalogEntry, answer_text
from polgen.questions.view import View
from polgen.sample import SampleSource


@dataclass
class Answering:
    source: SampleSource
    catalogs: Mapping[str, list[CatalogEntry]]  # by split; several may share one

    @fewer_sweeps()
    def __call__(self, numbers: list[int]) -> list[list[tuple[int, int]]]:
        """For each picture, the entries that it can answer, each with its option."""
        found: list[list[tuple[int, int]]] = [[] for _ in numbers]
        splits = [self.source.sample(number, lazy=True).split for number in numbers]
        for entries in {id(entries): entries for entries in self.catalogs.values()}.values():
            places = [place for place, split in enumerate(splits) if self.catalogs[split] is entries]
            trees = (self.source.sample(numbers[place]).tree for place in tuple(places))
            for runner in runners_for(View(tree, self.source.assets) for tree in trees):
                for number, (form, options) in enumerate(entries):
                    pairs = {option: (number, at) for at, option in enumerate(options) if options[option]}
                    for view, result in runner.answers(form.program, form.conditions).items():
                        if pair := pairs.get(answer_text(result)):
                            found[places[view]].append(pair)
                del places[: len(runner.views)]
        return found
