"""Writes DIR/questions/ whole or not at all."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
from contextlib import ExitStack, suppress
from pathlib import Path
from types import TracebackType

from polgen.dataset.checksums import checksum_line, digest, read_checksums
from polgen.dataset.layout import CHECKSUMS, QUESTIONS, WORK
from polgen.dataset.locks import EVERY_SAMPLE, Locks
from polgen.dataset.reader import DatasetFolder
from polgen.errors import PolgenError
from polgen.questions.store import RECORD, Record, dataset_digest


class Writer:
    """The new folder is made aside, and takes the old one's place by renaming."""

    def __init__(self, folder: DatasetFolder) -> None:
        self._folder = folder
        self._target = folder.root / QUESTIONS
        self._new = folder.root / WORK / "new-questions"
        self._old = folder.root / WORK / "old-questions"
        self._names = {split: f"{split}.jsonl" for split in folder.splits}
        self._sums = {split: hashlib.sha256() for split in folder.splits}
        self._locks = Locks(folder.root)

    def __enter__(self) -> Writer:
        with ExitStack() as stack:
            stack.callback(self._locks.close)
            with self._locks.gate():
                if not self._locks.claim(EVERY_SAMPLE):
                    raise PolgenError(f"another run of polgen is writing to '{self._folder.root}'")
            stack.callback(self._leave)
            self._settle()
            self._refuse_strangers()
            self._new.mkdir()
            self._files = {
                split: stack.enter_context((self._new / name).open("wb"))
                for split, name in self._names.items()
            }
            self._stack = stack.pop_all()
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        self._stack.close()

    def add(self, split: str, lines: bytes) -> None:
        self._files[split].write(lines)
        self._sums[split].update(lines)

    def finish(self, record: Record) -> None:
        for file in self._files.values():
            file.close()
        if dataset_digest(self._folder) != record["dataset"]:
            raise PolgenError(
                f"the dataset '{self._folder.root}' changed while its questions were being written"
            )
        data = (json.dumps(record, indent=2) + "\n").encode()
        (self._new / RECORD).write_bytes(data)
        sums = {RECORD: digest(data)} | {
            self._names[split]: one.hexdigest() for split, one in self._sums.items()
        }
        (self._new / CHECKSUMS).write_bytes(b"".join(checksum_line(*pair) for pair in sorted(sums.items())))
        if self._target.exists():
            os.rename(self._target, self._old)
        os.rename(self._new, self._target)

    def _refuse_strangers(self) -> None:
        if self._target.is_symlink() or self._target.is_file():
            raise PolgenError(f"'{self._target}' is not a plain folder", hint="move it away")
        own = _own_files(self._target)
        for name in (RECORD, *self._names.values()):
            if name not in own and os.path.lexists(self._target / name):
                message = f"the questions would replace '{self._target / name}', which polgen did not write"
                raise PolgenError(message, hint="move that file away")

    def _settle(self) -> None:
        """Ends an exchange, be it this run's or that of one that was killed. The user's own files move over."""
        if self._old.exists() and not self._target.exists():
            os.rename(self._old, self._target)
        if self._old.exists():
            own = _own_files(self._old)
            for path in self._old.iterdir():
                if path.name not in own:
                    os.rename(path, self._target / path.name)
            # Their list goes last, so that a run cut short here still knows them.
            for name in sorted(own, key=lambda name: name == CHECKSUMS):
                (self._old / name).unlink(missing_ok=True)
            self._old.rmdir()
        shutil.rmtree(self._new, ignore_errors=True)

    def _leave(self) -> None:
        self._settle()
        self._locks.release(EVERY_SAMPLE)
        with self._locks.gate():
            self._locks.remove_if_idle()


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
