"""The names of a dataset's files."""

from __future__ import annotations

import re
from typing import NamedTuple

from polgen.scene import Tree

MANIFEST = "dataset.json"
CHECKSUMS = "checksums.sha256"
CARD = "README.md"
LABELS = "labels.csv"
SOURCE = "source"
QUESTIONS = "questions"  # has a checksums.sha256 of its own, with paths relative to that folder
RECORD = "questions.json"  # in that folder
SAMPLE_FOLDERS = ("images", "trees", "masks")

_SAMPLE_PATH = re.compile(
    r"(?:(?:images|masks)/[^/]+/[^/]+/([0-9]{6,})\.png|trees/[^/]+/[^/]+/([0-9]{6,})\.json)"
)


def format_id(number: int) -> str:
    return f"{number:06}"


def sample_number(path: str) -> int | None:
    """The id in a path that is shaped like a sample's."""
    found = _SAMPLE_PATH.fullmatch(path)
    return int(found[1] or found[2]) if found else None


class Row(NamedTuple):
    """A sample's line in labels.csv. Its paths are relative to the dataset."""

    id: str
    split: str
    label: str
    labels: dict[str, str]

    @classmethod
    def of(cls, tree: Tree) -> Row:
        return cls(tree["id"], tree["split"], tree["label"], tree["labels"])

    @property
    def image(self) -> str:
        return f"images/{self.split}/{self.label}/{self.id}.png"

    @property
    def tree(self) -> str:
        return f"trees/{self.split}/{self.label}/{self.id}.json"

    @property
    def mask(self) -> str:
        return f"masks/{self.split}/{self.label}/{self.id}.png"

    def paths(self, masks: bool) -> tuple[str, ...]:
        return (self.image, self.tree, self.mask) if masks else (self.image, self.tree)
