"""Paints a tree file again, with the pictures and fonts in its dataset's source/."""

from __future__ import annotations

import math
import re
from pathlib import Path

from PIL import Image

from polgen.dataset.checksums import digest, file_digest
from polgen.dataset.layout import CHECKSUMS
from polgen.dataset.manifest import HOW_TO_MEND
from polgen.dataset.reader import DatasetFolder, enclosing_dataset
from polgen.dataset.trees import encode_tree, read_tree
from polgen.drawables import Assets, DrawableError
from polgen.errors import PolgenError
from polgen.language.limits import MAX_COORDINATE
from polgen.render.painter import paint
from polgen.scene import Node, Tree, resized, terminals

_BOX_TOLERANCE = 0.01


def repaint(path: Path, dataset: Path | None, size: int | None, allow_edits: bool = False) -> Image.Image:
    if not path.is_file():
        raise PolgenError(f"there is no tree file '{path}'")
    tree = read_tree(path, HOW_TO_MEND if path.suffix == ".json" else "give one of the .json files in trees/")
    root = dataset or enclosing_dataset(path) or enclosing_dataset(path.resolve())
    if root is None:
        message = f"'{path}' does not lie in a dataset, so its pixmaps cannot be found"
        raise PolgenError(message, hint="give the dataset that it came from: --dataset DIR")
    # A tree file and source/ are enough, so the checksums are held to only where they were kept.
    folder = DatasetFolder(root, finished=False, strict=not allow_edits and (root / CHECKSUMS).exists())
    assets = folder.assets
    if "image" in tree["canvas"]:
        try:
            assets.decoded(tree["canvas"]["image"])
        except DrawableError as error:
            message = f"'{path}' cannot be painted from '{root}': its canvas's image cannot be read: {error}"
            raise PolgenError(message) from None
    for node in terminals(tree):
        if fault := _terminal_fault(node, assets):
            hint = f"the tree comes from another dataset, or was edited; {HOW_TO_MEND}"
            raise PolgenError(
                f"'{path}' cannot be painted from '{root}': node {node['id']} {fault}", hint=hint
            )
    if folder.strict and _is_edited(path, tree, folder):
        message = f"'{path}' is not the tree that '{root}' has for sample {tree['id']}"
        raise PolgenError(message, hint=f"if it was edited on purpose, add --allow-edits; {HOW_TO_MEND}")
    return paint(resized(tree, size) if size else tree, assets).image


def _terminal_fault(node: Node, assets: Assets) -> str | None:
    if node["symbol"] not in assets.artworks:
        return f"is a '{node['symbol']}', and the grammar has no such primitive"
    if not all(abs(term) < MAX_COORDINATE**2 for term in node["transform"]):
        return "lies too far from the canvas"
    a, b, c, d, e, f = node["transform"]
    try:
        box, expected = node["bbox"], assets.drawable_of(node).box((a, b, c, d, e, f))
    except DrawableError as error:
        return f"cannot be drawn: {error}"
    if expected is None or box is None:
        what = node.get("kind", "pixmap")
        return f"has a 'bbox' that does not go with its {what}" if expected or box else None
    if not all(abs(side) < MAX_COORDINATE**2 for side in box):
        return "lies too far from the canvas"
    sides = zip(box, expected, strict=True)
    if not all(math.isclose(given, found, abs_tol=_BOX_TOLERANCE) for given, found in sides):
        return "has a 'bbox' that does not go with its 'transform'"
    return None


def _is_edited(path: Path, tree: Tree, folder: DatasetFolder) -> bool:
    """A change of layout alone is no edit."""
    if not (re.fullmatch("[0-9]{1,18}", tree["id"]) and int(tree["id"]) < folder.count):
        return True
    row, sums = folder.checksums_of(int(tree["id"]))
    if sums[row.tree] in (file_digest(path), digest(encode_tree(tree))):
        return False
    return (
        sums[row.tree] != file_digest(folder.root / row.tree)
        or tree != folder.sample(int(row.id), lazy=True).tree
    )
