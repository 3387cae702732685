"""The dataset under audit, with the means to make its samples again."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import chain, zip_longest
from typing import TypeVar

from polgen.audit.occlusion import OcclusionChecker
from polgen.dataset.layout import Row
from polgen.dataset.reader import DatasetFolder
from polgen.errors import PolgenError
from polgen.generation.stored import stored_generator
from polgen.generation.twins import TwinGenerator

Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]  # of a title and a total

_Item = TypeVar("_Item")


class Subject:
    """It pickles, for the workers."""

    def __init__(self, folder: DatasetFolder) -> None:
        self.folder = folder
        self.generator = stored_generator(folder)
        self.sight = OcclusionChecker(self.generator.pixmaps)
        self.is_twins = isinstance(self.generator, TwinGenerator)
        self.plan = (
            self.generator.finder.generator if isinstance(self.generator, TwinGenerator) else self.generator
        )

    @property
    def label(self) -> str:
        return self.plan.grammar.class_label.name

    @contextmanager
    def reading(self, row: Row) -> Iterator[None]:
        """A tree that is JSON, but not as polgen writes it, is the user's fault and no crash."""
        try:
            yield
        except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
            message = f"'{self.folder.root / row.tree}' is not a tree of this dataset's grammar"
            raise PolgenError(message, hint="run 'polgen verify'") from None


def in_turn(groups: Iterable[Iterable[_Item]]) -> Iterator[_Item]:
    """One from each group, then another from each, so that a rare group is reached early."""
    return (item for item in chain.from_iterable(zip_longest(*groups)) if item is not None)
