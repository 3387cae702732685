"""A run in which people answer in the model's place."""

from __future__ import annotations

from contextlib import AbstractContextManager
from pathlib import Path
from typing import cast

from polgen.append_log import AppendLog
from polgen.errors import PolgenError, Warn
from polgen.evaluation.comparison import WORDING_SETTINGS
from polgen.evaluation.job import first_change, new_record, open_run
from polgen.evaluation.runs import Run, RunSettings, first_difference
from polgen.evaluation.selection import Selection
from polgen.problem_sets.ids import problem_id
from polgen.problem_sets.problem import make_problem


def open_peoples_run(
    selection: Selection, out: Path, warn: Warn
) -> AbstractContextManager[tuple[Run, AppendLog]]:
    record = new_record(selection, _settings(selection), None)
    record["people"] = True
    return open_run(record, out, warn)


def check_asked_by(run: Run, selection: Selection) -> None:
    """So that nobody's time is spent on problems that cannot be paired with the run's."""
    if clash := first_difference(run.record["settings"], _settings(selection), WORDING_SETTINGS):
        message = f"'{run.folder}' is a run with {clash[0]}, and this has {clash[1]}"
        raise PolgenError(message, hint="give the same, or the problems will differ")
    for series, index in selection:
        id = problem_id(series, index, False)
        if id not in run.replies:
            hint = "choose among its tasks, levels and languages, with an -n no larger than its own"
            raise PolgenError(f"'{run.folder}' has no reply to {id}", hint=hint)
        if index == 0 and (key := first_change(run.replies[id], make_problem(series, index))):
            message = f"the {key} of {id} is not what it was in '{run.folder}'"
            raise PolgenError(message, hint=f"use polgen {run.record['polgen']}, or run the model again")


def _settings(selection: Selection) -> RunSettings:
    own: dict[str, object] = {"model": "people", "max_tokens": None, "option": {}, "processor_option": {}}
    return cast(RunSettings, selection.settings | own | dict.fromkeys(("served", "blind", "twins"), False))
