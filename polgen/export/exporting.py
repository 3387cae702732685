"""Exports a dataset, from start to finish."""

from __future__ import annotations

import importlib
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

import yaml

from polgen.dataset.checksums import read_checksums, write_checksums
from polgen.dataset.layout import QUESTIONS, SAMPLE_FOLDERS, SOURCE
from polgen.dataset.reader import enclosing_dataset
from polgen.errors import Diagnostic, PolgenError
from polgen.export.formats import ExportOptions
from polgen.export.job import Job
from polgen.files import staged_folder
from polgen.locks import WORK
from polgen.progress import Progress, no_progress
from polgen.sample import SampleSource
from polgen.version import VERSION

LEGEND = "polgen-export.yaml"  # no split's name has a hyphen, so no format's file is called this
SUMS = "polgen-export.sha256"

# PyTorch Geometric would go on reading its cache of the old graphs, and never look at the new.
_CACHES = {
    "polgen/raw/polgen_A.txt": [
        f"polgen/processed/{name}.pt" for name in ("data", "pre_filter", "pre_transform")
    ]
}


class Exported(NamedTuple):
    files: list[str]  # relative to OUT, in order of name
    warnings: list[Diagnostic]


def export_dataset(
    source: SampleSource,
    format_name: str,
    out: Path,
    options: ExportOptions,
    *,
    overwrite: bool = False,
    progress: Progress = no_progress,
) -> Exported:
    module = importlib.import_module(f"polgen.export.{format_name.replace('-', '_')}")
    with _staged(out, overwrite) as stage, ExitStack() as current_pass:
        job = Job(source, stage, options, progress, current_pass)
        common = {
            "format": format_name,
            "polgen": VERSION,
            "splits": source.splits,
            "classes": source.classes,
        }
        legend = common | module.write(job)
        with job.text_file(LEGEND) as file:
            yaml.safe_dump(legend, file, allow_unicode=True, sort_keys=False)
        files = sorted(job.files - {LEGEND})
    return Exported(files, job.warnings)


@contextmanager
def _staged(out: Path, overwrite: bool) -> Iterator[Path]:
    """Gives an empty folder, whose files replace those of an earlier export if the block ends well."""
    _check_place(out)
    with staged_folder(out, overwrite) as stage:
        yield stage.path
        files = write_checksums(stage.path / SUMS)
        earlier = {SUMS, *(line[0] for line in read_checksums(out / SUMS) if line)}
        earlier.update(*(_CACHES[path] for path in _CACHES if path in earlier or path in files))
        stage.commit(earlier, [LEGEND, SUMS])


def _check_place(out: Path) -> None:
    real = Path(os.path.realpath(out))
    for place in (real, Path(os.path.abspath(out))):  # a dataset's images/ may itself be a link
        if dataset := enclosing_dataset(place):
            top = place.relative_to(dataset).parts[:1]
            if not top or top[0].lower() in (*SAMPLE_FOLDERS, SOURCE, QUESTIONS, WORK):
                message = f"an export in '{out}' would lie among the dataset's own files"
                raise PolgenError(message, hint=f"choose another folder, such as '{dataset / 'exports'}'")
