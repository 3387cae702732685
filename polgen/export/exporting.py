"""Exports a dataset, from start to finish."""

from __future__ import annotations

import importlib
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import starmap
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

import yaml

from polgen.dataset.checksums import checksum_line, read_checksums
from polgen.dataset.layout import QUESTIONS, SAMPLE_FOLDERS, SOURCE
from polgen.dataset.reader import enclosing_dataset
from polgen.errors import Diagnostic, PolgenError, file_errors
from polgen.export.formats import ExportOptions
from polgen.export.job import LEGEND, Job, Legend
from polgen.extras import require_extra
from polgen.files import staged_folder
from polgen.locks import WORK, exclusive
from polgen.progress import Progress, no_progress
from polgen.sample import SampleSource
from polgen.version import VERSION

SUMS = "polgen-export.sha256"
LAST = (LEGEND, SUMS)  # to be put in place, since they say that the export is whole
SHARD_WORK = f"{WORK}/shards"  # in OUT, while an export from a grammar is unfinished

# PyTorch Geometric would go on reading its cache of the old graphs, and never look at the new.
_CACHES = {
    "polgen/raw/polgen_A.txt": [
        f"polgen/processed/{name}.pt" for name in ("data", "pre_filter", "pre_transform")
    ]
}


class Exported(NamedTuple):
    samples: int
    files: list[str] | None  # the format's own, relative to OUT and in order; None until a job array ends
    warnings: list[Diagnostic]
    made: int  # the samples that this run wrote
    was_complete: bool = False  # before this part of a job array began


def export_dataset(
    source: SampleSource,
    format_name: str,
    out: Path,
    options: ExportOptions,
    *,
    overwrite: bool = False,
    progress: Progress = no_progress,
) -> Exported:
    module = format_module(format_name)
    with staged_job(source, out, options, overwrite, progress) as job:
        write_legend(job, format_name, module.write(job))
    return Exported(source.count, job.format_files(), job.warnings, source.count)


def format_module(format_name: str) -> ModuleType:
    if format_name == "parquet":
        require_extra("export --to parquet", "parquet", "pyarrow")
    return importlib.import_module(f"polgen.export.{format_name.replace('-', '_')}")


def write_legend(job: Job, format_name: str, own: Legend) -> None:
    source = job.source
    common = {"format": format_name, "polgen": VERSION, "splits": source.splits, "classes": source.classes}
    with job.text_file(LEGEND) as file:
        yaml.safe_dump(common | own, file, allow_unicode=True, sort_keys=False)


@contextmanager
def staged_job(
    source: SampleSource, out: Path, options: ExportOptions, overwrite: bool, progress: Progress
) -> Iterator[Job]:
    """Its files replace those of an earlier export if the block ends well."""
    check_place(out)
    if os.path.isdir(out / SHARD_WORK):
        if not overwrite:
            hint = "finish it with its own command and --resume, or replace it with --overwrite"
            raise PolgenError(f"'{out}' is not empty: it holds an unfinished export", hint=hint)
        with file_errors("write", out), exclusive(out):
            shutil.rmtree(out / SHARD_WORK)
    with staged_folder(out, overwrite) as stage:
        with ExitStack() as current_pass:
            job = Job(source, out, stage.path, options, progress, current_pass)
            yield job
        stage.commit(seal(job), LAST)


def earlier_files(out: Path) -> dict[str, str]:
    """Those of the export that is there now, with their sums."""
    return dict(filter(None, read_checksums(out / SUMS)))


def seal(job: Job) -> set[str]:
    """Lists the job's files with their sums, and gives those in OUT that they replace."""
    with (job.stage / SUMS).open("wb") as file:
        file.writelines(starmap(checksum_line, job.sums()))
    earlier = {SUMS, *earlier_files(job.out)}
    return earlier.union(*(_CACHES[path] for path in _CACHES if path in earlier or path in job.files))


def check_place(out: Path) -> None:
    real = Path(os.path.realpath(out))
    for place in (real, Path(os.path.abspath(out))):  # a dataset's images/ may itself be a link
        if dataset := enclosing_dataset(place):
            top = place.relative_to(dataset).parts[:1]
            if not top or top[0].lower() in (*SAMPLE_FOLDERS, SOURCE, QUESTIONS, WORK):
                message = f"an export in '{out}' would lie among the dataset's own files"
                raise PolgenError(message, hint=f"choose another folder, such as '{dataset / 'exports'}'")
