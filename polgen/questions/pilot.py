"""The pictures from which it is learnt what can be asked: the first few hundred."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import count, islice

from polgen.errors import PolgenError
from polgen.generation.generator import SampleGenerator
from polgen.generation.options import Options
from polgen.generation.workers import batched, run_tasks
from polgen.questions.view import View
from polgen.sample import SampleSource

_PICTURES = 400
_PICTURES_OF_SPLIT = 250
_BATCH = 25


def pilots(source: SampleSource, workers: int) -> Iterator[tuple[list[str], list[View]]]:
    """Each with the splits that it stands for. Those that a recipe makes differently each have their own."""
    if any(own.keys() - {"label_noise"} for own in source.manifest["options"]["per_split"].values()):
        for split in source.splits:
            yield [split], _pilot_views(source, split, _PICTURES_OF_SPLIT, workers)
    else:
        yield list(source.splits), _pilot_views(source, None, _PICTURES, workers)


def _read_views(source: SampleSource, numbers: list[int]) -> list[View]:
    return [View(source.sample(number, lazy=True).tree, source.assets) for number in numbers]


def _pilot_views(source: SampleSource, split: str | None, wanted: int, workers: int) -> list[View]:
    batches = list(batched(islice(source.numbers(split), wanted), _BATCH))
    read = run_tasks(partial(_read_views, source), batches, min(workers, len(batches)))
    views = [view for batch in read for view in batch]
    return views + list(islice(_later_views(source, split), wanted - len(views)))


def _later_views(source: SampleSource, split: str | None) -> Iterator[View]:
    """A small dataset borrows the samples that would come next, so its questions are the start of a larger one's."""
    manifest = source.manifest
    generator = SampleGenerator(
        source.grammar_files, Options.from_json(manifest["seed"], manifest["options"])
    )
    with suppress(PolgenError):  # a fault in a sample that the dataset does not have
        for number in count(manifest["count"]):
            if split in (None, generator.options.splits[generator.order.place(number)[0]].name):
                yield View(generator.make(number).tree, generator.assets)
