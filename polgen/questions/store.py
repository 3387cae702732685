"""Reads DIR/questions/: a file of questions for each split, and a record of the samples that they cover."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypedDict

import orjson

from polgen.dataset.checksums import file_digest, read_checksums
from polgen.dataset.layout import CHECKSUMS, QUESTIONS
from polgen.dataset.reader import DatasetFolder
from polgen.dataset.verify import check_file
from polgen.errors import PolgenError, counted

RECORD = "questions.json"
FORMAT = 1


class Step(TypedDict):
    function: str
    inputs: list[int]  # earlier steps, by position
    value_inputs: list[str]


class Question(TypedDict):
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
    dataset: str  # their `dataset_digest`
    languages: list[str]
    per_image: int
    seed: int
    words: list[list[str]]  # the name and SHA-256 of each text given with --words
    splits: dict[str, int]  # the questions in each language


def dataset_digest(folder: DatasetFolder) -> str:
    """Changes with any sample, since it is the sum of the dataset's list of sums."""
    found = file_digest(folder.root / CHECKSUMS)
    if found is None:
        raise PolgenError(f"cannot read '{folder.root / CHECKSUMS}'", hint="run 'polgen verify'")
    return found


def has_questions(folder: DatasetFolder) -> bool:
    """Whether any were written, be they up to date or not."""
    return any((folder.root / QUESTIONS / name).is_file() for name in (RECORD, CHECKSUMS))


def read_record(folder: DatasetFolder) -> Record:
    """Refuses questions that are not there, or that no longer cover the dataset."""
    hint = f"run 'polgen questions {folder.root}'"
    if not has_questions(folder):
        raise PolgenError(f"the dataset '{folder.root}' has no questions", hint=hint)
    record = _load_record(folder.root / QUESTIONS / RECORD)
    if record is None:
        message = f"'{folder.root / QUESTIONS / RECORD}' is missing or damaged, or from a later polgen"
        raise PolgenError(message, hint=f"{hint} again")
    if fault := _coverage_fault(folder, record):
        raise PolgenError(fault, hint=f"{hint} again")
    return record


def read_questions(folder: DatasetFolder, split: str | None = None) -> Iterator[Question]:
    """By split, then image, question and language. Stale questions are refused at the call."""
    record = read_record(folder)
    if split is not None:
        folder.check_split(split)
    chosen = [name for name in folder.splits if split in (None, name)]
    return (question for name in chosen for question in _read_split(folder, record, name))


def question_problems(folder: DatasetFolder) -> list[str]:
    """What `polgen verify` has to say of the questions: nothing, if they are sound or there are none."""
    if not has_questions(folder):
        return []
    sums = list(read_checksums(folder.root / QUESTIONS / CHECKSUMS))
    listed = dict(line for line in sums if line)
    problems = [
        str(damage)
        for name, sha256 in listed.items()
        for damage in check_file(folder.root, f"{QUESTIONS}/{name}", sha256)
    ]
    record = _load_record(folder.root / QUESTIONS / RECORD)
    expected = {RECORD, *(f"{split}.jsonl" for split in (record["splits"] if record else ()))}
    if None in sums or not expected <= listed.keys():
        problems.append(f"'{QUESTIONS}/{CHECKSUMS}' is missing or altered")
    if record is None:
        return problems or [f"'{QUESTIONS}/{RECORD}' is from a later polgen"]
    if (folder.root / CHECKSUMS).is_file() and (fault := _coverage_fault(folder, record)):
        problems.append(f"{fault}: run 'polgen questions' again")
    return problems


def _load_record(path: Path) -> Record | None:
    kinds = {"count": int, "dataset": str, "languages": list, "splits": dict}
    try:
        record: Record = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return None
    whole = isinstance(record, dict) and all(isinstance(record.get(key), kinds[key]) for key in kinds)
    return record if whole and record.get("format") == FORMAT else None


def _coverage_fault(folder: DatasetFolder, record: Record) -> str | None:
    count = folder.manifest["count"]
    if record["count"] != count:
        return (
            f"the questions are out of date: they cover {counted(record['count'], 'sample')},"
            f" and the dataset '{folder.root}' now has {count:,}"
        )
    if record["dataset"] != dataset_digest(folder):
        return (
            f"the questions are out of date: the dataset '{folder.root}' has changed since they were written"
        )
    return None


def _read_split(folder: DatasetFolder, record: Record, split: str) -> Iterator[Question]:
    path, hint = folder.root / QUESTIONS / f"{split}.jsonl", f"run 'polgen questions {folder.root}' again"
    number = 0
    try:
        with path.open("rb") as lines:
            for number, line in enumerate(lines, 1):
                question = _parsed(line)
                if not isinstance(question, dict) or not question.keys() >= Question.__required_keys__:
                    raise PolgenError(f"'{path}' is damaged at line {number}", hint=hint)
                yield question  # type: ignore[misc]
    except OSError as error:
        raise PolgenError(f"cannot read '{path}': {error.strerror}", hint=hint) from None
    expected = record["splits"].get(split, 0) * len(record["languages"])
    if number != expected:
        raise PolgenError(f"'{path}' has {counted(number, 'line')}, and should have {expected:,}", hint=hint)


def _parsed(line: bytes) -> Any:
    try:
        return orjson.loads(line)
    except orjson.JSONDecodeError:
        return None
