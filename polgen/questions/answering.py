"""A worker's part: it looks at pictures, and finds which of the catalog's questions each can answer."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from polgen.questions.catalog import CatalogEntry, answer_text
from polgen.questions.program import ProgramRunner
from polgen.questions.view import View
from polgen.sample import SampleSource


@contextmanager
def collector_paused() -> Iterator[None]:
    """Views hold many small objects and no cycles, so looking for garbage among them only costs time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@dataclass
class Answering:
    source: SampleSource
    catalogs: Mapping[str, list[CatalogEntry]]  # by split; several may share one

    @collector_paused()
    def __call__(self, numbers: list[int]) -> list[list[tuple[int, int]]]:
        """For each picture, the entries that it can answer, each with its option."""
        samples = [*map(self.source.sample, numbers)]
        found: list[list[tuple[int, int]]] = [[] for _ in samples]
        for entries in {id(entries): entries for entries in self.catalogs.values()}.values():
            places = [place for place, one in enumerate(samples) if self.catalogs[one.split] is entries]
            runner = ProgramRunner([View(samples[place].tree, self.source.assets) for place in places])
            for number, (form, options) in enumerate(entries):
                pairs = {
                    option: (number, position) for position, option in enumerate(options) if options[option]
                }
                for view, result in runner.answers(form.program, form.conditions).items():
                    if pair := pairs.get(answer_text(result)):
                        found[places[view]].append(pair)
        return found
