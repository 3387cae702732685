"""Asks the questions of a whole dataset."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from polgen.dataset.checksums import digest
from polgen.dataset.reader import DatasetFolder
from polgen.errors import Diagnostic, PolgenError
from polgen.generation.workers import batched, default_workers, run_tasks
from polgen.questions.answering import Answering, collector_paused
from polgen.questions.balancer import QuestionBalancer
from polgen.questions.catalog import CatalogEntry, build_catalog
from polgen.questions.lines import Lines
from polgen.questions.pilot import pilots
from polgen.questions.store import FORMAT, Record
from polgen.questions.vocabulary_files import VocabularyFiles
from polgen.questions.world import FAMILIES
from polgen.questions.writer import question_writer

_BATCH = 100  # pictures


@dataclass(frozen=True)
class Request:
    languages: Sequence[str] = ()  # none means English, with Chinese where the world has the words
    per_image: int = 5
    seed: int = 0
    words: Sequence[Path] = ()
    workers: int | None = None


class Outcome(NamedTuple):
    record: Record
    tally: Counter[tuple[str, str]]  # questions by split and family
    short: int  # pictures with fewer questions than were wanted
    guessable: bool  # some answers never vary
    warnings: list[Diagnostic]

    @property
    def families(self) -> list[str]:
        return [family for family in FAMILIES if any(asked == family for _, asked in self.tally)]


def write_questions(
    folder: DatasetFolder, request: Request, advance: Callable[[int], None] = lambda samples: None
) -> Outcome:
    covered, grammar = folder.digest, folder.grammar
    files = VocabularyFiles(grammar, request.words)
    world, wordings = files.for_dataset(request.languages)

    catalogs: dict[str, list[CatalogEntry]] = {}
    lines: dict[str, Lines] = {}
    workers = request.workers or default_workers(folder.manifest["count"])
    with collector_paused():
        for splits, views in pilots(folder, workers):
            entries = build_catalog(world, views)
            catalogs |= dict.fromkeys(splits, entries)
            lines |= dict.fromkeys(splits, Lines(entries, wordings))
    balancers = {
        split: QuestionBalancer(entries, f"{request.seed} {split}") for split, entries in catalogs.items()
    }

    tally: Counter[tuple[str, str]] = Counter()
    short = 0
    batches, sent = batched(folder.rows(), _BATCH), batched(folder.numbers(), _BATCH)
    answering = Answering(folder, catalogs)
    with question_writer(folder) as writer, closing(run_tasks(answering, sent, workers)) as results:
        for rows, answers in zip(batches, results, strict=True):
            for row, possible in zip(rows, answers, strict=True):
                asked = balancers[row.split].choose(possible, request.per_image)
                writer.add(row.split, lines[row.split].of(row, asked))
                tally.update((row.split, catalogs[row.split][one.entry].form.family) for one in asked)
                short += len(asked) < request.per_image
            advance(len(rows))
        if not tally:
            hint = "their parts may be too small or too hidden to be seen plainly"
            raise PolgenError(f"no question can be asked about the pictures in '{folder.root}'", hint=hint)
        record: Record = {
            "format": FORMAT,
            "count": folder.manifest["count"],
            "dataset": covered,
            "languages": [wording.vocabulary.language for wording in wordings],
            "per_image": request.per_image,
            "seed": request.seed,
            "words": [[Path(file.name).name, digest(file.text.encode())] for file in files.given],
            "splits": {split: sum(tally[split, family] for family in FAMILIES) for split in folder.splits},
        }
        writer.finish(record)
    guessable = any(0 in entry.options.values() for entries in catalogs.values() for entry in entries)
    return Outcome(record, tally, short, guessable, files.warnings)
