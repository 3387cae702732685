"""Paints a tree file again, with the pixmaps in its dataset's source/."""

from __future__ import annotations

import math
from collections.abc import Mapping
from pathlib import Path

from PIL import Image

from polgen.dataset.checksums import digest, file_digest, read_checksums
from polgen.dataset.layout import CHECKSUMS
from polgen.dataset.reader import DatasetFolder, enclosing_dataset
from polgen.dataset.trees import encode_tree, read_tree
from polgen.errors import PolgenError
from polgen.language.limits import MAX_COORDINATE
from polgen.pixmaps import Pixmap
from polgen.render.painter import paint
from polgen.samples.pictures import row_of
from polgen.samples.stored import stored_grammar
from polgen.samples.tree_files import read_sound_tree
from polgen.scene import Node, Tree, resized, terminals

_BOX_TOLERANCE = 0.01


def repaint(path: Path, dataset: Path | None, size: int | None, allow_edits: bool = False) -> Image.Image:
    if not path.is_file():
        raise PolgenError(f"there is no tree file '{path}'")
    tree = read_sound_tree(path)
    root = dataset or enclosing_dataset(path) or enclosing_dataset(path.resolve())
    if root is None:
        message = f"'{path}' does not lie in a dataset, so its pixmaps cannot be found"
        raise PolgenError(message, hint="give the dataset that it came from: --dataset DIR")
    folder = DatasetFolder(root, finished=False)
    pixmaps = stored_grammar(folder).pixmaps
    for node in terminals(tree):
        if fault := _terminal_fault(node, pixmaps):
            hint = "the tree was edited, or comes from another dataset"
            raise PolgenError(
                f"'{path}' cannot be painted from '{root}': node {node['id']} {fault}", hint=hint
            )
    if not allow_edits and _is_edited(path, tree, folder):
        message = f"'{path}' is not the tree that '{root}' has for sample {tree['id']}"
        raise PolgenError(message, hint="if it was edited on purpose, paint it with --allow-edits")
    return paint(resized(tree, size) if size else tree, pixmaps).image


def _terminal_fault(node: Node, pixmaps: Mapping[str, Pixmap]) -> str | None:
    pixmap, box = pixmaps.get(node["symbol"]), node["bbox"]
    if pixmap is None:
        return f"is a '{node['symbol']}', and the grammar has no such primitive"
    a, b, c, d, e, f = node["transform"]
    xs = [a * u + b * v + c for u, v in pixmap.outline]
    ys = [d * u + e * v + f for u, v in pixmap.outline]
    if not xs or box is None:
        return "has a 'bbox' that does not go with its pixmap" if xs or box else None
    if not all(abs(side) < MAX_COORDINATE**2 for side in box):
        return "lies too far from the canvas"
    sides = zip(box, (min(xs), min(ys), max(xs), max(ys)), strict=True)
    if not all(math.isclose(given, found, abs_tol=_BOX_TOLERANCE) for given, found in sides):
        return "has a 'bbox' that does not go with its 'transform'"
    return None


def _is_edited(path: Path, tree: Tree, folder: DatasetFolder) -> bool:
    """A change of layout alone is no edit. Without checksums, as in an unfinished dataset, none is seen."""
    checksums, name = folder.root / CHECKSUMS, row_of(tree).tree
    if not (folder.manifest["complete"] and checksums.is_file()):
        return False
    recorded = next((line[1] for line in read_checksums(checksums) if line and line[0] == name), "")
    if recorded in (file_digest(path), digest(encode_tree(tree))):
        return False
    original = folder.root / name
    return not (recorded and recorded == file_digest(original) and tree == read_tree(original))
