"""The pictures from which it is learnt what can be asked: the first few hundred."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing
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
_BATCH = 25  # pictures
_NODES_IN_BATCH = 2_500


def pilots(source: SampleSource, workers: int) -> Iterator[tuple[list[str], Iterator[View]]]:
    """Each with the splits that it stands for. Those that a recipe makes differently each have their own."""
    if any(own.keys() - {"label_noise"} for own in source.manifest["options"]["per_split"].values()):
        for split in source.splits:
            yield [split], _pilot_views(source, split, _PICTURES_OF_SPLIT, workers)
    else:
        yield list(source.splits), _pilot_views(source, None, _PICTURES, workers)


def _pilot_views(source: SampleSource, split: str | None, wanted: int, workers: int) -> Iterator[View]:
    """A small dataset borrows the samples that would come next, so its questions are the start of a larger one's."""
    numbers, generator = list(islice(source.numbers(split), wanted)), None
    if len(numbers) < wanted:
        options = Options.from_json(source.manifest["seed"], source.manifest["options"])
        generator = SampleGenerator(source.grammar_files, options)
        order, splits = generator.order, options.splits
        later = (
            number for number in count(source.count) if split in (None, splits[order.place(number)[0]].name)
        )
        numbers += islice(later, wanted - len(numbers))
    size = min(_BATCH, 1 + _NODES_IN_BATCH // len(source.sample(numbers[0], lazy=True).tree["nodes"]))
    batches = list(batched(numbers, size))
    with closing(run_tasks(partial(_views, source, generator), batches, min(workers, len(batches)))) as read:
        for batch, views in zip(batches, read, strict=True):
            yield from views
            if len(views) < len(batch):
                break


def _views(source: SampleSource, generator: SampleGenerator | None, numbers: list[int]) -> list[View]:
    """They stop short at a fault in a sample that the dataset does not have."""
    views = []
    for number in numbers:
        if generator is None or number < source.count:
            views.append(View(source.sample(number, lazy=True).tree, source.assets))
            continue
        try:
            made = generator.make(number)
            views.append(View(made.tree, generator.assets))
        except PolgenError:
            break
        made.derivation.release()
    return views
