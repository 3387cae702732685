"""Reads a dataset's files."""

from __future__ import annotations

import csv
import glob
import os
from collections.abc import Iterator
from pathlib import Path

from polgen.dataset.layout import LABELS, MANIFEST, Row, format_id
from polgen.dataset.manifest import read_manifest
from polgen.dataset.trees import read_tree
from polgen.errors import PolgenError, counted, did_you_mean, listing
from polgen.names import LEADING_COLUMNS, from_spreadsheet_text
from polgen.scene import Tree

HOW_TO_FINISH = "run the command that began it again, with --resume"


class DatasetFolder:
    """A dataset on disk. An unfinished one is refused, unless `finished` is False."""

    def __init__(self, root: str | os.PathLike[str], *, finished: bool = True) -> None:
        self.root = Path(root)
        self.manifest = read_manifest(self.root)
        if finished and not self.manifest["complete"]:
            raise PolgenError(f"the dataset '{self.root}' is incomplete", hint=HOW_TO_FINISH)

    @property
    def classes(self) -> list[str]:
        return self.manifest["classes"]

    @property
    def splits(self) -> dict[str, int]:
        """Those that have samples, with their counts."""
        return {name: count for name, count in self.manifest["splits"].items() if count}

    @property
    def has_masks(self) -> bool:
        return bool(self.manifest["options"].get("masks"))

    def check_split(self, split: str) -> None:
        if split not in self.manifest["splits"]:
            hint = did_you_mean(split, self.splits) or f"it has {listing(self.splits)}"
            raise PolgenError(f"the dataset '{self.root}' has no split '{split}'", hint=hint)

    def rows(self, split: str | None = None) -> Iterator[Row]:
        """In id order, read as they are asked for."""
        if split is not None:
            self.check_split(split)
        path, names = self.root / LABELS, self.manifest["labels"]
        classes, number = set(self.classes), 0
        try:
            with path.open(encoding="utf-8-sig", newline="") as file:
                lines = csv.reader(file)
                if next(lines, None) != [*LEADING_COLUMNS, *names]:
                    raise ValueError
                for sample_id, in_split, label, _, _, *values in lines:
                    if (
                        sample_id != format_id(number)
                        or in_split not in self.manifest["splits"]
                        or label not in classes
                    ):
                        raise ValueError
                    number += 1
                    if split in (None, in_split):
                        labels = dict(zip(names, map(from_spreadsheet_text, values), strict=True))
                        yield Row(sample_id, in_split, label, labels)
            if number != self.manifest["count"]:
                raise ValueError
        except (OSError, ValueError, csv.Error):
            message = f"'{path}' is missing or damaged, at or before the row of sample {format_id(number)}"
            raise PolgenError(message, hint=f"to mend it, {HOW_TO_FINISH}") from None

    def tree(self, row: Row) -> Tree:
        return read_tree(self.root / row.tree)

    def tree_path(self, number: int) -> Path:
        """Finds one sample without reading labels.csv, so an unfinished dataset will do."""
        for path in self.root.glob(f"trees/*/*/{glob.escape(format_id(number))}.json"):
            return path
        count = self.manifest["count"]
        if number >= count:
            hint = f"it has {counted(count, 'sample')}, from {format_id(0)} to {format_id(count - 1)}"
        else:
            hint = f"its tree file is missing: {HOW_TO_FINISH}"
        raise PolgenError(f"the dataset '{self.root}' has no sample '{format_id(number)}'", hint=hint)


def enclosing_dataset(path: Path) -> Path | None:
    """The dataset that a file or folder lies in."""
    absolute = Path(os.path.abspath(path))
    return next((folder for folder in (absolute, *absolute.parents) if _is_dataset(folder)), None)


def datasets_below(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if _is_dataset(path))


def _is_dataset(folder: Path) -> bool:
    return os.path.isfile(folder / MANIFEST) and os.path.isdir(folder / "source")
