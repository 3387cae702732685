"""The dataset under audit, with the means to make its samples again."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import chain, zip_longest
from pathlib import Path
from typing import Literal, TypeVar

from PIL.Image import DecompressionBombError

from polgen.audit.occlusion import OcclusionChecker
from polgen.dataset.layout import Row
from polgen.dataset.manifest import HOW_TO_MEND
from polgen.errors import PolgenError
from polgen.generation.stored import stored_generator
from polgen.generation.twins import TwinGenerator
from polgen.sample import Sample, SampleSource

_DAMAGE = LookupError, TypeError, ValueError, AttributeError, OverflowError, OSError, DecompressionBombError

_Item = TypeVar("_Item")


class AuditedDataset:
    """It pickles, for the workers."""

    def __init__(self, source: SampleSource) -> None:
        self.source = source
        self.generator = stored_generator(source)
        self.is_twins = isinstance(self.generator, TwinGenerator)
        self.plan = (
            self.generator.finder.generator if isinstance(self.generator, TwinGenerator) else self.generator
        )
        self.label = self.plan.grammar.class_label.name

    def __getstate__(self) -> dict[str, object]:
        """A grammar's assets do not pickle."""
        return {name: value for name, value in vars(self).items() if name != "occlusion"}

    @cached_property
    def occlusion(self) -> OcclusionChecker:
        return OcclusionChecker(self.generator.assets)

    @contextmanager
    def reading(self, sample: Sample, kind: Literal["tree", "image"] = "tree") -> Iterator[None]:
        """The audit reads altered files too. One that makes no sense is the user's fault, and no crash."""
        try:
            yield
        except (*_DAMAGE, SyntaxError):  # Pillow's word for a broken PNG
            path = getattr(Row(sample.id, sample.split, sample.label, {}), kind)
            message = f"'{Path(self.source.name, path)}' is too damaged to audit"
            raise PolgenError(message, hint=HOW_TO_MEND) from None


def in_turn(groups: Iterable[Iterable[_Item]]) -> Iterator[_Item]:
    """One from each group, then another from each, so that a rare group is reached early."""
    return (item for item in chain.from_iterable(zip_longest(*groups)) if item is not None)
