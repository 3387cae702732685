"""Exports a dataset, from start to finish."""

from __future__ import annotations

import importlib
from contextlib import ExitStack, nullcontext
from pathlib import Path
from typing import NamedTuple

import yaml

from polgen.dataset.reader import DatasetFolder
from polgen.errors import Diagnostic
from polgen.export.formats import Choices
from polgen.export.job import Job, Progress
from polgen.export.staging import staged
from polgen.version import VERSION

LEGEND = "polgen-export.yaml"  # no split's name has a hyphen, so no format's file is called this


class Exported(NamedTuple):
    files: list[str]  # relative to OUT, in order of name
    warnings: list[Diagnostic]


def export_dataset(
    folder: DatasetFolder,
    format_name: str,
    out: Path,
    choices: Choices,
    *,
    overwrite: bool = False,
    progress: Progress = lambda title, total, unit: nullcontext(lambda amount: None),
) -> Exported:
    module = importlib.import_module(f"polgen.export.{format_name.replace('-', '_')}")
    with staged(out, overwrite) as stage, ExitStack() as current_pass:
        job = Job(folder, stage, choices, progress, current_pass)
        common = {
            "format": format_name,
            "polgen": VERSION,
            "splits": folder.splits,
            "classes": folder.classes,
        }
        legend = common | module.write(job)
        with job.text_file(LEGEND) as file:
            yaml.safe_dump(legend, file, allow_unicode=True, sort_keys=False)
        files = sorted(job.files - {LEGEND})
    return Exported(files, job.warnings)
