from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from typing import Any, SupportsIndex

from PIL import Image

from polgen.api import arguments
from polgen.api.arguments import WrongValue
from polgen.dataset.reader import DatasetFolder
from polgen.errors import PolgenError, counted, did_you_mean, listing
from polgen.sample import Sample, SampleSource

Transform = Callable[[Image.Image], Any]


def open(
    path: arguments.PathLike,
    split: str | None = None,
    *,
    transform: Transform | None = None,
    classes: Sequence[str] | None = None,
) -> Dataset:
    """The dataset in a folder that polgen wrote: one split of it, or all.

    `classes` gives the class indices another order, such as that of another dataset.
    """
    folder = DatasetFolder(arguments.path("path", path))
    folder.root = folder.root.resolve()  # the caller may change folder later
    return Dataset(folder, split, transform, classes)


class Dataset:
    """Items `(image, class index)` in id order, from `Grammar.dataset`, `polgen.open` or `polgen.generate`.

    It is a map-style dataset for PyTorch's DataLoader. `transform` is called on each item's PIL image.
    """

    def __init__(
        self,
        source: SampleSource,
        split: str | None,
        transform: Transform | None,
        classes: Sequence[str] | None,
    ) -> None:
        if transform is not None and not callable(transform):
            raise arguments.wrong_type("transform", "a function of an image", transform)
        self.transform = transform
        self._source = source
        self._split: str | None = None
        self._split = None if split is None else self._checked_split(split)
        names = source.classes if classes is None else _checked_classes(classes)
        self._indices = {name: index for index, name in enumerate(names)}

    @property
    def classes(self) -> list[str]:
        """The names that the class indices stand for: the same in every split."""
        return list(self._indices)

    @property
    def splits(self) -> dict[str, int]:
        """How many of these samples each split has."""
        return {
            name: count for name, count in self._source.split_counts.items() if self._split in (None, name)
        }

    def subset(self, split: str) -> Dataset:
        """The samples of one split, with the same classes and transform."""
        subset = copy(self)
        subset._split = self._checked_split(split)
        return subset

    def sample(self, index: SupportsIndex) -> Sample:
        """All that is known of the item at this index. `transform` is not applied."""
        sample = self._source.sample(self._number(index), lazy=True)
        sample.tree  # noqa: B018  # a damaged one is refused here
        return sample

    def __len__(self) -> int:
        return self._source.count if self._split is None else self._source.split_counts[self._split]

    def __getitem__(self, index: SupportsIndex) -> tuple[Any, int]:
        sample = self._source.sample(self._number(index), lazy=True)
        if sample.label not in self._indices:
            message = f"sample {sample.id} is of class '{sample.label}', which is not among the classes"
            hint = f"they are {listing(self._indices)}: name them all with 'classes='"
            raise PolgenError(message, hint=hint)
        image = sample.image if self.transform is None else self.transform(sample.image)
        return image, self._indices[sample.label]

    def __iter__(self) -> Iterator[tuple[Any, int]]:
        return (self[index] for index in range(len(self)))

    def __repr__(self) -> str:
        size = f"{counted(len(self), 'sample')} in {counted(len(self._indices), 'class', 'classes')}"
        split = f", split {self._split}" if self._split else ""
        return f"<polgen.Dataset {self._source.name!r}{split}: {size}>"

    def _number(self, index: SupportsIndex) -> int:
        place, count = arguments.whole("index", index), len(self)
        if not -count <= place < count:
            raise IndexError(f"index {place} is out of range for a dataset of {counted(count, 'sample')}")
        place %= count
        return place if self._split is None else self._source.number(self._split, place)

    def _checked_split(self, split: object) -> str:
        name, known = arguments.text("split", split), self.splits
        if name not in known:
            hint = did_you_mean(name, known) or f"it has {listing(known)}"
            raise WrongValue(f"the dataset has no split '{name}'", hint=hint)
        if known[name]:
            self._source.number(name, 0)  # the source lists its splits now, and not in each DataLoader worker
        return name


def _checked_classes(classes: object) -> tuple[str, ...]:
    if isinstance(classes, str):
        raise arguments.wrong_type("classes", "a list of strings", classes)
    names = arguments.texts("classes", classes)
    if not names or len(set(names)) < len(names):
        raise WrongValue("'classes' must name each class once")
    return names
