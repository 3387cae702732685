"""A run's folder. It holds the pictures too, so that reading it needs no grammar."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NotRequired, TypedDict

from polgen.append_log import LogLine, read_lines
from polgen.errors import PolgenError, Source, file_errors

FORMAT = 1
RECORD, REPLIES, FAILURES, PICTURES = "eval.json", "replies.jsonl", "failures.json", "pictures"
EXTRAS = "extra.jsonl"  # people's answers that count in no score

# How a reply ended. Only one that is "finished" is read.
Status = Literal["finished", "cut_off", "refused", "empty"]


class RunSettings(TypedDict):
    """All that decides what is asked, and how the model replies."""

    model: str
    served: bool
    tasks: list[str]  # as in ids, so a grammar that is not bundled has the digest of its files
    level: list[int]
    lang: list[str]
    n: int
    style: str
    seed: int
    family: list[str]
    set: dict[str, str]
    blind: bool
    twins: bool
    max_tokens: int | None
    option: dict[str, Any]
    processor_option: dict[str, Any]


class _PeoplesRecord(TypedDict, total=False):
    people: bool  # whether they answered in a model's place


class RunRecord(_PeoplesRecord):
    format: int
    polgen: str
    url: str | None
    settings: RunSettings
    problems: int  # not counting twins
    groups: dict[str, str | None]  # by task, in the order asked


class ReplyLine(TypedDict):
    """It is also a question line, as `check_answer` takes one."""

    id: str
    task: str
    level: int | None
    lang: str
    family: str
    picture: str  # a digest of its pixels, which names its file
    twin: str | None  # the id of its twin, if that is asked
    is_twin: bool
    prompt: str
    question: str
    options: list[str]
    choices: list[str]
    synonyms: list[list[str]]
    sentence: str
    reply: str
    reasoning: str | None
    status: Status
    read: str | None
    answer: str
    correct: bool
    prompt_tokens: int | None
    completion_tokens: int | None
    temperature: float | None
    served_model: str | None
    seconds: float
    person: NotRequired[str]  # in a run of people


_CHECKED: dict[str, Any] = {
    **dict.fromkeys(["id", "task", "lang", "family", "picture", "prompt", "reply", "status", "answer"], str),
    **dict.fromkeys(["twin", "read", "reasoning"], str | None),
    **dict.fromkeys(["level", "prompt_tokens", "completion_tokens"], int | None),
    **dict.fromkeys(["is_twin", "correct"], bool),
    "options": list,
    "temperature": int | float | None,
    "seconds": int | float,
}


@dataclass(frozen=True)
class Run:
    folder: Path
    record: RunRecord
    replies: dict[str, ReplyLine]  # by id, twins too
    failures: dict[str, str]  # by id, why its last request got no reply

    @cached_property
    def originals(self) -> list[ReplyLine]:
        """The replies to all but twins, in an order that does not depend on which came first."""
        tasks = {task: place for place, task in enumerate(self.record["groups"])}
        lines = (line for line in self.replies.values() if not line["is_twin"])
        return sorted(
            lines, key=lambda line: (tasks[line["task"]], line["level"], len(line["id"]), line["id"])
        )

    def png(self, line: ReplyLine) -> bytes:
        path = picture_path(self.folder, line["picture"])
        with file_errors("read", path):
            return path.read_bytes()


def picture_path(folder: Path, digest: str) -> Path:
    return folder / PICTURES / f"{digest}.png"


def is_own_file(folder: Path, path: Path) -> bool:
    """Of those that cannot be made again."""
    return any(
        path.resolve().is_relative_to(folder.resolve() / name)
        for name in (RECORD, REPLIES, FAILURES, PICTURES, EXTRAS)
    )


def read_run(folder: Path) -> Run:
    """It may be unfinished, or still going."""
    if not (folder / RECORD).is_file():
        raise PolgenError(
            f"'{folder}' is not a run of 'polgen eval'", hint=f"a run is a folder that has {RECORD}"
        )
    record = read_record(folder)
    replies = reply_lines(read_lines(folder / REPLIES, "eval")[0], record)
    failures = _read_object(folder / FAILURES) if (folder / FAILURES).exists() else {}
    return Run(folder, record, replies, {id: why for id, why in failures.items() if id not in replies})


def read_record(folder: Path) -> RunRecord:
    path = folder / RECORD
    record = _read_object(path)
    if isinstance(record.get("format"), int) and record["format"] > FORMAT:
        raise PolgenError(f"'{folder}' is from a later polgen", hint="upgrade polgen")
    if RunRecord.__required_keys__ - set(record) or RunSettings.__required_keys__ - set(record["settings"]):
        raise PolgenError(f"'{path}' is damaged, or was not written by 'polgen eval'")
    return record  # type: ignore[return-value]


def reply_lines(lines: list[LogLine], record: RunRecord) -> dict[str, ReplyLine]:
    replies: dict[str, Any] = {}
    for line in lines:
        fields = line.fields
        if not (line.has(_CHECKED) and fields["picture"].isalnum() and fields["task"] in record["groups"]):
            raise line.fault(
                "this line is not a reply of this run", "remove it, and its problem is asked again"
            )
        if replies.setdefault(fields["id"], fields) is not fields:
            raise line.fault(f"this is a second reply to {fields['id']}", "remove one of them")
    return replies


def _read_object(path: Path) -> dict[str, Any]:
    try:
        found = json.loads(Source.read(path).text)
    except ValueError:
        found = None
    if not isinstance(found, dict):
        raise PolgenError(f"'{path}' is damaged, or was not written by 'polgen eval'")
    return found


def first_difference(
    one: RunSettings, other: RunSettings, names: tuple[str, ...] = ()
) -> tuple[str, str] | None:
    """Of these settings, or of all: how each of the two would be given on the command line."""
    before, now = dict(one), dict(other)
    for name in names or RunSettings.__annotations__:
        if _unordered(before[name]) != _unordered(now[name]):
            return _as_flag(name, before[name]), _as_flag(name, now[name])
    return None


def _unordered(value: object) -> object:
    return sorted(value) if isinstance(value, list) else value


def _as_flag(name: str, value: object) -> str:
    flag = {"n": "-n", "served": "--url", "tasks": "the tasks"}.get(name, f"--{name.replace('_', '-')}")
    if value is True:
        return flag
    if isinstance(value, dict):
        value = [f"{key}={json.dumps(item)}" for key, item in value.items()]
    if value is None or value is False or value == []:
        return f"no {flag}"
    return f"{flag} {','.join(map(str, value)) if isinstance(value, list) else value}"
