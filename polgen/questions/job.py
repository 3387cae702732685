"""Asks the questions of a whole dataset."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import count, islice, tee
from pathlib import Path
from typing import NamedTuple

import orjson

from polgen.dataset.layout import Row
from polgen.dataset.reader import DatasetFolder
from polgen.dataset.trees import read_tree
from polgen.errors import PolgenError
from polgen.generation.maker import Maker
from polgen.generation.options import Options
from polgen.generation.workers import default_workers, run_tasks
from polgen.language.grammar import Grammar
from polgen.pixmaps import Pixmap
from polgen.questions.catalog import Entry, answer_text, survey
from polgen.questions.dealer import Asked, Dealer
from polgen.questions.program import Runner, steps_of
from polgen.questions.store import FORMAT, Record, dataset_digest
from polgen.questions.view import View
from polgen.questions.vocabulary import Shelf
from polgen.questions.wording import Wording
from polgen.questions.world import FAMILIES, read_world
from polgen.questions.writer import Writer
from polgen.samples.stored import stored_grammar
from polgen.scene import Tree

_PILOT = 400  # pictures
_PILOT_OF_SPLIT = 250
_BATCH = 200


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

    @property
    def families(self) -> list[str]:
        return [family for family in FAMILIES if any(asked == family for _, asked in self.tally)]


def write_questions(
    folder: DatasetFolder, request: Request, advance: Callable[[int], None] = lambda samples: None
) -> Outcome:
    digest, grammar = dataset_digest(folder), stored_grammar(folder)
    shelf = Shelf(folder, grammar, request.words)
    world = read_world(grammar, shelf.files("questions"))
    languages = list(dict.fromkeys(request.languages))
    wordings = [
        Wording(shelf.vocabulary(language), shelf.stem) for language in languages or shelf.usual_languages()
    ]
    for wording in wordings:
        wording.check(world)

    catalogs: dict[str, list[Entry]] = {}
    lines: dict[str, _Lines] = {}
    for splits, trees in _pilots(folder, grammar):
        entries = survey(world, [View(tree, grammar.pixmaps) for tree in trees])
        catalogs |= dict.fromkeys(splits, entries)
        lines |= dict.fromkeys(splits, _Lines(entries, wordings))
    dealers = {split: Dealer(entries, f"{request.seed} {split}") for split, entries in catalogs.items()}

    tally: Counter[tuple[str, str]] = Counter()
    short = 0
    batches, sent = tee(_batches(folder.rows()))
    workers = request.workers or default_workers(folder.manifest["count"])
    answering = _Answering(folder.root, grammar.pixmaps, catalogs)
    with Writer(folder) as writer, closing(run_tasks(answering, sent, workers)) as results:
        for rows, answers in zip(batches, results, strict=True):
            for row, possible in zip(rows, answers, strict=True):
                asked = dealers[row.split].deal(possible, request.per_image)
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
            "dataset": digest,
            "languages": [wording.vocabulary.language for wording in wordings],
            "per_image": request.per_image,
            "seed": request.seed,
            "splits": {split: sum(tally[split, family] for family in FAMILIES) for split in folder.splits},
        }
        writer.finish(record)
    guessable = any(0 in entry.options.values() for entries in catalogs.values() for entry in entries)
    return Outcome(record, tally, short, guessable)


def _pilots(folder: DatasetFolder, grammar: Grammar) -> Iterator[tuple[list[str], Iterator[Tree]]]:
    """The first samples show what can be asked. Splits that a recipe makes differently each have their own."""
    manifest = folder.manifest

    def trees(split: str | None) -> Iterator[Tree]:
        yield from map(folder.tree, folder.rows(split))
        # A small dataset borrows the samples that would follow, so its questions start those of a larger.
        maker = Maker(grammar.sources, Options.from_json(manifest["seed"], manifest["options"]))
        for number in count(manifest["count"]):
            if split in (None, maker.options.splits[maker.order.place(number)[0]].name):
                yield maker.make(number).tree

    if any(own.keys() - {"label_noise"} for own in manifest["options"]["per_split"].values()):
        yield from (([split], islice(trees(split), _PILOT_OF_SPLIT)) for split in folder.splits)
    else:
        yield list(folder.splits), islice(trees(None), _PILOT)


def _batches(rows: Iterator[Row]) -> Iterator[list[Row]]:
    while batch := list(islice(rows, _BATCH)):
        yield batch


class _Answering(NamedTuple):
    """A worker's part: for each picture, the entries that it can answer, each with its option."""

    root: Path
    pixmaps: Mapping[str, Pixmap]
    catalogs: Mapping[str, list[Entry]]

    def __call__(self, rows: list[Row]) -> list[list[tuple[int, int]]]:
        found: list[list[tuple[int, int]]] = [[] for _ in rows]
        for entries in {id(entries): entries for entries in self.catalogs.values()}.values():
            places = [place for place, row in enumerate(rows) if self.catalogs[row.split] is entries]
            runner = Runner([View(read_tree(self.root / rows[place].tree), self.pixmaps) for place in places])
            for number, (form, options) in enumerate(entries):
                pairs = {
                    option: (number, position) for position, option in enumerate(options) if options[option]
                }
                for view, result in runner.answers(form.program, form.conditions).items():
                    if pair := pairs.get(answer_text(result)):
                        found[places[view]].append(pair)
        return found


class _Lines:
    """Every entry is worded before any is asked, so a missing word is found whatever the seed."""

    def __init__(self, entries: list[Entry], wordings: list[Wording]) -> None:
        self._families = [entry.form.family for entry in entries]
        self._programs = [orjson.Fragment(orjson.dumps(steps_of(entry.form.program))) for entry in entries]
        self._worded = {wording.vocabulary.language: list(map(wording.word, entries)) for wording in wordings}

    def of(self, row: Row, asked: list[Asked]) -> bytes:
        lines = []
        for number, (entry, option, wording) in enumerate(asked):
            for language, worded in self._worded.items():
                questions, options, sentences = worded[entry]
                line = {
                    "id": f"{row.id}-q{number}",
                    "image_id": row.id,
                    "image": row.image,
                    "lang": language,
                    "family": self._families[entry],
                    "question": questions[wording % len(questions)],
                    "answer": options[option],
                    "sentence": sentences[option],
                    "options": options,
                    "program": self._programs[entry],
                }
                lines.append(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE))
        return b"".join(lines)
