"""The folder of an export that several runs may fill, a shard at a time.

Until the last run moves them into place, the shards wait in the work folder, with a plan of the export and a
journal. A worker writes a draft. Only its run, which holds the lock, gives that a shard's name and enters it.
"""

from __future__ import annotations

import json
import os
import shutil
import uuid
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from polgen.dataset.checksums import file_digest
from polgen.dataset.layout import CARD
from polgen.dataset.writer import keep_copy
from polgen.errors import Diagnostic, PolgenError, Warn, counted, file_errors
from polgen.export.exporting import LAST, SHARD_WORK, check_place, earlier_files, seal
from polgen.export.formats import ExportOptions
from polgen.export.job import Job, numbered
from polgen.export.origin import ORIGIN, Origin
from polgen.export.shards import Shard, ShardWriter, WrittenShard, plan_shards
from polgen.files import Stage, is_half_replaced, recover, replacing
from polgen.generation.job import RunOptions
from polgen.locks import EVERY_SAMPLE, WORK, Locks


class ShardTask(NamedTuple):
    root: Path  # absolute
    out: Path  # as the user named it
    shard: Shard
    earlier: list[WrittenShard]  # what earlier runs made of it


class ShardResult(NamedTuple):
    shard: Shard
    written: WrittenShard
    draft: str | None  # None where an earlier one is whole


def run_task(writer: ShardWriter, task: ShardTask) -> ShardResult:
    root, out, shard, earlier = task
    if whole := _matching(shard_path(root, shard), earlier):
        return ShardResult(shard, whole, None)
    draft = draft_path(root, shard)
    return ShardResult(shard, writer.write(shard, draft, out / shard.name), draft.name)


def _matching(path: Path, candidates: list[WrittenShard]) -> WrittenShard | None:
    sha256 = file_digest(path) if candidates else None
    return next((written for written in candidates if written.sha256 == sha256), None)


def _stamp(path: Path) -> list[int]:
    """It changes when the file does, and takes no reading."""
    status = path.stat()
    return [status.st_size, status.st_mtime_ns]


def shard_path(root: Path, shard: Shard) -> Path:
    """Among those that wait, or else in a finished export that is being mended or extended."""
    staged = Stage(root).path / shard.name
    return staged if staged.exists() else root / shard.name


def draft_path(root: Path, shard: Shard) -> Path:
    return root / SHARD_WORK / f"{shard.name}.{uuid.uuid4().hex[:12]}.draft"


class ShardFolder:
    """Within `claimed`, carry out its tasks and `enter` each result. Then, within `finishing`, `commit`."""

    def __init__(
        self, root: Path, origin: Origin, options: ExportOptions, suffix: str, run_options: RunOptions
    ) -> None:
        self.root = root
        self.origin = origin
        self.stage = Stage(root)
        self.shards = plan_shards(origin.dataset["splits"], options, suffix)
        part = run_options.own_part(len(self.shards))
        self.own = self.shards[part.start : part.stop]
        self.was_complete = False  # a part of a job array came late, and has nothing to do
        self._options, self._suffix, self._run_options = options, suffix, run_options
        self._claimed = part if run_options.shard else EVERY_SAMPLE
        self._locks = Locks(root)
        self._work = root / SHARD_WORK
        self._plan = self._work / ORIGIN
        self._journal = self._work / f"{uuid.uuid4().hex[:12]}.journal"
        self._earlier: dict[str, list[WrittenShard]] = {}

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Whatever stops the block says how to go on."""
        if os.path.lexists(self.root) and not self.root.is_dir():
            raise PolgenError(f"'{self.root}' is not a folder")
        check_place(self.root)
        with closing(self._locks):
            with file_errors("write", otherwise=self.root), self._locks.guard():
                try:
                    self._open()
                except BaseException:
                    self._locks.release(self._claimed)
                    self._locks.remove_if_idle()
                    raise
            how = " in place of --overwrite" * self._run_options.overwrite
            step = f"'{self.root}' is unfinished: to go on, run the same command with --resume{how}"
            try:
                with file_errors("write", otherwise=self.root):
                    yield
            except PolgenError as error:
                anew = "; if you change the grammar or the options, with --overwrite"
                raise error.noting(step + anew * (error.diagnostics[0].span is not None)) from None
            except KeyboardInterrupt:
                raise KeyboardInterrupt(step) from None

    def tasks(self) -> Iterator[ShardTask]:
        root = Path(os.path.abspath(self.root))
        return (ShardTask(root, self.root, shard, self._earlier[shard.name]) for shard in self.own)

    def enter(self, result: ShardResult) -> None:
        if result.draft:
            os.replace(self._work / result.draft, self.stage.path / result.shard.name)
        stamp = _stamp(shard_path(self.root, result.shard))
        with self._journal.open("a") as journal:
            journal.write(json.dumps([result.shard.name, stamp, *result.written]) + "\n")

    @contextmanager
    def finishing(self) -> Iterator[dict[str, WrittenShard] | None]:
        """Gives every shard by name, or None where other runs have yet to end."""
        with self._locks.guard():
            self._locks.release(self._claimed)
            yield self._all_written() if self._locks.is_alone() and self._plan.exists() else None
            self._locks.remove_if_idle()

    def commit(self, job: Job, warn: Warn) -> None:
        earlier = earlier_files(self.root)
        if CARD in earlier and file_digest(self.root / CARD) not in (None, earlier[CARD]):
            warn(keep_copy(self.root, CARD, self.root))
        kept = {shard.name for shard in self.shards if not (self.stage.path / shard.name).exists()}
        self.stage.commit(seal(job) - kept, LAST)
        self._clear()

    def _open(self) -> None:
        root, run_options = self.root, self._run_options
        if not self._locks.claim(self._claimed):
            which = "some of these shards in " * bool(run_options.shard)
            hint = "wait for it to end, or stop it and go on with --resume"
            raise PolgenError(f"another run is writing {which}'{root}'", hint=hint)
        if is_half_replaced(root):
            recover(root)
        planned = None if run_options.overwrite else Origin.read(self._plan)
        finished = None
        with suppress(PolgenError):
            finished = None if run_options.overwrite else Origin.read(root / ORIGIN)
        if planned:
            self._check_can_go_on(planned)
        elif finished:
            self._check_can_go_on(finished)
            if run_options.shard and finished.dataset["count"] == self.origin.dataset["count"]:
                self.was_complete, self.own = True, []
                return
        elif set(os.listdir(root)) - {WORK} and not run_options.overwrite:
            why = ", and has no export from a grammar to go on with" * run_options.resume
            hint = "choose another folder, or give --overwrite, which replaces only what polgen wrote"
            raise PolgenError(f"'{root}' is not empty{why}", hint=hint)
        self._refuse_foreign_files()
        if not planned:
            self._clear()
            with replacing(self._plan, root / WORK / "draft") as file:
                file.write(self.origin.encoded())
        self.stage.path.mkdir(exist_ok=True)
        own = {shard.name for shard in self.own}
        for draft in self._work.glob("*.draft"):
            if draft.name.rsplit(".", 2)[0] in own:
                draft.unlink()
        entries = self._entries()
        self._earlier = {name: [written for _, written in entries[name]] for name in own}
        for name, written in self._finished_shards(finished).items():
            self._earlier[name].append(written)

    def _check_can_go_on(self, stored: Origin) -> None:
        root, run_options, is_complete = self.root, self._run_options, stored.dataset["complete"]
        planned, wanted = stored.dataset["count"], self.origin.dataset["count"]
        if not (run_options.resume or (run_options.shard and (not is_complete or planned == wanted))):
            state, verb = ("an", "extend or mend") if is_complete else ("an unfinished", "finish")
            hint = f"{verb} it with --resume, or replace it with --overwrite"
            raise PolgenError(f"'{root}' is not empty: it holds {state} export", hint=hint)
        reasons = stored.differences(self.origin)
        if wanted < planned or (wanted > planned and not is_complete):
            state = "has" if is_complete else "is to have"
            reasons.append(f"it {state} {counted(planned, 'sample')}, and -n is {wanted:,}")
        if reasons:
            record = root / ORIGIN if is_complete else self._plan
            hint = f"'{record}' has its options; to start anew, use --overwrite"
            message = f"cannot go on with '{root}': {reasons[0]}"
            raise PolgenError(Diagnostic("error", message, hint=hint, notes=tuple(reasons[1:])))

    def _refuse_foreign_files(self) -> None:
        """Now, and not when all the work is done."""
        earlier = earlier_files(self.root)
        for name in (CARD, *(shard.name for shard in self.shards)):
            if name not in earlier and os.path.lexists(self.root / name):
                message = f"this would replace '{self.root / name}', which polgen did not write"
                raise PolgenError(message, hint="move it away, or choose another folder")

    def _finished_shards(self, finished: Origin | None) -> dict[str, WrittenShard]:
        """Those of the export that is already in place which this one would make just the same."""
        if not finished or finished.differences(self.origin):
            return {}
        if finished.dataset["count"] > self.origin.dataset["count"]:  # it may have classes that this has not
            return {}
        sums, classes = earlier_files(self.root), numbered(finished.dataset["classes"])
        same = set(plan_shards(finished.dataset["splits"], self._options, self._suffix)) & set(self.own)
        return {name: WrittenShard(sums[name], classes) for name, _, _ in same if name in sums}

    def _entries(self) -> defaultdict[str, list[tuple[list[int], WrittenShard]]]:
        """By shard, each with the stamp that its file had."""
        entries = defaultdict(list)
        for journal in self._work.glob("*.journal"):
            for line in journal.read_bytes().splitlines():
                with suppress(ValueError, TypeError):  # a line cut short by a crash
                    name, stamp, *written = json.loads(line)
                    entries[name].append((stamp, WrittenShard(*written)))
        return entries

    def _all_written(self) -> dict[str, WrittenShard] | None:
        """A shard is read again only if it was touched since it was entered."""
        entries, found = self._entries(), {}
        for shard in self.shards:
            path, own = shard_path(self.root, shard), entries[shard.name]
            if not (own and path.exists()):
                return None
            stamp = _stamp(path)
            untouched = {written.sha256: written for then, written in own if then == stamp}
            all_known = [written for _, written in own]
            whole = untouched.popitem()[1] if len(untouched) == 1 else _matching(path, all_known)
            if whole is None:
                hint = "go on with --resume, and without --shard, which makes it again"
                raise PolgenError(f"'{path}' was altered after it was written", hint=hint)
            found[shard.name] = whole
        return found

    def _clear(self) -> None:
        self._plan.unlink(missing_ok=True)
        shutil.rmtree(self._work, ignore_errors=True)
        recover(self.root)
