"""Writes DIR/questions/ whole or not at all."""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from polgen.dataset.checksums import read_checksums, write_checksums
from polgen.dataset.layout import CHECKSUMS, QUESTIONS, RECORD
from polgen.dataset.reader import DatasetFolder
from polgen.errors import PolgenError
from polgen.files import Stage
from polgen.locks import WORK, exclusive
from polgen.questions.store import Record


@contextmanager
def question_writer(folder: DatasetFolder) -> Iterator[QuestionWriter]:
    with exclusive(folder.root), Stage(folder.root) as stage, ExitStack() as open_files:
        yield QuestionWriter(folder, stage, open_files)


class QuestionWriter:
    def __init__(self, folder: DatasetFolder, stage: Stage, open_files: ExitStack) -> None:
        self._folder, self._stage, self._new = folder, stage, stage.path / QUESTIONS
        target = folder.root / QUESTIONS
        _bring_back_hidden_files(folder.root / WORK / "old-questions", target)
        self._old = [f"{QUESTIONS}/{name}" for name in _own_files(target)]
        self._new.mkdir()
        (self._new / RECORD).touch()
        self._files = {
            split: open_files.enter_context((self._new / f"{split}.jsonl").open("wb"))
            for split in folder.splits
        }
        stage.check(self._old)  # before the work is done

    def add(self, split: str, lines: bytes) -> None:
        self._files[split].write(lines)

    def finish(self, record: Record) -> None:
        for file in self._files.values():
            file.close()
        if DatasetFolder(self._folder.root).digest != record["dataset"]:
            raise PolgenError(
                f"the dataset '{self._folder.root}' changed while its questions were being written"
            )
        (self._new / RECORD).write_bytes((json.dumps(record, indent=2) + "\n").encode())
        write_checksums(self._new / CHECKSUMS)
        self._stage.commit(self._old, [f"{QUESTIONS}/{RECORD}"])


def _bring_back_hidden_files(hidden: Path, target: Path) -> None:
    """Release 1 moved the whole folder aside, with the user's files, and could be killed just then."""
    if hidden.exists() and not target.exists():
        hidden.rename(target)
    elif hidden.exists():
        for name in set(os.listdir(hidden)) - _own_files(hidden):
            (hidden / name).rename(target / name)
        shutil.rmtree(hidden)


def _own_files(folder: Path) -> set[str]:
    """By the list of sums, or by the record where that list is lost."""
    names = {
        CHECKSUMS,
        *(line[0] for line in read_checksums(folder / CHECKSUMS) if line and "/" not in line[0]),
    }
    with suppress(OSError, ValueError, KeyError, TypeError):
        record = json.loads((folder / RECORD).read_bytes())
        if "dataset" in record:
            names |= {
                RECORD,
                *(f"{split}.jsonl" for split in record["splits"] if split.isalnum() or split.isidentifier()),
            }
    return names
