"""A problem's id, such as `clock/level3/test/seed0/7/en/short`. It holds all that the problem depends on."""

from __future__ import annotations

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from polgen.errors import PolgenError
from polgen.problem_sets.tasks import Settings, Task, bundled_task

_ID = re.compile(
    r"(?P<task>[^/]+?)(?P<digest>@[0-9a-f]{8})?(/level(?P<level>[1-5]))?/(?P<split>\w+)/seed(?P<seed>-?\d{1,100})"
    r"/(?P<index>\d{1,100})/(?P<lang>[\w-]+)/(?P<style>\w+)(?P<twin>/twin)?(\?(?P<query>.+))?",
    re.ASCII,
)


class Series(NamedTuple):
    """The endless problems of one task at one level."""

    task: Task
    level: int | None
    split: str
    seed: int
    families: tuple[str, ...]  # sorted; empty for all
    settings: Settings  # sorted
    lang: str
    style: str


def problem_id(series: Series, index: int, is_twin: bool) -> str:
    task = series.task
    steps = [
        f"{task.name}@{task.digest}" if task.digest else task.name,
        *([f"level{series.level}"] if series.level else []),
        f"{series.split}/seed{series.seed}/{index}/{series.lang}/{series.style}",
        *["twin"] * is_twin,
    ]
    pairs = [("family", family) for family in series.families]
    query = urlencode(pairs + [(f"set.{name}", value) for name, value in series.settings])
    return "/".join(steps) + (query and f"?{query}")


def parse_id(text: str) -> tuple[Series, int, bool]:
    """The arguments of `problem_id`."""
    found = _ID.fullmatch(text)
    if found and found["digest"]:
        hint = "give the grammar's path to polgen.problems, with the level, split and seed that the id has"
        raise PolgenError(f"'{text}' is a problem of '{found['task']}', which is not bundled", hint=hint)
    if found:
        pairs = parse_qsl(found["query"] or "")
        series = Series(
            bundled_task(found["task"]),
            int(found["level"]) if found["level"] else None,
            found["split"],
            int(found["seed"]),
            tuple(sorted({value for key, value in pairs if key == "family"})),
            tuple(sorted({key[4:]: value for key, value in pairs if key.startswith("set.")}.items())),
            found["lang"],
            found["style"],
        )
        parsed = series, int(found["index"]), bool(found["twin"])
        if problem_id(*parsed) == text:
            return parsed
    raise PolgenError(
        f"'{text}' is not a problem's id", hint="one looks like 'policeman/test/seed0/7/en/short'"
    )
