"""Runs every check on a dataset."""

from __future__ import annotations

from typing import NamedTuple

from polgen.audit.audited import AuditedDataset
from polgen.audit.guessing import check_questions
from polgen.audit.hidden import check_hidden
from polgen.audit.integrity import check_balance, check_conditions, check_duplicates, check_files
from polgen.audit.report import FORMAT, AuditReport
from polgen.audit.shortcuts import Shortcuts, check_shortcuts
from polgen.audit.survey import Survey, survey
from polgen.progress import Progress, no_progress
from polgen.sample import SampleSource


class Audit(NamedTuple):
    """The report, and what its page needs beside it."""

    report: AuditReport
    dataset: AuditedDataset
    survey: Survey
    shortcuts: Shortcuts


def audit(source: SampleSource, workers: int = 1, progress: Progress = no_progress) -> Audit:
    """The same dataset gives the same report, whatever the workers."""
    files, damaged = check_files(source)
    dataset = AuditedDataset(source)
    surveyed = survey(dataset, workers, progress)
    duplicates, repeated, groups = check_duplicates(dataset, surveyed)
    balance, uneven, counts = check_balance(dataset, surveyed)
    where, broken, conditions = check_conditions(dataset, surveyed)
    hidden, unseen, parts = check_hidden(dataset, surveyed, workers, progress)
    shortcuts = check_shortcuts(dataset, surveyed, workers, progress)
    questions, guessable, guesses = check_questions(source)
    misleading = [shortcut.finding for shortcut in shortcuts.found]
    report: AuditReport = {
        "format": FORMAT,
        "grammar": source.manifest["grammar"],
        "label": dataset.label,
        "samples": source.count,
        "findings": [*damaged, *repeated, *uneven, *broken, *unseen, *misleading, *guessable],
        "checks": {
            "files": files,
            "duplicates": duplicates,
            "balance": balance,
            "where": where,
            "hidden": hidden,
            "shortcuts": shortcuts.result,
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
    return Audit(report, dataset, surveyed, shortcuts)
