"""Asks the questions of a whole dataset."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from polgen.dataset.checksums import digest
from polgen.dataset.reader import DatasetFolder
from polgen.errors import Diagnostic, PolgenError, counted
from polgen.generation.workers import batched, default_workers, run_tasks
from polgen.questions.answering import Answering
from polgen.questions.labels import LabelAsking, label_languages
from polgen.questions.lines import lines_of
from polgen.questions.rounds import BalancedQuestions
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
    automatic: bool = False  # even where the grammar has worded labels


class Outcome(NamedTuple):
    record: Record
    tally: Counter[tuple[str, str]]  # questions by split and family
    short: int  # pictures with fewer questions than were wanted
    guessable: bool  # some answers never vary
    warnings: list[Diagnostic]

    def all_warnings(self, per_image: int) -> Iterator[Diagnostic]:
        yield from self.warnings
        if self.guessable:
            message = "no answer varies among the pictures, so the questions can be answered blind"
            yield Diagnostic("questions", message, severity="warning")
        if self.short:
            pictures = counted(self.short, "picture has", "pictures have")
            message = f"{pictures} fewer than {counted(per_image, 'question')}"
            hint = "any more would be unclear, or would make some answer the likeliest"
            yield Diagnostic("questions", message, hint=hint, severity="warning")

    @property
    def families(self) -> list[str]:
        asked = dict.fromkeys(family for _, family in self.tally)
        return sorted(asked, key=lambda family: FAMILIES.index(family) if family in FAMILIES else -1)


def write_questions(
    folder: DatasetFolder, request: Request, advance: Callable[[int], None] = lambda samples: None
) -> Outcome:
    covered, grammar = folder.digest, folder.grammar
    files = VocabularyFiles(grammar, request.words)
    workers = request.workers or default_workers(folder.count)
    languages, labels, balanced = list(request.languages), None, None
    if grammar.has_questions:
        languages, warnings = label_languages(grammar, languages)
        files.warnings += warnings
        labels = LabelAsking(
            folder, [files.vocabulary(code, with_templates=False) for code in languages], request.seed
        )
    if request.automatic or not labels:
        if labels and not request.languages:
            usual = files.usual_languages()
            languages = [code for code in languages if code in usual] or languages
            labels.vocabularies = [one for one in labels.vocabularies if one.language in languages]
        world, wordings = files.for_dataset(languages)
        languages = [wording.vocabulary.language for wording in wordings]
        balanced = BalancedQuestions(folder, world, wordings, request.seed, workers)
    elif request.per_image != Request.per_image:
        message = "--per-image counts automatic questions, and only the grammar's worded labels were asked"
        files.warnings.append(Diagnostic("questions", message, hint="add --automatic for both").as_warning())

    tally: Counter[tuple[str, str]] = Counter()
    short, most = 0, request.per_image
    work = partial(_read, labels, Answering(folder, balanced.catalogs) if balanced else None)
    batches, sent = batched(folder.rows(), _BATCH), batched(folder.numbers(), _BATCH)
    with question_writer(folder) as writer, closing(run_tasks(work, sent, workers)) as results:
        for rows, found in zip(batches, results, strict=True):
            for row, (asked, possible) in zip(rows, found, strict=True):
                if balanced:
                    chosen = list(balanced.ask(row.split, possible, request.per_image))
                    short += len(chosen) < request.per_image
                    asked += chosen
                writer.add(row.split, lines_of(row, asked))
                tally.update((row.split, translations[0]["family"]) for translations in asked)
                most = max(most, len(asked))
            advance(len(rows))
        if not tally:
            hint = (
                "their parts may be too small or too hidden to be seen plainly"
                if balanced
                else "'when' withholds all"
            )
            raise PolgenError(f"no question can be asked about the pictures in '{folder.root}'", hint=hint)
        record: Record = {
            "format": FORMAT,
            "count": folder.count,
            "dataset": covered,
            "languages": languages,
            "per_image": most,
            "seed": request.seed,
            "words": [[Path(file.name).name, digest(file.text.encode())] for file in files.given],
            "splits": {split: sum(tally[key] for key in tally if key[0] == split) for split in folder.splits},
        }
        writer.finish(record)
    return Outcome(record, tally, short, bool(balanced and balanced.guessable), files.warnings)


def _read(
    labels: LabelAsking | None, answering: Answering | None, numbers: list[int]
) -> list[tuple[list[list[dict[str, Any]]], list[tuple[int, int]]]]:
    """For each picture, its worded labels' questions, and the automatic ones that it can answer."""
    possible = answering(numbers) if answering else [[] for _ in numbers]
    return [(labels(number) if labels else [], own) for number, own in zip(numbers, possible, strict=True)]
