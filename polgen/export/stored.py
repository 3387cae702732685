"""A dataset's samples as exports read them: each file is held to its checksum, so that no damage is passed on."""

from __future__ import annotations

import io
from collections.abc import Iterator, Mapping
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import orjson
from PIL import Image

from polgen.dataset.checksums import digest, read_checksums
from polgen.dataset.layout import CHECKSUMS, Row, sample_number
from polgen.dataset.reader import DatasetFolder
from polgen.errors import PolgenError
from polgen.pixmaps import Pixmap
from polgen.render.painter import Mask
from polgen.samples.pictures import PaintedPictures, mask_of
from polgen.scene import Tree

_HINT = "'polgen verify' lists the damage, and says how to mend it"


class Stored(NamedTuple):
    root: Path
    row: Row
    sums: dict[str, str]  # by path

    def read(self, path: str) -> bytes:
        try:
            data = (self.root / path).read_bytes()
        except OSError as error:
            raise PolgenError(f"cannot read '{self.root / path}': {error.strerror}", hint=_HINT) from None
        if digest(data) != self.sums[path]:
            raise PolgenError(f"'{self.root / path}' is altered or truncated", hint=_HINT)
        return data

    def tree(self) -> Tree:
        tree: Tree = orjson.loads(self.read(self.row.tree))
        return tree

    def pixels(self) -> bytes:
        return Image.open(io.BytesIO(self.read(self.row.image))).tobytes()

    def mask(self, pixmaps: Mapping[str, Pixmap]) -> Mask:
        """The one on disk, or else the same painted now."""
        if self.row.mask in self.sums:
            return mask_of(Image.open(io.BytesIO(self.read(self.row.mask))))
        return PaintedPictures(pixmaps).mask(self.tree())


def stored_samples(folder: DatasetFolder, split: str | None = None) -> Iterator[Stored]:
    """In id order, which is that of the checksums too."""
    lines = (line for line in read_checksums(folder.root / CHECKSUMS) if line)
    groups = groupby(lines, key=lambda line: sample_number(line[0]))
    for row in folder.rows(split):
        sums = next((dict(group) for number, group in groups if number == int(row.id)), {})
        if sums.keys() != set(row.paths(folder.has_masks)):
            message = f"'{folder.root / CHECKSUMS}' does not list '{row.image}' and its other files"
            raise PolgenError(message, hint=_HINT)
        yield Stored(folder.root, row, sums)
