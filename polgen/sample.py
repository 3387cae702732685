"""A sample, and a source of samples. What uses them cannot tell whether they are made now or read from disk.

The painter and numpy are imported only when pixels are asked for, so commands that need none start quickly.
"""

from __future__ import annotations

import io
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Protocol

from polgen.errors import PolgenError, did_you_mean, listing
from polgen.scene import Tree

if TYPE_CHECKING:
    from numpy import bool_
    from numpy.typing import NDArray
    from PIL.Image import Image

    from polgen.dataset.layout import Row
    from polgen.dataset.manifest import Manifest
    from polgen.drawables import Assets
    from polgen.language.grammar import Grammar
    from polgen.language.sources import Sources
    from polgen.render.painter import Mask, Painting


class SampleContent(Protocol):
    """What a source gives to each of its samples."""

    @property
    def assets(self) -> Assets: ...

    def tree(self) -> Tree: ...

    def painting(self, with_mask: bool) -> Painting: ...

    def image(self) -> Image:
        """That of its painting."""

    def file(self, path: str) -> bytes | None:
        """None where the sample has no such file, so that it must be painted."""


class Sample:
    """One picture with its ground truth, from `Grammar.sample` or `Dataset.sample`.

    Pixels are painted or read when they are first asked for.
    """

    def __init__(self, row: Row, content: SampleContent) -> None:
        self._row = row
        self._content = content

    @property
    def id(self) -> str:
        """Such as "000007"."""
        return self._row.id

    @property
    def split(self) -> str:
        return self._row.split

    @property
    def label(self) -> str:
        """The class. Under a recipe's label noise it may be wrong, and `labels` has the true one."""
        return self._row.label

    @property
    def labels(self) -> dict[str, str]:
        """The value of each of the grammar's labels."""
        return self.tree["labels"]

    @property
    def image_path(self) -> str:
        """Where a dataset keeps the picture, relative to its folder."""
        return self._row.image

    @cached_property
    def tree(self) -> Tree:
        """What `json.load` gives for the sample's tree file."""
        return self._content.tree()

    @property
    def png(self) -> bytes:
        """The picture's file."""
        if (data := self._content.file(self._row.image)) is not None:
            return data
        from polgen.render.png import encode_painting

        return encode_painting(self._content.painting(False))

    @cached_property
    def image(self) -> Image:
        """In RGB."""
        data = self._content.file(self._row.image)
        return self._content.image() if data is None else _decoded(data)

    @cached_property
    def mask(self) -> Mask:
        """Height by width: the id of the terminal seen at each pixel, or 0 for the background."""
        import numpy as np

        if (data := self._content.file(self._row.mask)) is not None:
            picture = _decoded(data)
            return np.array(picture, np.uint8 if picture.mode == "L" else np.uint16)
        mask = self._content.painting(True).mask
        assert mask is not None
        return mask

    @cached_property
    def amodal_masks(self) -> Mapping[int, NDArray[bool_]]:
        """For each terminal's id, all the pixels that it covers, hidden or not."""
        from polgen.render.amodal import AmodalMasks

        return AmodalMasks(self.tree, self._content.assets)

    def graph(self, kind: Literal["tree", "parts"] = "tree", *, attributes: bool = False) -> Any:
        """The parse tree as a networkx DiGraph, or the terminals that share joints as a Graph.

        Nodes are ids, with `name`, `symbol`, `bbox` and `color`. `attributes=True` adds `rule` and
        `attributes`, which can give the label away.
        """
        from polgen.api.arguments import WrongValue, truth
        from polgen.graphs import networkx_graph

        if kind not in ("tree", "parts"):
            raise WrongValue(f"'kind' must be 'tree' or 'parts', but it is {kind!r}")
        return networkx_graph(self.tree, kind, truth("attributes", attributes))

    def __repr__(self) -> str:
        return f"<polgen.Sample {self.id} of {self.split}: {self.label!r}>"

    def __str__(self) -> str:
        """As `polgen parse-tree` prints it."""
        from polgen.views.outline import tree_text

        return tree_text(self.tree)

    def _repr_png_(self) -> bytes:
        return self.png

    def _repr_html_(self) -> str:
        from polgen.views.outline import sample_html

        return sample_html(self.tree, self.png)


class SampleSource(ABC):
    """Samples by id. It pickles, so a worker is given the source once, and then only ids."""

    name: str  # for messages
    split_counts: dict[str, int]  # with the splits that are empty

    @property
    @abstractmethod
    def manifest(self) -> Manifest:
        """What dataset.json holds, or would."""

    @property
    @abstractmethod
    def grammar_files(self) -> Sources: ...

    @property
    @abstractmethod
    def grammar(self) -> Grammar:
        """For its symbols, globals and words. Do not derive from it: --set and --where may not be applied."""

    @abstractmethod
    def number(self, split: str, place: int) -> int:
        """The id of the sample at this place in a split."""

    @abstractmethod
    def sample(self, number: int, *, lazy: bool = False) -> Sample:
        """It is refused if any of its files is damaged; with `lazy`, only when that file is used."""

    @abstractmethod
    def rows(self, split: str | None = None) -> Iterator[Row]:
        """Each sample's id, split, class and labels, in id order."""

    @abstractmethod
    def check_samples(self, numbers: Iterable[int]) -> None:
        """For work that reads no file of these samples: refuses one that is altered, and lets it be absent."""

    @property
    def assets(self) -> Assets:
        return self.grammar.assets

    @property
    def classes(self) -> list[str]:
        return self.manifest["classes"]

    @property
    def count(self) -> int:
        return sum(self.split_counts.values())

    @property
    def splits(self) -> dict[str, int]:
        """Those that have samples, with their counts."""
        return {name: count for name, count in self.split_counts.items() if count}

    def check_split(self, split: str) -> None:
        if split not in self.split_counts:
            hint = did_you_mean(split, self.splits) or f"it has {listing(self.splits)}"
            raise PolgenError(f"the dataset '{self.name}' has no split '{split}'", hint=hint)

    def numbers(self, split: str | None = None) -> Iterator[int]:
        if split is None:
            return iter(range(self.count))
        self.check_split(split)
        return (self.number(split, place) for place in range(self.split_counts[split]))

    def samples(self, split: str | None = None, *, lazy: bool = False) -> Iterator[Sample]:
        return (self.sample(number, lazy=lazy) for number in self.numbers(split))


def _decoded(png: bytes) -> Image:
    """A plain image that holds no file open."""
    from PIL import Image

    with Image.open(io.BytesIO(png), formats=["PNG"]) as picture:
        return picture.copy()
