"""Runs every check on a dataset."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from polgen.audit.guessing import check_questions
from polgen.audit.hidden import check_hidden
from polgen.audit.integrity import check_balance, check_conditions, check_duplicates, check_files
from polgen.audit.report import FORMAT, Report
from polgen.audit.shortcuts import Shortcuts, check_shortcuts
from polgen.audit.subject import Progress, Subject
from polgen.audit.survey import Survey, survey
from polgen.sample import SampleSource


class Audit(NamedTuple):
    """The report, and what its page needs beside it."""

    report: Report
    subject: Subject
    survey: Survey
    shortcuts: Shortcuts


@contextmanager
def _quietly(title: str, total: int) -> Iterator[Callable[[int], None]]:
    yield lambda amount: None


def audit(source: SampleSource, workers: int = 1, progress: Progress = _quietly) -> Audit:
    """The same dataset gives the same report, whatever the workers."""
    files, damaged = check_files(source)
    subject = Subject(source)
    surveyed = survey(subject, workers, progress)
    duplicates, repeated, groups = check_duplicates(subject, surveyed)
    balance, uneven, counts = check_balance(subject, surveyed)
    where, broken, conditions = check_conditions(subject, surveyed)
    hidden, unseen, parts = check_hidden(subject, surveyed, workers, progress)
    shortcuts = check_shortcuts(subject, surveyed, workers, progress)
    questions, guessable, guesses = check_questions(source)
    misleading = [shortcut.finding for shortcut in shortcuts.found]
    report: Report = {
        "format": FORMAT,
        "grammar": source.manifest["grammar"],
        "label": subject.label,
        "samples": source.count,
        "findings": [*damaged, *repeated, *uneven, *broken, *unseen, *misleading, *guessable],
        "checks": {
            "files": files,
            "duplicates": duplicates,
            "balance": balance,
            "where": where,
            "hidden": hidden,
            "shortcuts": shortcuts.verdict,
            "questions": questions,
        },
        "duplicates": groups,
        "balance": counts,
        "conditions": conditions,
        "hidden": parts,
        "deciding_draws": shortcuts.deciding_draws,
        "features": shortcuts.features,
        "effort": shortcuts.effort,
        "blind_guess": guesses,
    }
    return Audit(report, subject, surveyed, shortcuts)
