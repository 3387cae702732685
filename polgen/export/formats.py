"""The formats, and the options that each takes. The command line imports this, so it stays light."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from polgen.graphs import GraphKind

SHARD_SIZE = 1000


@dataclass(frozen=True)
class ExportOptions:
    """A field for each option. None leaves it to the format."""

    amodal: bool = False
    polygons: bool = False
    graph: GraphKind | None = None
    rules: bool = False
    attributes: bool = False
    positive: str | None = None
    shard_size: int | None = None
    tree_as_text: bool = False
    lang: tuple[str, ...] | None = None
    sentences: bool = False
    image_root: str | None = None
    workers: int | None = None


class Format(NamedTuple):
    summary: str
    takes: tuple[str, ...]  # fields of ExportOptions


FORMATS = {
    "coco": Format("Parts with boxes, masks and keypoints", ("amodal", "polygons", "workers")),
    "tu": Format("Graphs for PyTorch Geometric's TUDataset", ("graph", "rules", "attributes")),
    "prolog": Format("Facts, examples and a bias for Popper", ("graph", "rules", "attributes", "positive")),
    "concepts": Format("A table of labels, globals and part counts", ()),
    "somsd": Format("Graphs in the original benchmark's format", ("graph",)),
    "webdataset": Format(
        "Tar shards of pictures, classes, trees and masks", ("shard_size", "tree_as_text", "workers")
    ),
    "npz": Format("Arrays of pictures, masks and classes", ("workers",)),
    "fm-iqa": Format("Questions and answers, a file for each language", ("lang", "sentences", "image_root")),
    "vqa": Format("VQA v2's questions and annotations", ("lang", "image_root")),
    "chat": Format("JSONL of pictures and messages", ("lang", "sentences", "image_root")),
}
