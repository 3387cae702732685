"""Reads DIR/questions/: a file of questions for each split, and a record of the samples that they cover."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NotRequired, TypedDict

import orjson

from polgen.dataset.checksums import file_digest, read_checksums
from polgen.dataset.layout import CHECKSUMS, QUESTIONS, RECORD
from polgen.dataset.reader import DatasetFolder
from polgen.dataset.verify import check_file
from polgen.errors import PolgenError, counted
from polgen.sample import SampleSource

FORMAT = 1


class Step(TypedDict):
    function: str
    inputs: list[int]  # earlier steps, by position
    value_inputs: list[str]


class _AddedKeys(TypedDict, total=False):
    """Release 1's lines lack these."""

    briefing: str  # what must be told before the question; empty if nothing
    synonyms: list[list[str]]  # each is an option, and then other words for it


class Question(_AddedKeys):
    """A line of SPLIT.jsonl. Its translations have the same id, and their options in the same order."""

    id: str  # "000123-q0"
    image_id: str  # "000123"
    image: str  # relative to the dataset
    lang: str
    family: str
    question: str
    answer: str  # one of the options
    sentence: str
    options: list[str]
    program: list[Step]


class Record(TypedDict):
    """questions.json."""

    format: int
    count: int  # of the samples covered
    dataset: str  # `DatasetFolder.digest`
    trees: NotRequired[str]  # the same, added where release 1 wrote `dataset`
    languages: list[str]
    per_image: int  # no picture has more questions
    seed: int
    words: list[list[str]]  # the name and SHA-256 of each text given with --words
    splits: dict[str, int]  # the questions in each language


def has_questions(source: SampleSource) -> bool:
    """Whether any were written, be they up to date or not."""
    return isinstance(source, DatasetFolder) and any(
        (source.root / QUESTIONS / name).is_file() for name in (RECORD, CHECKSUMS)
    )


def read_record(source: SampleSource) -> Record:
    """Refuses questions that are not there, are not as they were written, or no longer cover the dataset."""
    hint = f"run 'polgen questions {source.name}'"
    if not (isinstance(source, DatasetFolder) and has_questions(source)):
        raise PolgenError(f"the dataset '{source.name}' has no questions", hint=hint)
    if problems := question_problems(source):
        raise PolgenError(problems[0], hint=f"{hint} again")
    return _load_record(source.root)


def read_questions(
    source: SampleSource, split: str | None = None, record: Record | None = None
) -> Iterator[Question]:
    """By split, then image, question and language. Without `record`, they are checked at the call."""
    record = record or read_record(source)
    if split is not None:
        source.check_split(split)
    assert isinstance(source, DatasetFolder)
    folder = source.root / QUESTIONS
    return (
        line
        for name in record["splits"]
        if split in (None, name)
        for line in _lines(folder / f"{name}.jsonl")
    )


def question_problems(folder: DatasetFolder) -> list[str]:
    """Nothing, if the questions are sound or there are none."""
    if not has_questions(folder):
        return []
    sums = list(read_checksums(folder.root / QUESTIONS / CHECKSUMS))
    listed = dict(filter(None, sums))
    problems = [
        str(damage)
        for name, sha256 in listed.items()
        for damage in check_file(folder.root, f"{QUESTIONS}/{name}", sha256)
    ]
    unlisted = [f"'{QUESTIONS}/{CHECKSUMS}' is missing or altered"]
    if None in sums or RECORD not in listed:
        return problems + unlisted
    if file_digest(folder.root / QUESTIONS / RECORD) != listed[RECORD]:
        return problems
    record, stale = _load_record(folder.root), "the questions are out of date:"
    if record.get("format") != FORMAT:
        return [f"'{QUESTIONS}/{RECORD}' is from a later polgen"]
    if any(f"{split}.jsonl" not in listed for split in record["splits"]):
        problems += unlisted
    if record["count"] != folder.count:
        covered = counted(record["count"], "sample")
        problems.insert(0, f"{stale} they cover {covered}, and '{folder.root}' now has {folder.count:,}")
    elif (folder.root / CHECKSUMS).is_file() and not _covers(record, folder):
        problems.insert(0, f"{stale} the dataset '{folder.root}' has changed since they were written")
    return problems


def _covers(record: Record, folder: DatasetFolder) -> bool:
    """Release 1 recorded the sum of the whole list of sums, with the pictures' in it."""
    if folder.digest == record.get("trees", record["dataset"]):
        return True
    return record["dataset"] == file_digest(folder.root / CHECKSUMS)


def _load_record(root: Path) -> Record:
    record: Record = json.loads((root / QUESTIONS / RECORD).read_bytes())
    return record


def _lines(path: Path) -> Iterator[Question]:
    with path.open("rb") as lines:
        yield from map(orjson.loads, lines)
