"""The source that reads samples from a dataset's folder. Each file is held to its checksum as it is read."""

from __future__ import annotations

import csv
import os
from array import array
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson

from polgen.dataset.checksums import PATH_START, digest, file_digest, parse_checksum, trees_digest
from polgen.dataset.layout import CHECKSUMS, LABELS, MANIFEST, SOURCE, Row, format_id
from polgen.dataset.manifest import HOW_TO_MEND, Manifest, read_manifest
from polgen.dataset.trees import read_tree
from polgen.errors import PolgenError, counted
from polgen.names import LEADING_COLUMNS, from_spreadsheet_text
from polgen.sample import Sample, SampleSource
from polgen.scene import Tree

if TYPE_CHECKING:
    from PIL.Image import Image

    from polgen.drawables import Assets
    from polgen.language.grammar import Grammar
    from polgen.language.sources import Sources
    from polgen.render.painter import Painting

HOW_TO_FINISH = "run the command that began it again, with --resume"


class DatasetFolder(SampleSource):
    """It keeps a few bytes for each sample, in arrays, which forked workers share without copying.

    `finished=False` lets in an unfinished dataset, which has no checksums yet. `strict=False` reads altered
    files as they are, for the commands that report damage.
    """

    def __init__(self, root: str | os.PathLike[str], *, finished: bool = True, strict: bool = True) -> None:
        self.root = Path(root)
        self.name = str(self.root)
        self._manifest = read_manifest(self.root)
        self.split_counts = self.manifest["splits"]
        if finished and not self.manifest["complete"]:
            raise PolgenError(f"the dataset '{self.root}' is incomplete", hint=HOW_TO_FINISH)
        self.strict = strict and self.manifest["complete"]
        if self.strict:
            self.check_file(MANIFEST)
            self.check_file(LABELS)

    def __getstate__(self) -> dict[str, Any]:
        """A compiled grammar does not pickle."""
        return {name: value for name, value in vars(self).items() if name not in ("grammar", "grammar_files")}

    @property
    def manifest(self) -> Manifest:
        return self._manifest

    @property
    def has_masks(self) -> bool:
        return bool(self.manifest["options"].get("masks"))

    @cached_property
    def grammar_files(self) -> Sources:
        """Word files are the user's to edit, and are not among those that are checked."""
        from polgen.language.sources import read_sources

        for name, sha256 in self.manifest["sources"].items():
            self.check_file(f"{SOURCE}/{name}", sha256)
        return read_sources(self.root / SOURCE / self.manifest["grammar"])

    @cached_property
    def grammar(self) -> Grammar:
        from polgen.language.compiler import compile_grammar

        return compile_grammar(self.grammar_files)

    @cached_property
    def digest(self) -> str:
        """It changes with any tree or pixmap, and not with the way that a picture is encoded."""
        return trees_digest(self.root / CHECKSUMS, self.manifest["sources"])

    def number(self, split: str, place: int) -> int:
        return self._numbers[split][place]

    def sample(self, number: int, *, lazy: bool = False) -> Sample:
        row, sums = self.checksums_of(number)
        content = _StoredContent(self, row, sums)
        for path in sums if self.strict and not lazy else ():
            content.file(path)
        return Sample(row, content)

    def rows(self, split: str | None = None) -> Iterator[Row]:
        if split is not None:
            self.check_split(split)
        if not self.strict:
            self.check_file(LABELS)
        with (self.root / LABELS).open(encoding="utf-8", newline="") as file:
            lines = csv.reader(file)
            names = next(lines)[len(LEADING_COLUMNS) :]
            for sample_id, in_split, label, _, _, *values in lines:
                if split in (None, in_split):
                    labels = dict(zip(names, map(from_spreadsheet_text, values), strict=True))
                    if own := self.manifest.get("labels_by_split", {}).get(in_split):
                        labels = {name: labels[name] for name in own}
                    yield Row(sample_id, in_split, label, labels)

    def check_samples(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            for path, sha256 in self.checksums_of(number)[1].items():
                if file_digest(self.root / path) not in (sha256, None):
                    raise self.damaged(path)

    def check_file(self, path: str, sha256: str | None = None) -> None:
        """With no `sha256`, the file must be one that is not a sample's, such as labels.csv."""
        if (sha256 := sha256 or self._index[1].get(path)) is None:
            raise self.damaged(CHECKSUMS)
        if file_digest(self.root / path) != sha256:
            raise self.damaged(path)

    def damaged(self, path: str) -> PolgenError:
        file = self.root / path
        if os.path.exists(file) and not os.access(file, os.R_OK):
            return PolgenError(f"cannot read '{file}': permission denied")
        fault = "altered or truncated" if os.path.exists(file) else "missing"
        return PolgenError(f"'{file}' is {fault}", hint=HOW_TO_MEND)

    def checksums_of(self, number: int) -> tuple[Row, dict[str, str]]:
        """A sample's row, less its labels, and the sums of its files by path. An unfinished dataset's are empty."""
        sample_id, count = format_id(number), self.manifest["count"]
        if number >= count:
            hint = f"it has {counted(count, 'sample')}, from {format_id(0)} to {format_id(count - 1)}"
            raise PolgenError(f"the dataset '{self.root}' has no sample '{sample_id}'", hint=hint)
        if not self.manifest["complete"]:
            for path in self.root.glob(f"trees/*/*/{sample_id}.json"):
                row = Row(sample_id, path.parent.parent.name, path.parent.name, {})
                return row, dict.fromkeys(row.paths(self.has_masks), "")
            raise PolgenError(
                f"the dataset '{self.root}' has no sample '{sample_id}' yet", hint=HOW_TO_FINISH
            )
        try:
            start, end = self._index[0][number : number + 2]
            with open(f"{self.root}/{CHECKSUMS}", "rb", buffering=0) as file:
                file.seek(start)
                sums = dict(filter(None, map(parse_checksum, file.read(end - start).splitlines(True))))
            _, split, label, _ = min(sums).split("/")
        except (OSError, ValueError):
            raise self.damaged(CHECKSUMS) from None
        row = Row(sample_id, split, label, {})
        if tuple(sums) != row.paths(self.has_masks):
            raise self.damaged(CHECKSUMS)
        return row, sums

    @cached_property
    def _index(self) -> tuple[array[int], dict[str, str]]:
        """Where each sample's lines start in the list of sums, which has them first; and the other files' sums."""
        starts, position, end, others = array("Q"), 0, 0, []
        try:
            with (self.root / CHECKSUMS).open("rb") as lines:
                for line in lines:
                    if line.startswith(b"images/", PATH_START):
                        starts.append(position)
                    position += len(line)
                    if line.startswith((b"images/", b"trees/", b"masks/"), PATH_START):
                        end = position
                    else:
                        others.append(parse_checksum(line))
        except OSError:
            raise self.damaged(CHECKSUMS) from None
        starts.append(end)
        return starts, dict(filter(None, others))

    @cached_property
    def _numbers(self) -> dict[str, array[int]]:
        numbers = {split: array("I") for split in self.split_counts}
        for number, row in enumerate(self.rows()):
            numbers[row.split].append(number)
        return numbers


class _StoredContent:
    def __init__(self, folder: DatasetFolder, row: Row, sums: dict[str, str]) -> None:
        self._folder, self._row, self._sums = folder, row, sums
        self._files: dict[str, bytes] = {}

    @property
    def assets(self) -> Assets:
        return self._folder.assets

    def tree(self) -> Tree:
        data = self.file(self._row.tree) or b""
        if not (self._folder.strict or digest(data) == self._sums[self._row.tree]):
            return read_tree(self._folder.root / self._row.tree, HOW_TO_MEND)
        tree: Tree = orjson.loads(data)
        return tree

    def painting(self, with_mask: bool) -> Painting:
        from polgen.render.painter import paint

        return paint(self.tree(), self.assets, with_mask=with_mask)

    def image(self) -> Image:
        return self.painting(False).image

    def file(self, path: str) -> bytes | None:
        if path in self._sums and path not in self._files:
            try:
                with open(f"{self._folder.root}/{path}", "rb", buffering=0) as file:
                    data = file.read()
            except OSError:
                raise self._folder.damaged(path) from None
            if self._folder.strict and digest(data) != self._sums[path]:
                raise self._folder.damaged(path)
            self._files[path] = data
        return self._files.get(path)


def enclosing_dataset(path: Path) -> Path | None:
    """The dataset that a file or folder lies in."""
    absolute = Path(os.path.abspath(path))
    return next((folder for folder in (absolute, *absolute.parents) if is_dataset(folder)), None)


def is_dataset(folder: Path) -> bool:
    return os.path.isfile(folder / MANIFEST) and os.path.isdir(folder / SOURCE)
