"""The pictures from which it is learnt what can be asked: the first few hundred."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path

from polgen.dataset.layout import Row
from polgen.dataset.reader import DatasetFolder
from polgen.dataset.trees import read_tree
from polgen.errors import PolgenError
from polgen.generation.generator import SampleGenerator
from polgen.generation.options import Options
from polgen.generation.workers import run_tasks
from polgen.language.grammar import Grammar
from polgen.pixmaps import Pixmap
from polgen.questions.view import View

_PICTURES = 400
_PICTURES_OF_SPLIT = 250
_BATCH = 25


def pilots(folder: DatasetFolder, grammar: Grammar, workers: int) -> Iterator[tuple[list[str], list[View]]]:
    """Each with the splits that it stands for. Those that a recipe makes differently each have their own."""
    if any(own.keys() - {"label_noise"} for own in folder.manifest["options"]["per_split"].values()):
        for split in folder.splits:
            yield [split], _views(folder, grammar, split, _PICTURES_OF_SPLIT, workers)
    else:
        yield list(folder.splits), _views(folder, grammar, None, _PICTURES, workers)


@dataclass
class _ViewReader:
    root: Path
    pixmaps: Mapping[str, Pixmap]

    def __call__(self, rows: list[Row]) -> list[View]:
        return [View(read_tree(self.root / row.tree), self.pixmaps) for row in rows]


def _views(
    folder: DatasetFolder, grammar: Grammar, split: str | None, wanted: int, workers: int
) -> list[View]:
    rows = list(islice(folder.rows(split), wanted))
    batches = [rows[start : start + _BATCH] for start in range(0, len(rows), _BATCH)]
    read = run_tasks(_ViewReader(folder.root, grammar.pixmaps), batches, min(workers, len(batches)))
    views = [view for batch in read for view in batch]
    return views + list(islice(_later_views(folder, grammar, split), wanted - len(views)))


def _later_views(folder: DatasetFolder, grammar: Grammar, split: str | None) -> Iterator[View]:
    """A small dataset borrows the samples that would come next, so its questions are the start of a larger one's."""
    manifest = folder.manifest
    generator = SampleGenerator(grammar.sources, Options.from_json(manifest["seed"], manifest["options"]))
    with suppress(PolgenError):  # a fault in a sample that the dataset does not have
        for number in count(manifest["count"]):
            if split in (None, generator.options.splits[generator.order.place(number)[0]].name):
                yield View(generator.make(number).tree, generator.pixmaps)
