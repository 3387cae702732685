"""All of `polgen eval`: asks what has no reply yet, keeps each reply as it comes, and writes the report."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from polgen.append_log import AppendLog
from polgen.errors import Diagnostic, PolgenError, Warn, clean_text, counted, file_errors
from polgen.evaluation import runs
from polgen.evaluation.model import Completion, Failure, Model, Request
from polgen.evaluation.page import run_page
from polgen.evaluation.report import run_report
from polgen.evaluation.runs import ReplyLine, Run, RunRecord, RunSettings, Status
from polgen.evaluation.selection import Selection
from polgen.files import remove_empty, write_file
from polgen.problem_sets.ids import Series, problem_id
from polgen.problem_sets.problem import Problem, make_problem
from polgen.progress import Progress
from polgen.scoring.answers import mark_reply
from polgen.version import VERSION

_MOST_FAILURES_IN_A_ROW = 30
_NEW_FOLDER = "give another --out"

LoadModel = Callable[[bool], Model]  # told whether the run has a reply already


def evaluate(
    selection: Selection,
    settings: RunSettings,
    url: str | None,
    load_model: LoadModel,
    out: Path,
    warn: Warn,
    progress: Progress,
) -> tuple[Run, dict[str, Any]]:
    """Gives the run and its report. The model is loaded only if there is something to ask."""
    with open_run(new_record(selection, settings, url), out, warn) as (run, log):
        asker = Asker(run, log)
        try:
            if waiting := asker.waiting(selection):
                model = load_model(bool(log.lines))
                with progress("asking", len(waiting), "problems") as advance:
                    asker.ask(model, waiting, advance)
        except (PolgenError, KeyboardInterrupt) as error:
            if not asker.run.replies:
                _remove_unused(out, log)
                raise
            kept = (
                f"'{out}' has {counted(len(asker.run.replies), 'reply', 'replies')}; the same command goes on"
            )
            raise (
                error.noting(kept) if isinstance(error, PolgenError) else KeyboardInterrupt(kept)
            ) from None
        if asker.run.failures:
            _write_json(out / runs.FAILURES, asker.run.failures)
        else:
            (out / runs.FAILURES).unlink(missing_ok=True)
        report = run_report(asker.run)
        _write_json(out / "report.json", report)
        write_file(out / "report.html", run_page(asker.run, report))
    return asker.run, report


def new_record(selection: Selection, settings: RunSettings, url: str | None) -> RunRecord:
    return RunRecord(
        format=runs.FORMAT,
        polgen=VERSION,
        url=url,
        settings=settings,
        problems=len(selection),
        groups=selection.groups,
    )


@contextmanager
def open_run(record: RunRecord, out: Path, warn: Warn) -> Iterator[tuple[Run, AppendLog]]:
    """Begins it, or goes on with the one in `out` if that has the same settings."""
    _check_folder(out)
    with file_errors("write", otherwise=out), closing(AppendLog(out / runs.REPLIES, "eval")) as log:
        if log.lines:
            record = _resumed_record(out, record, warn)
        else:
            _write_json(out / runs.RECORD, record)
        yield Run(out, record, runs.reply_lines(log.lines, record), {}), log


class _Asked(NamedTuple):
    """What is kept of a problem until its reply comes."""

    fields: dict[str, Any]  # of its line
    png: bytes
    is_last: bool  # of the requests for a problem and its twin


class Asker:
    def __init__(self, run: Run, log: AppendLog) -> None:
        self.run, self._log = run, log
        self._settings = run.record["settings"]
        self._asked: dict[str, _Asked] = {}
        self._failures_in_a_row = 0

    def waiting(self, selection: Selection) -> list[tuple[Series, int]]:
        """Refuses to go on with other problems than were begun. Within one release, a sample of them tells."""
        waiting, replies = [], self.run.replies
        for series, index in selection:
            line = replies.get(problem_id(series, index, False))
            if line and (index == 0 or self.run.record["polgen"] != VERSION):
                self._check_same(line, make_problem(series, index))
            if line is None or (line["twin"] and line["twin"] not in replies):
                waiting.append((series, index))
        return waiting

    def ask(
        self, model: Model, waiting: Sequence[tuple[Series, int]], advance: Callable[[int], None]
    ) -> None:
        def deliver(request: Request, result: Completion | Failure) -> None:
            asked = self._asked.pop(request.id)
            if isinstance(result, Completion):
                self.keep(asked.fields, asked.png, result)
            else:
                self._note_failure(request, result)
            advance(asked.is_last)

        model.answer(self._requests(waiting), deliver)

    def _requests(self, waiting: Sequence[tuple[Series, int]]) -> Iterator[Request]:
        for series, index in waiting:
            original = make_problem(series, index)
            twin = original.twin if self._settings["twins"] else None
            unasked = [one for one in (original, twin) if one and one.id not in self.run.replies]
            for problem in unasked:
                fields = problem_fields(problem, twin)
                self._asked[problem.id] = asked = _Asked(fields, problem.sample.png, problem is unasked[-1])
                yield Request(problem.id, problem.prompt, None if self._settings["blind"] else asked.png)

    def keep(self, fields: dict[str, Any], png: bytes, completion: Completion) -> None:
        status = _status(completion)
        read, correct = mark_reply(completion.text, fields) if status == "finished" else (None, False)
        line: Any = fields | {
            "reply": completion.text,
            "reasoning": completion.reasoning,
            "status": status,
            "read": read,
            "correct": correct,
            "prompt_tokens": completion.prompt_tokens,
            "completion_tokens": completion.completion_tokens,
            "temperature": completion.temperature,
            "served_model": completion.model,
            "seconds": round(completion.seconds, 3),
        }
        write_file(runs.picture_path(self.run.folder, line["picture"]), png)
        self._log.append(line)
        self.run.replies[line["id"]] = line
        self._failures_in_a_row = 0

    def _note_failure(self, request: Request, failure: Failure) -> None:
        self.run.failures[request.id] = failure.message
        self._failures_in_a_row += not failure.is_particular
        if self._failures_in_a_row >= _MOST_FAILURES_IN_A_ROW:
            message = f"stopped after {self._failures_in_a_row} failed requests in a row"
            raise PolgenError(Diagnostic("server", message, notes=(f"the last: {failure.message}",)))

    def _check_same(self, line: ReplyLine, problem: Problem) -> None:
        if key := first_change(line, problem):
            message = f"the {key} of {problem.id} is not what it was when '{self.run.folder}' was begun"
            raise PolgenError(
                message, hint=f"go on with polgen {self.run.record['polgen']}, or {_NEW_FOLDER}"
            )


def first_change(line: ReplyLine, problem: Problem) -> str | None:
    """What differs between a problem and the line that was written for it."""
    before, now = dict(line), problem_fields(problem, None)
    keys = ("picture", "prompt", "answer")
    return next((key for key in keys if clean_text(str(before[key])) != clean_text(now[key])), None)


def problem_fields(problem: Problem, twin: Problem | None) -> dict[str, Any]:
    question, image = problem.question, problem.image
    return {
        "id": problem.id,
        "task": problem.task,
        "level": problem.level,
        "picture": hashlib.sha256(repr(image.size).encode() + image.tobytes()).hexdigest()[:24],
        "twin": twin.id if twin and twin is not problem else None,
        "is_twin": twin is problem,
        "prompt": problem.prompt,
        "choices": question.get("choices", []),
        **{
            key: question[key]
            for key in ("lang", "family", "question", "options", "synonyms", "sentence", "answer")
        },
    }


def _status(completion: Completion) -> Status:
    if completion.is_refused:
        return "refused"
    if completion.is_cut_off:
        return "cut_off"
    return "finished" if completion.text.strip() else "empty"


def _check_folder(out: Path) -> None:
    if os.path.lexists(out) and not out.is_dir():
        raise PolgenError(f"'{out}' is not a folder")
    if (out / runs.RECORD).exists():
        runs.read_record(out)
    elif out.exists() and any(path.name != runs.REPLIES or path.stat().st_size for path in out.iterdir()):
        raise PolgenError(f"'{out}' is not empty, and is not a run of 'polgen eval'", hint=_NEW_FOLDER)


def _resumed_record(out: Path, wanted: RunRecord, warn: Warn) -> RunRecord:
    record = runs.read_record(out)
    if record.get("people") != wanted.get("people"):
        whose = "people's answers" if record.get("people") else "a model's replies"
        raise PolgenError(f"'{out}' holds {whose}", hint=_NEW_FOLDER)
    if clash := runs.first_difference(record["settings"], wanted["settings"]):
        message = f"'{out}' is a run with {clash[0]}, and this has {clash[1]}"
        raise PolgenError(message, hint=f"repeat its settings, which are in {runs.RECORD}, or {_NEW_FOLDER}")
    if record["url"] != wanted["url"]:
        # A server that is started again is often at another address.
        message = f"'{out}' was begun at {record['url']}: taking {wanted['url']} to serve the same model"
        warn(Diagnostic("other-url", message).as_warning())
    return record


def _remove_unused(out: Path, log: AppendLog) -> None:
    log.close()
    for name in (runs.FAILURES, "report.json", "report.html", runs.REPLIES, runs.RECORD):
        with suppress(OSError):
            (out / name).unlink()
    remove_empty([out])


def _write_json(path: Path, data: object) -> None:
    write_file(
        path, (json.dumps(data, indent=2, ensure_ascii=False) + "\n").encode(errors="backslashreplace")
    )
