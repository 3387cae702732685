"""The life of a dataset's folder: claimed, filled by one run or several, and finished by the last."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from types import TracebackType
from typing import NamedTuple, Self

from polgen.dataset import replacement
from polgen.dataset.card import Tally
from polgen.dataset.checksums import digest, file_digest
from polgen.dataset.index import (
    journal_intact_samples,
    journalled,
    replace_file,
    restore_manifest,
    write_index,
)
from polgen.dataset.journal import Task, clear_journals, tasks_for
from polgen.dataset.layout import CHECKSUMS, MANIFEST, WORK, format_id
from polgen.dataset.locks import EVERY_SAMPLE, Locks
from polgen.dataset.manifest import Manifest, differences, encode_manifest, read_manifest
from polgen.errors import Diagnostic, PolgenError, counted


class DatasetMetadata(NamedTuple):
    """All of a dataset but its samples."""

    manifest: Manifest  # not yet complete, and with no classes
    files: Mapping[str, bytes]  # those in source/, by their paths in the dataset
    command: str  # that makes it again


class Writer:
    """Enter it, carry out its tasks, and call `finish`. `share` is one shard's samples."""

    def __init__(
        self, root: Path, metadata: DatasetMetadata, *, resume: bool = False, share: range | None = None
    ) -> None:
        self.root = root
        self.metadata = metadata
        self.resume = resume
        self.is_shard = share is not None
        self.numbers = range(metadata.manifest["count"]) if share is None else share
        self.was_complete = False  # a shard came late, and has nothing to do
        self._claimed = EVERY_SAMPLE if share is None else share
        self._locks = Locks(root)

    def __enter__(self) -> Self:
        if self.resume and (self.root / CHECKSUMS).is_file():
            try:
                read_manifest(self.root)
            except PolgenError:
                restore_manifest(self.root, self.metadata.manifest)
        _refuse_foreign_folder(self.root)
        try:
            with self._locks.gate():
                try:
                    self._open()
                except BaseException:
                    self._leave()
                    raise
        except BaseException:
            self._locks.close()
            raise
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        self._locks.close()

    def tasks(self) -> Iterator[Task]:
        return tasks_for(Path(os.path.abspath(self.root)), range(0) if self.was_complete else self.numbers)

    def finish(self) -> tuple[Manifest, Tally] | None:
        """None where other shards have yet to end."""
        manifest, files, command = self.metadata
        with self._locks.gate():
            self._locks.release(self._claimed)
            if self.is_shard:
                stored = read_manifest(self.root)
                if stored["complete"] or stored["count"] != manifest["count"] or not self._locks.is_alone():
                    self._locks.remove_if_idle()
                    return None
                if not all(journalled(self.root, manifest["count"])):
                    return None
            result = write_index(self.root, manifest, files, command)
            clear_journals(self.root)
            self._locks.remove_if_idle()
            return result

    def _leave(self) -> None:
        self._locks.release(self._claimed)
        self._locks.remove_if_idle()

    def _claim(self) -> None:
        if not self._locks.claim(self._claimed):
            which = f"samples {format_id(self.numbers.start)} to {format_id(self.numbers.stop - 1)} of "
            message = f"another run is writing {which * self.is_shard}'{self.root}'"
            raise PolgenError(message, hint="wait for it to end, or stop it and go on with --resume")

    def _open(self) -> None:
        self._claim()
        root, (manifest, files, _) = self.root, self.metadata
        if (root / MANIFEST).exists():
            if self.resume:
                replacement.complete_exchange(root)
            stored = read_manifest(root)
            self._check_can_go_on(stored)
            if stored["complete"] and not self.resume:
                self.was_complete = True
                return
            if stored["complete"]:
                replacement.discard_stage(root)
                clear_journals(root)
                journal_intact_samples(root, bool(manifest["options"].get("masks")))
        for path, data in {MANIFEST: encode_manifest(manifest), **files}.items():
            if file_digest(root / path) != digest(data):
                replace_file(root, path, data)

    def _check_can_go_on(self, stored: Manifest) -> None:
        root, manifest = self.root, self.metadata.manifest
        joins_in = self.is_shard and (not stored["complete"] or stored["count"] == manifest["count"])
        if not (self.resume or joins_in):
            state, verb = ("a", "extend or mend") if stored["complete"] else ("an unfinished", "finish")
            message = f"'{root}' is not empty: it holds {state} dataset"
            raise PolgenError(message, hint=f"{verb} it with --resume, or replace it with --overwrite")
        reasons = differences(stored, manifest)
        if manifest["count"] < stored["count"] or (manifest["count"] > stored["count"] and not self.resume):
            reasons.append(
                f"it is to have {counted(stored['count'], 'sample')}, and -n is {manifest['count']:,}"
            )
        if reasons:
            message = f"cannot go on with '{root}': {reasons[0]}"
            hint = "its dataset.json has the options, and source/ the grammar; to start anew, use --overwrite"
            raise PolgenError(Diagnostic("error", message, hint=hint, notes=tuple(reasons[1:])))


class Overwriter(Writer):
    """Writes beside the old dataset, which is untouched until the new one is complete."""

    def __init__(self, root: Path, metadata: DatasetMetadata) -> None:
        super().__init__(root, metadata)
        self._staged = Writer(root / replacement.STAGE, metadata)

    def _open(self) -> None:
        self._claim()
        replacement.complete_exchange(self.root)
        read_manifest(self.root)
        replacement.discard_stage(self.root)
        try:
            self._staged.__enter__()
        except BaseException:
            replacement.discard_stage(self.root)
            raise

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        self._staged.__exit__(kind, error, traceback)
        with suppress(OSError), self._locks.gate():
            replacement.complete_exchange(self.root)  # one that Ctrl-C cut short
            replacement.discard_stage(self.root)
            self._leave()
        self._locks.close()

    def tasks(self) -> Iterator[Task]:
        return self._staged.tasks()

    def finish(self) -> tuple[Manifest, Tally] | None:
        result = self._staged.finish()
        replacement.begin_exchange(self.root)
        clear_journals(self.root)
        replacement.complete_exchange(self.root)
        return result


def _refuse_foreign_folder(root: Path) -> None:
    if os.path.lexists(root) and not root.is_dir():
        raise PolgenError(f"'{root}' is a file, and a dataset needs a folder")
    # dataset.json is the first thing that a run writes, so this holds for shards that start together too.
    if root.is_dir() and set(os.listdir(root)) - {WORK} and not (root / MANIFEST).exists():
        message = f"'{root}' is not empty, and holds no dataset"
        raise PolgenError(message, hint="polgen removes no file that it did not write: choose another folder")
