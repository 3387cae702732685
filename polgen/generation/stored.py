"""Makes the samples of a stored dataset again, from the dataset alone, and writes their twins."""

from __future__ import annotations

import os
import shlex
from collections import Counter
from functools import partial
from pathlib import Path

from polgen.dataset.journal import CHUNK
from polgen.dataset.layout import Row
from polgen.dataset.manifest import HOW_TO_MEND
from polgen.dataset.reader import DatasetFolder
from polgen.dataset.writer import DatasetMetadata
from polgen.errors import OptionError, PolgenError, Warn
from polgen.generation.generator import SampleGenerator
from polgen.generation.job import RunOptions, WrittenDataset, write_dataset
from polgen.generation.metadata import metadata_for
from polgen.generation.options import Options
from polgen.generation.twins import TwinFinder, TwinGenerator
from polgen.generation.workers import batched, default_workers, run_tasks
from polgen.language.limits import MAX_ATTEMPTS
from polgen.progress import Progress
from polgen.sample import SampleSource
from polgen.scene import Tree

# --max-attempts is not recorded, and every sample is known to have been found.
_ATTEMPTS = 100 * MAX_ATTEMPTS


def stored_generator(source: SampleSource) -> SampleGenerator | TwinGenerator:
    manifest = source.manifest
    options = Options.from_json(manifest["seed"], manifest["options"])
    generator = SampleGenerator(source.grammar_files, options, _ATTEMPTS)
    if "twins" not in manifest:
        return generator
    finder = TwinFinder(generator, manifest["twins"]["keep_label"], manifest["twins"]["change"])
    return TwinGenerator(finder, [_original(source, number) for number in source.numbers()])


def _original(source: SampleSource, number: int) -> int:
    twin = source.sample(number, lazy=True)
    sample_id = twin.tree.get("twin_of")
    if not (isinstance(sample_id, str) and sample_id.isdecimal()):  # the audit reads altered trees
        path = Path(source.name, Row(twin.id, twin.split, twin.label, {}).tree)
        raise PolgenError(f"'{path}' has no id in 'twin_of'", hint=HOW_TO_MEND)
    return int(sample_id)


def is_as_made(made: Tree, stored: Tree) -> bool:
    nodes = [{key: value for key, value in node.items() if key != "visible"} for node in stored["nodes"]]
    return [nodes, stored["globals"], stored["labels"]] == [made["nodes"], made["globals"], made["labels"]]


def write_twins(
    dataset: Path,
    out: Path,
    keep_label: bool,
    change: str | None,
    run_options: RunOptions,
    warn: Warn,
    progress: Progress,
) -> WrittenDataset:
    folder = DatasetFolder(dataset)
    if Path(os.path.realpath(out)).is_relative_to(dataset.resolve()):
        raise OptionError("{} must lie outside the dataset, whose samples the twins refer to", "out")
    source = stored_generator(folder)
    if not isinstance(source, SampleGenerator):
        hint = "make twins of the dataset that they came from"
        raise PolgenError(f"'{dataset}' holds twins already", hint=hint)
    finder, count = TwinFinder(source, keep_label, change), folder.count
    originals, splits = [], Counter[str]()  # found first, since the twins' ids have no gaps
    workers = run_options.workers or default_workers(count)
    with progress("Searching", count) as advance:
        for size, found in run_tasks(
            partial(_having_twins, folder, finder), batched(folder.rows(), CHUNK), workers
        ):
            originals += [int(row.id) for row in found]
            splits.update(row.split for row in found)
            advance(size)
    if not originals:
        what = f"draw of '{change}'" if change else "draw"
        effect = "changes the picture and keeps the class" if keep_label else "changes the class"
        advice = None if keep_label else "for twins of the same class, add --keep-label"
        raise PolgenError(f"no sample of '{folder.root}' has a twin: no single {what} {effect}", hint=advice)

    manifest, files, command = metadata_for(source, count, out="../originals")
    manifest["count"] = len(originals)
    manifest["splits"] = {name: splits[name] for name in manifest["splits"]}
    manifest["twins"] = {"keep_label": keep_label, "change": change, "without_twin": count - len(originals)}
    words = ["polgen", "twins", "../originals", "--out", "../again"]
    words += ["--keep-label"] * keep_label + (["--change", change] if change else [])
    metadata = DatasetMetadata(manifest, files, f"{command}\n{shlex.join(words)}")
    return write_dataset(TwinGenerator(finder, originals), metadata, out, run_options, warn, progress)


def _having_twins(folder: DatasetFolder, finder: TwinFinder, rows: list[Row]) -> tuple[int, list[Row]]:
    found = []
    for row in rows:
        tree, derivation, _ = finder.generator.make(int(row.id))
        if not is_as_made(tree, folder.sample(int(row.id)).tree):
            message = f"'{folder.root / row.tree}' is not the tree that the dataset's grammar and seed give"
            raise PolgenError(message, hint=HOW_TO_MEND)
        if next(finder.twins(int(row.id), derivation), None):
            found.append(row)
    return len(rows), found
