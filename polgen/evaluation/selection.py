"""The problems that a command names: the first n of each task, level and language."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from polgen import bundled
from polgen.api import arguments
from polgen.api.problems import problems
from polgen.errors import Diagnostic, PolgenError
from polgen.problem_sets.ids import Series
from polgen.problem_sets.mixture import series_of
from polgen.problem_sets.tasks import LEVELS, Task


@dataclass(frozen=True)
class Selection:
    series: Sequence[Series]
    n: int

    def __post_init__(self) -> None:
        for name, times in Counter(task.name for task in self._tasks).items():
            if times > 1:
                raise PolgenError(f"two of the tasks are named '{name}'", hint="rename one's file")

    def __len__(self) -> int:
        return self.n * len(self.series)

    def __iter__(self) -> Iterator[tuple[Series, int]]:
        """One of each series in turn, so that any beginning of them is a fair sample."""
        return ((series, index) for index in range(self.n) for series in self.series)

    @property
    def warnings(self) -> list[Diagnostic]:
        return [warning for task in self._tasks if task.digest for warning in task.grammar().warnings]

    @property
    def groups(self) -> dict[str, str | None]:
        suites = {name: tasks for name, tasks in bundled.suites().items() if name != "all"}
        group_of = {task: name for name, tasks in suites.items() for task in tasks}
        return {task.name: None if task.digest else group_of.get(task.name) for task in self._tasks}

    @property
    def settings(self) -> dict[str, Any]:
        """By the names of the commands' options."""
        first = self.series[0]
        return {
            "tasks": [f"{task.name}@{task.digest}" if task.digest else task.name for task in self._tasks],
            "level": sorted({series.level for series in self.series if series.level}),
            "lang": list(dict.fromkeys(series.lang for series in self.series)),
            "n": self.n,
            "style": first.style,
            "seed": first.seed,
            "family": sorted({family for series in self.series for family in series.families}),
            "set": dict(first.settings),
        }

    @property
    def _tasks(self) -> list[Task]:
        return list({(one.task.name, one.task.digest): one.task for one in self.series}.values())


def select(tasks: Sequence[str], n: int, level: str | None, lang: Sequence[str], **others: Any) -> Selection:
    """`level` is as a command takes it. The others are arguments of `polgen.problems`."""
    levels = None if level is None else _levels(level)
    found = (problems(tasks, level=levels, lang=code, **others) for code in dict.fromkeys(lang))
    return Selection([series for one in found for series in series_of(one)], arguments.whole("n", n, 1))


def _levels(text: str) -> list[int]:
    levels: set[int] = set()
    for part in text.split(","):
        found = re.fullmatch(r"([0-9])(?:-([0-9]))?", part.replace(" ", ""))
        span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else ()
        if not span or not set(span) <= set(LEVELS):
            hint = "give them as 3, 1-5 or 1,3,5"
            raise PolgenError(f"'{text}' is not a choice of the levels from 1 to {LEVELS[-1]}", hint=hint)
        levels.update(span)
    return sorted(levels)
