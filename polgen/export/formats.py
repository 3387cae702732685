"""The formats, and the options that each takes. The command line imports this, so it stays light."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from polgen.errors import OptionError, listing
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

    def check(self, format_name: str, *, from_grammar: bool) -> None:
        """Refuses another format's option. Workers can make a grammar's samples for any format."""
        takes = FORMATS[format_name].takes + ("workers",) * from_grammar
        for option, value in vars(self).items():
            if value not in (None, False) and option not in takes:
                formats = listing(formats_taking(option))
                raise OptionError(f"{{}} does not apply to '{format_name}': it is for {formats}", option)
        if format_name == "tu" and self.rules and self.graph == "parts":
            raise OptionError("{} cannot go with {} parts for 'tu': terminals take no rule", "rules", "graph")


class Format(NamedTuple):
    summary: str
    takes: tuple[str, ...]  # fields of ExportOptions
    names_pictures: bool = False  # by their paths in the dataset's folder, and holds none

    @property
    def in_shards(self) -> bool:
        return "shard_size" in self.takes


FORMATS = {
    "parquet": Format("Shards for Hugging Face, pandas and the Hub", ("shard_size", "workers")),
    "coco": Format("Parts with boxes, masks and keypoints", ("amodal", "polygons", "workers"), True),
    "tu": Format("Graphs for PyTorch Geometric's TUDataset", ("graph", "rules", "attributes")),
    "prolog": Format("Facts, examples and a bias for Popper", ("graph", "rules", "attributes", "positive")),
    "concepts": Format("A table of labels, globals and part counts", (), True),
    "somsd": Format("Graphs in the original benchmark's format", ("graph",)),
    "webdataset": Format(
        "Tar shards of pictures, classes, trees and masks", ("shard_size", "tree_as_text", "workers")
    ),
    "npz": Format("Arrays of pictures, masks and classes", ("workers",)),
    "fm-iqa": Format("Questions and answers, a file for each language", ("lang", "sentences", "image_root")),
    "vqa": Format("VQA v2's questions and annotations", ("lang", "image_root")),
    "chat": Format("JSONL of pictures and messages", ("lang", "sentences", "image_root")),
}


def formats_taking(option: str) -> list[str]:
    return [name for name, described in FORMATS.items() if option in described.takes]
