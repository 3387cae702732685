"""What a format writes with: the samples, the options, and the folder where its files wait."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import Any, TextIO, TypeVar

from polgen.dataset.checksums import file_digest
from polgen.errors import Diagnostic
from polgen.export.formats import ExportOptions
from polgen.generation.workers import batched, default_workers, run_tasks
from polgen.progress import Progress
from polgen.sample import Sample, SampleSource

Item = TypeVar("Item")
Legend = dict[str, Any]  # what a format's numbers and words stand for

LEGEND = "polgen-export.yaml"  # no split's name has a hyphen, so no format's file is called this
_SAMPLES_PER_TASK = 16


@dataclass
class Job:
    source: SampleSource
    out: Path
    stage: Path
    options: ExportOptions
    progress: Progress
    current_pass: ExitStack  # its bar and its workers, which an error must not leave behind
    files: dict[str, str | None] = field(default_factory=dict)  # with the sums that are known
    warnings: list[Diagnostic] = field(default_factory=list)
    _is_checked: bool = False  # an earlier pass has read every file, so later ones read only what they use

    @cached_property
    def class_index(self) -> dict[str, int]:
        """The same in every split, whichever classes it lacks."""
        return numbered(self.source.classes)

    def path(self, name: str) -> Path:
        self.files[name] = None
        (self.stage / name).parent.mkdir(parents=True, exist_ok=True)
        return self.stage / name

    def add(self, name: str, sha256: str) -> None:
        """For a file that is already written, and need not be read again."""
        self.files[name] = sha256

    def sums(self) -> Iterator[tuple[str, str]]:
        for name in sorted(self.files):
            yield name, self.files[name] or file_digest(self.stage / name) or ""

    def format_files(self) -> list[str]:
        return sorted(self.files.keys() - {LEGEND})

    def text_file(self, name: str, mode: str = "w") -> TextIO:
        file: TextIO = self.path(name).open(mode, encoding="utf-8", newline="")  # type: ignore[assignment]
        return file

    def warn(self, message: str, hint: str | None = None) -> None:
        self.warnings.append(Diagnostic("export", message, hint=hint, severity="warning"))

    def samples(self, split: str | None = None, title: str = "Exporting") -> Iterator[Sample]:
        total = self.source.splits[split] if split else self.source.count
        samples = self.source.samples(split, lazy=self._is_checked)
        self._is_checked |= split is None
        return self.shown(samples, f"{title} {split or ''}".strip(), total)

    def results(self, work: Callable[[Sample], Item], split: str, title: str = "Exporting") -> Iterator[Item]:
        """What `work` gives for each sample, in order. It may run in other processes, so it must pickle."""
        total, numbers = self.source.splits[split], self.source.numbers(split)
        workers = self.options.workers or default_workers(total)
        if workers == 1:
            return map(work, self.samples(split, title))
        sample = partial(self.source.sample, lazy=self._is_checked)
        tasks = batched(numbers, _SAMPLES_PER_TASK)
        files = run_tasks(partial(_save_results, work, sample, self.stage), tasks, workers)
        results = self.shown(chain.from_iterable(map(_load_results, files)), f"{title} {split}", total)
        self.current_pass.enter_context(closing(files))
        return results

    def shown(self, items: Iterable[Item], title: str, total: int, unit: str = "samples") -> Iterator[Item]:
        """Begins a pass, with a bar of its own."""
        self.current_pass.close()
        return _advancing(items, self.current_pass.enter_context(self.progress(title, total, unit)))


def numbered(names: Iterable[Item], start: int = 0) -> dict[Item, int]:
    return {name: number for number, name in enumerate(names, start)}


def _save_results(
    work: Callable[[Sample], Any], sample: Callable[[int], Sample], folder: Path, numbers: list[int]
) -> Path:
    """Results go by file: a worker stopped part way through a long message would leave the pool waiting for ever."""
    file = folder / f"{numbers[0]}.pickle"
    file.write_bytes(pickle.dumps([work(sample(number)) for number in numbers]))
    return file


def _load_results(file: Path) -> list[Any]:
    results: list[Any] = pickle.loads(file.read_bytes())
    file.unlink()
    return results


def _advancing(items: Iterable[Item], advance: Callable[[int], None]) -> Iterator[Item]:
    for item in items:
        yield item
        advance(1)
