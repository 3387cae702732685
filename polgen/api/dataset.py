from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from typing import Any, Protocol, SupportsIndex

from PIL import Image

from polgen.api import arguments
from polgen.api.arguments import WrongValue
from polgen.api.sample import Sample
from polgen.dataset.layout import format_id
from polgen.errors import PolgenError, counted, did_you_mean, listing

Transform = Callable[[Image.Image], Any]


class Supply(Protocol):
    """Samples by id, made on demand or read from disk. It pickles."""

    name: str
    splits: dict[str, int]

    def classes(self) -> list[str]: ...

    def number(self, split: str, place: int) -> int:
        """The id of the sample at this place in a split."""

    def sample(self, number: int) -> Sample: ...

    def labelled_image(self, number: int) -> tuple[Image.Image, str]: ...


class Dataset:
    """Items `(image, class index)` in id order, from `Grammar.dataset`, `polgen.open` or `polgen.generate`.

    It is a map-style dataset for PyTorch's DataLoader. `transform` is called on each item's PIL image.
    """

    def __init__(
        self, supply: Supply, split: str | None, transform: Transform | None, classes: Sequence[str] | None
    ) -> None:
        if transform is not None and not callable(transform):
            raise arguments.wrong_type("transform", "a function of an image", transform)
        self.transform = transform
        self._supply = supply
        self._split = None if split is None else _checked_split(split, supply.splits)
        names = supply.classes() if classes is None else _checked_classes(classes)
        self._indices = {name: index for index, name in enumerate(names)}

    @property
    def classes(self) -> list[str]:
        """The names that the class indices stand for: the same in every split."""
        return list(self._indices)

    @property
    def splits(self) -> dict[str, int]:
        """How many of these samples each split has."""
        return {name: count for name, count in self._supply.splits.items() if self._split in (None, name)}

    def subset(self, split: str) -> Dataset:
        """The samples of one split, with the same classes and transform."""
        subset = copy(self)
        subset._split = _checked_split(split, self.splits)
        return subset

    def sample(self, index: SupportsIndex) -> Sample:
        """All that is known of the item at this index. `transform` is not applied."""
        return self._supply.sample(self._number(index))

    def __len__(self) -> int:
        return sum(self.splits.values())

    def __getitem__(self, index: SupportsIndex) -> tuple[Any, int]:
        number = self._number(index)
        image, label = self._supply.labelled_image(number)
        if label not in self._indices:
            message = f"sample {format_id(number)} is of class '{label}', which is not among the classes"
            raise PolgenError(
                message, hint=f"they are {listing(self._indices)}: name them all with 'classes='"
            )
        return image if self.transform is None else self.transform(image), self._indices[label]

    def __iter__(self) -> Iterator[tuple[Any, int]]:
        return (self[index] for index in range(len(self)))

    def __repr__(self) -> str:
        size = f"{counted(len(self), 'sample')} in {counted(len(self._indices), 'class', 'classes')}"
        split = f", split {self._split}" if self._split else ""
        return f"<polgen.Dataset {self._supply.name!r}{split}: {size}>"

    def _number(self, index: SupportsIndex) -> int:
        place, count = arguments.whole("index", index), len(self)
        if not -count <= place < count:
            raise IndexError(f"index {place} is out of range for a dataset of {counted(count, 'sample')}")
        place %= count
        return place if self._split is None else self._supply.number(self._split, place)


def _checked_split(split: object, known: dict[str, int]) -> str:
    name = arguments.text("split", split)
    if name not in known:
        hint = did_you_mean(name, known) or f"it has {listing(known)}"
        raise WrongValue(f"the dataset has no split '{name}'", hint=hint)
    return name


def _checked_classes(classes: object) -> tuple[str, ...]:
    if isinstance(classes, str):
        raise arguments.wrong_type("classes", "a list of strings", classes)
    names = arguments.texts("classes", classes)
    if not names or len(set(names)) < len(names):
        raise WrongValue("'classes' must name each class once")
    return names
