from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from polgen.api.arguments import WrongValue, truth
from polgen.render.painter import Mask
from polgen.render.png import encode_image
from polgen.samples.pictures import AmodalMasks, Pictures
from polgen.scene import Tree


class Sample:
    """One picture with its ground truth, from `Grammar.sample` or `Dataset.sample`.

    Pixels are painted or read when they are first asked for.
    """

    def __init__(self, tree: Tree, pictures: Pictures) -> None:
        self._tree = tree
        self._pictures = pictures

    @property
    def id(self) -> str:
        """Such as "000007"."""
        return self._tree["id"]

    @property
    def split(self) -> str:
        return self._tree["split"]

    @property
    def label(self) -> str:
        """The class. Under a recipe's label noise it may be wrong, and `labels` has the true one."""
        return self._tree["label"]

    @property
    def labels(self) -> dict[str, str]:
        """The value of each of the grammar's labels."""
        return self._tree["labels"]

    @property
    def tree(self) -> Tree:
        """What `json.load` gives for the sample's tree file."""
        return self._tree

    @cached_property
    def image(self) -> Image.Image:
        """In RGB."""
        return self._pictures.image(self._tree)

    @cached_property
    def mask(self) -> Mask:
        """Height by width: the id of the terminal seen at each pixel, or 0 for the background."""
        return self._pictures.mask(self._tree)

    @cached_property
    def amodal_masks(self) -> Mapping[int, NDArray[np.bool_]]:
        """For each terminal's id, all the pixels that it covers, hidden or not."""
        return AmodalMasks(self._tree, self._pictures.pixmaps)

    def graph(self, kind: Literal["tree", "parts"] = "tree", *, attributes: bool = False) -> Any:
        """The parse tree as a networkx DiGraph, or the terminals that share joints as a Graph.

        Nodes are ids, with `name`, `symbol`, `bbox` and `color`. `attributes=True` adds `rule` and
        `attributes`, which can give the label away.
        """
        from polgen.samples.graphs import part_graph, tree_graph

        if kind not in ("tree", "parts"):
            raise WrongValue(f"'kind' must be 'tree' or 'parts', but it is {kind!r}")
        return (tree_graph if kind == "tree" else part_graph)(self._tree, truth("attributes", attributes))

    def __repr__(self) -> str:
        return f"<polgen.Sample {self.id} of {self.split}: {self.label!r}>"

    def __str__(self) -> str:
        """As `polgen parse-tree` prints it."""
        from polgen.views.outline import tree_text

        return tree_text(self._tree)

    def _repr_png_(self) -> bytes:
        return encode_image(self.image)

    def _repr_html_(self) -> str:
        from polgen.views.notebook import sample_html

        return sample_html(self._tree, self._repr_png_())
