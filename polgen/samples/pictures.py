"""Where a sample's pixels come from: painted from its tree, or read from a dataset's files."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from polgen.dataset.layout import Row
from polgen.dataset.reader import DatasetFolder
from polgen.errors import PolgenError
from polgen.pixmaps import Pixmap
from polgen.render.painter import Mask, paint, whole_masks
from polgen.scene import Tree, terminals


class PaintedPictures:
    def __init__(self, pixmaps: Mapping[str, Pixmap]) -> None:
        self.pixmaps = pixmaps

    def image(self, tree: Tree) -> Image.Image:
        return paint(tree, self.pixmaps).image

    def mask(self, tree: Tree) -> Mask:
        mask = paint(tree, self.pixmaps, with_mask=True).mask
        assert mask is not None
        return mask


class StoredPictures:
    """The grammar in source/ is compiled only if something has to be painted."""

    def __init__(self, folder: DatasetFolder) -> None:
        self.folder = folder

    @cached_property
    def pixmaps(self) -> Mapping[str, Pixmap]:
        from polgen.samples.stored import stored_grammar

        return stored_grammar(self.folder).pixmaps

    def image(self, tree: Tree) -> Image.Image:
        return read_picture(self.folder.root / row_of(tree).image)

    def mask(self, tree: Tree) -> Mask:
        if not self.folder.has_masks:
            return PaintedPictures(self.pixmaps).mask(tree)
        return mask_of(read_picture(self.folder.root / row_of(tree).mask))


Pictures = PaintedPictures | StoredPictures


def row_of(tree: Tree) -> Row:
    return Row(tree["id"], tree["split"], tree["label"], tree["labels"])


def mask_of(picture: Image.Image) -> Mask:
    return np.array(picture, np.uint8 if picture.mode == "L" else np.uint16)


def read_picture(path: Path) -> Image.Image:
    """A plain image that holds no file open."""
    try:
        with Image.open(path, formats=["PNG"]) as picture:
            return picture.copy()
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        why = getattr(error, "strerror", None) or "it is damaged"
        raise PolgenError(f"cannot read '{path}': {why}", hint="run 'polgen verify'") from None


class AmodalMasks(Mapping[int, NDArray[np.bool_]]):
    """By terminal. Each is made as large as the canvas only when asked for, as there may be thousands."""

    def __init__(self, tree: Tree, pixmaps: Mapping[str, Pixmap]) -> None:
        self._shape = (tree["canvas"]["height"], tree["canvas"]["width"])
        on_canvas = {node["id"]: (sprite.box, solid) for node, sprite, solid in whole_masks(tree, pixmaps)}
        self._patches = {node["id"]: on_canvas.get(node["id"]) for node in terminals(tree)}

    def __getitem__(self, node_id: int) -> NDArray[np.bool_]:
        mask = np.zeros(self._shape, np.bool_)
        if patch := self._patches[node_id]:
            (left, top, right, bottom), solid = patch
            mask[top:bottom, left:right] = solid
        return mask

    def __iter__(self) -> Iterator[int]:
        return iter(self._patches)

    def __len__(self) -> int:
        return len(self._patches)

    def __repr__(self) -> str:
        return f"<amodal masks of {len(self):,} terminals, by id>"
