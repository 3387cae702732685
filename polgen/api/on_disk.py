"""The samples of a dataset's folder."""

from __future__ import annotations

from array import array
from collections.abc import Sequence

from PIL import Image

from polgen.api import arguments
from polgen.api.dataset import Dataset, Transform
from polgen.api.sample import Sample
from polgen.dataset.layout import Row, format_id
from polgen.dataset.reader import DatasetFolder
from polgen.errors import PolgenError
from polgen.samples.pictures import StoredPictures, read_picture, row_of
from polgen.samples.tree_files import read_sound_tree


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
    return Dataset(OnDisk(DatasetFolder(arguments.path("path", path))), split, transform, classes)


class OnDisk:
    """It keeps a few bytes for each sample, in arrays, which forked workers share without copying."""

    def __init__(self, folder: DatasetFolder) -> None:
        self.name = str(folder.root)
        self.numbers = {split: array("I") for split in folder.manifest["splits"]}
        self.folders = array("I")  # by id, an index into `folder_names`
        indices: dict[tuple[str, str], int] = {}
        for number, row in enumerate(folder.rows()):
            self.numbers[row.split].append(number)
            self.folders.append(indices.setdefault((row.split, row.label), len(indices)))
        self.folder_names = list(indices)
        self.splits = {split: len(numbers) for split, numbers in self.numbers.items()}
        folder.root = self.root = folder.root.resolve()  # the caller may change folder later
        self.pictures = StoredPictures(folder)

    def classes(self) -> list[str]:
        return self.pictures.folder.classes

    def number(self, split: str, place: int) -> int:
        return self.numbers[split][place]

    def sample(self, number: int) -> Sample:
        row = self._row(number)
        tree = read_sound_tree(self.root / row.tree)
        if row_of(tree).tree != row.tree:
            message = f"'{self.root / row.tree}' has another id, split or class than labels.csv gives it"
            raise PolgenError(message, hint="run 'polgen verify'")
        return Sample(tree, self.pictures)

    def labelled_image(self, number: int) -> tuple[Image.Image, str]:
        row = self._row(number)
        return read_picture(self.root / row.image), row.label

    def _row(self, number: int) -> Row:
        return Row(format_id(number), *self.folder_names[self.folders[number]], {})
