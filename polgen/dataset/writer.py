"""Writes a dataset's folder: claimed, filled by one run or several, and finished by the last."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import NamedTuple

from polgen.dataset.card import Tally
from polgen.dataset.checksums import checksum_line, digest, file_digest, read_checksums
from polgen.dataset.index import journal_intact_samples, journalled, restore_manifest, write_index
from polgen.dataset.journal import Task, clear_journals, tasks_for
from polgen.dataset.layout import (
    CARD,
    CHECKSUMS,
    LABELS,
    MANIFEST,
    QUESTIONS,
    SAMPLE_FOLDERS,
    SOURCE,
    format_id,
    sample_number,
)
from polgen.dataset.manifest import Manifest, differences, encode_manifest, read_manifest
from polgen.errors import Diagnostic, FileError, PolgenError, Warn, counted, file_errors
from polgen.files import Notice, Stage, is_half_replaced, plan_replacement, recover, remove_empty, replacing
from polgen.locks import EVERY_SAMPLE, WORK, Locks, exclusive

_SOURCE_SUMS = f"{WORK}/source.sha256"  # of what an unfinished run wrote in source/, to tell it from an edit
_LAST = (CHECKSUMS, MANIFEST)


class DatasetMetadata(NamedTuple):
    """All of a dataset but its samples."""

    manifest: Manifest  # not yet complete, and with no classes
    files: Mapping[str, bytes]  # those in source/, by their paths in the dataset
    command: str  # that makes it again


class DatasetWriter:
    """Within `claimed`, carry out its tasks and call `finish`. `shard` has one shard's samples."""

    def __init__(
        self, root: Path, metadata: DatasetMetadata, warn: Warn, resume: bool, shard: range | None
    ) -> None:
        self.out = root  # as the user named it
        self.root = root  # where the samples are written
        self.metadata = metadata
        self.warn = warn
        self.resume = resume
        self.is_shard = shard is not None
        self.numbers = range(metadata.manifest["count"]) if shard is None else shard
        self.was_complete = False  # a shard came late, and has nothing to do
        self._claimed = EVERY_SAMPLE if shard is None else shard
        self._locks = Locks(root)

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Whatever stops the block says how to go on."""
        has_begun = False
        try:
            with file_errors("write", otherwise=self.out), self._claim():
                has_begun = True
                yield
        except PolgenError as error:
            if has_begun or (isinstance(error, FileError) and os.path.exists(self.out / MANIFEST)):
                raise error.noting(*self._next_steps(error.diagnostics[0].span is not None)) from None
            raise
        except KeyboardInterrupt:
            raise KeyboardInterrupt("; ".join(self._next_steps(False))) from None

    def _next_steps(self, is_fault_in_grammar: bool) -> Iterator[str]:
        anew = "; if you change the grammar or the options, with --overwrite" * is_fault_in_grammar
        yield f"'{self.root}' is unfinished: to go on, run the same command with --resume{anew}"
        if 0 < (count := _finished_count(self.root)) < self.metadata.manifest["count"]:
            yield f"to have it as it was, give --resume with -n {count}"

    @contextmanager
    def _claim(self) -> Iterator[None]:
        if self.resume and (self.root / CHECKSUMS).is_file():
            restore_manifest(self.root, self.metadata.manifest)
        _refuse_foreign_folder(self.root)
        with closing(self._locks):
            with self._locks.guard():
                try:
                    self._open()
                except BaseException:
                    self._locks.release(self._claimed)
                    self._locks.remove_if_idle()
                    raise
            yield

    def tasks(self) -> Iterator[Task]:
        return tasks_for(Path(os.path.abspath(self.root)), range(0) if self.was_complete else self.numbers)

    def finish(self) -> tuple[Manifest, Tally] | None:
        """None where other shards have yet to end."""
        manifest, files, command = self.metadata
        with self._locks.guard():
            self._locks.release(self._claimed)
            if self.is_shard:
                stored = read_manifest(self.root)
                if stored["complete"] or stored["count"] != manifest["count"] or not self._locks.is_alone():
                    self._locks.remove_if_idle()
                    return None
                if not all(journalled(self.root, manifest["count"])):
                    return None
            result = write_index(self.root, manifest, files, command, self._put)
            _clear_work(self.root)
            self._locks.remove_if_idle()
            return result

    def _open(self) -> None:
        root, (manifest, files, _) = self.root, self.metadata
        is_alone = self._locks.is_alone()
        if not self._locks.claim(self._claimed):
            which = f"samples {format_id(self.numbers.start)} to {format_id(self.numbers.stop - 1)} of "
            message = f"another run is writing {which * self.is_shard}'{root}'"
            raise PolgenError(message, hint="wait for it to end, or stop it and go on with --resume")
        if (root / MANIFEST).exists():
            if self.resume and is_alone:
                _convert_release_1_plan(root)
                recover(root)
            stored = read_manifest(root)
            self._check_can_go_on(stored, is_alone)
            if stored["complete"] and not self.resume:
                self.was_complete = True
                return
            if stored["complete"]:
                clear_journals(root)
                journal_intact_samples(root, bool(manifest["options"].get("masks")))
            elif manifest["count"] < stored["count"]:
                self._remove_samples(range(manifest["count"], stored["count"]))
        self._put(MANIFEST, encode_manifest(manifest))
        with file_errors("write", root / _SOURCE_SUMS), (root / _SOURCE_SUMS).open("ab") as sums:
            sums.writelines(checksum_line(path, digest(data)) for path, data in files.items())
        for path, data in files.items():
            self._put(path, data)

    def _put(self, path: str, data: bytes) -> None:
        if file_digest(self.root / path) != digest(data):
            if path != MANIFEST and (warning := _keep_if_edited(self.root, path, self.root)):
                self.warn(warning)
            with replacing(self.root / path, self.root / WORK / "draft") as file:
                file.write(data)

    def _check_can_go_on(self, stored: Manifest, is_alone: bool) -> None:
        root, manifest = self.root, self.metadata.manifest
        wanted, planned = manifest["count"], stored["count"]
        if not (self.resume or (self.is_shard and (not stored["complete"] or planned == wanted))):
            state, verb = ("a", "extend or mend") if stored["complete"] else ("an unfinished", "finish")
            message = f"'{root}' is not empty: it holds {state} dataset"
            raise PolgenError(message, hint=f"{verb} it with --resume, or replace it with --overwrite")
        reasons = differences(stored, manifest)
        if wanted < planned and wanted < (least := planned if stored["complete"] else _finished_count(root)):
            reasons.append(f"it was complete with {counted(least, 'sample')}, and -n is {wanted:,}")
        elif wanted != planned and not (self.resume and (is_alone or wanted > planned)):
            reasons.append(f"it is to have {counted(planned, 'sample')}, and -n is {wanted:,}")
        if reasons:
            message = f"cannot go on with '{root}': {reasons[0]}"
            hint = "its dataset.json has the options, and source/ the grammar; to start anew, use --overwrite"
            raise PolgenError(Diagnostic("error", message, hint=hint, notes=tuple(reasons[1:])))

    def _remove_samples(self, numbers: range) -> None:
        clear_journals(self.root, numbers.start)
        removed = 0
        for path in _sample_files(self.root, numbers):
            (self.root / path).unlink()
            removed += path.startswith("images/")
        remove_empty(
            one for top in SAMPLE_FOLDERS for at in ("*/", "*/*/") for one in (self.root / top).glob(at)
        )
        if removed:
            message = f"removed {counted(removed, 'sample')} that the unfinished run had made beyond this -n"
            self.warn(Diagnostic("fewer-samples", message, severity="warning"))


class DatasetReplacer(DatasetWriter):
    """Writes beside the old dataset, which is untouched until the new one is complete."""

    def __init__(self, root: Path, metadata: DatasetMetadata, warn: Warn) -> None:
        self._stage = Stage(root)
        super().__init__(self._stage.path, metadata, warn, resume=False, shard=None)
        self.out = root

    def _next_steps(self, is_fault_in_grammar: bool) -> Iterator[str]:
        if is_half_replaced(self.out):
            yield f"'{self.out}' is unfinished: to go on, give --resume in place of --overwrite"
        else:
            again = "" if is_fault_in_grammar else "; run the same command again"
            yield f"the old dataset in '{self.out}' is kept{again}"

    @contextmanager
    def _claim(self) -> Iterator[None]:
        with exclusive(self.out):
            _convert_release_1_plan(self.out)
            with self._stage:
                read_manifest(self.out)
                with super()._claim():
                    yield

    def finish(self) -> tuple[Manifest, Tally] | None:
        result, root = super().finish(), self.out
        old = {CARD, *_own_files(root)}
        same = {
            path
            for path, sha256 in _listed(self.root)
            if path not in old and file_digest(root / path) == sha256
        }
        editable = sorted(path for path in old if path == CARD or path.startswith(f"{SOURCE}/"))
        changed = (path for path in editable if file_digest(root / path) != file_digest(self.root / path))
        warnings = [warning for path in changed if (warning := _keep_if_edited(root, path, self.root))]
        old |= same | {f"{WORK}/{name}" for name in _work_files(root)}
        self._stage.commit(old, _LAST, notice=_unfinished(self.metadata.manifest), through_links=True)
        for warning in warnings:
            self.warn(warning)
        return result


def _keep_if_edited(root: Path, path: str, into: Path) -> Diagnostic | None:
    """Copies a file that is about to be replaced, unless it is just as polgen wrote it."""
    sha256 = file_digest(root / path)
    return None if sha256 is None or (path, sha256) in _recorded(root) else keep_copy(root, path, into)


def keep_copy(root: Path, path: str, into: Path) -> Diagnostic:
    """Copies an edited file to a name that is free, and gives the warning that says so."""
    sha256 = file_digest(root / path)
    for number in count(1):
        copy = f"{path}.edited" + f"-{number}" * (number > 1)
        if not os.path.lexists(root / copy):
            with replacing(into / copy, root / WORK / "draft") as file:
                file.write((root / path).read_bytes())
        elif file_digest(root / copy) != sha256:
            continue
        break
    message = f"'{root / path}' was not as polgen wrote it, and is kept as '{root / copy}'"
    return Diagnostic("edited-file", message, severity="warning")


def _listed(root: Path, sums: str = CHECKSUMS) -> Iterator[tuple[str, str]]:
    return filter(None, read_checksums(root / sums))


def _recorded(root: Path) -> Iterator[tuple[str, str]]:
    """Each file that polgen is known to have written, with its sum."""
    yield from ((f"{SOURCE}/{name}", sha256) for name, sha256 in read_manifest(root)["sources"].items())
    yield from _listed(root, _SOURCE_SUMS)
    yield from _listed(root)


def _own_files(root: Path) -> Iterator[str]:
    manifest = read_manifest(root)
    yield from (*_LAST, *(path for path, _ in _recorded(root)))
    if (root / QUESTIONS / CHECKSUMS).is_file():
        yield f"{QUESTIONS}/{CHECKSUMS}"
        yield from (f"{QUESTIONS}/{path}" for path, _ in _listed(root / QUESTIONS))
    if manifest["complete"]:
        yield LABELS
    if not manifest["complete"] or not (root / CHECKSUMS).exists():  # its samples are listed nowhere
        yield from _sample_files(root, range(manifest["count"]))


def _sample_files(root: Path, numbers: range) -> Iterator[str]:
    for folder in SAMPLE_FOLDERS:
        for file in (root / folder).glob("*/*/*"):
            path = file.relative_to(root).as_posix()
            if (number := sample_number(path)) is not None and number in numbers:
                yield path


def _finished_count(root: Path) -> int:
    """The samples that it had when it was last complete, or 0. A run that extends it leaves the sums as they are."""
    return sum(path.startswith("trees/") for path, _ in _listed(root))


def _work_files(root: Path) -> Iterator[str]:
    """The journal and the drafts of an unfinished dataset."""
    with os.scandir(root / WORK) as files:
        yield from (file.name for file in files if file.name.endswith((".journal", ".sha256", ".csv")))


def _clear_work(root: Path) -> None:
    for name in _work_files(root):
        (root / WORK / name).unlink()


def _unfinished(manifest: Manifest) -> Notice:
    return MANIFEST, encode_manifest({**manifest, "complete": False}).decode()


def _convert_release_1_plan(root: Path) -> None:
    """Release 1, killed at the end of --overwrite, left a plain list of the files to remove."""
    retired, stage = root / WORK / "retired", Stage(root).path
    if retired.exists():
        if (stage / MANIFEST).exists():
            _clear_work(root)
            paths = retired.read_bytes().decode().split("\n")[:-1]
            plan_replacement(root, paths, _LAST, _unfinished(read_manifest(stage)))
        retired.unlink()


def _refuse_foreign_folder(root: Path) -> None:
    if os.path.lexists(root) and not root.is_dir():
        raise PolgenError(f"'{root}' is a file, and a dataset needs a folder")
    # dataset.json is the first thing that a run writes, so this holds for shards that start together too.
    if root.is_dir() and set(os.listdir(root)) - {WORK} and not (root / MANIFEST).exists():
        message = f"'{root}' is not empty, and holds no dataset"
        raise PolgenError(message, hint="polgen removes no file that it did not write: choose another folder")
