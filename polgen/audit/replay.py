"""Derives a sample again with each draw changed, to see what the class and the features follow from."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from polgen.audit.audited import AuditedDataset
from polgen.derivation.attempt import Derivation
from polgen.derivation.draws import uniform_hash
from polgen.derivation.recording import Draw
from polgen.derivation.variation import Variations
from polgen.language.flow import GEOMETRY
from polgen.scene import Tree

_NODES_FOR_A_SAMPLE = 30_000
_OUTCOMES = 5
_CONTINUOUS_OUTCOMES = 3  # one well away, and both extremes


class DrawName(NamedTuple):
    """The same draw in every sample."""

    site: bytes
    part: str | None
    name: str

    @classmethod
    def of(cls, draw: Draw) -> DrawName:
        return cls(draw.site.address, draw.part, draw.name)

    def __str__(self) -> str:
        return f"{self.part}: {self.name}" if self.part else self.name


class DrawChange(NamedTuple):
    draw: Draw
    outcome: float
    result: Derivation | None  # None where a rule's own `require` or `ensure` forbids it


class Replay:
    """Top-level conditions and the canvas's edge are lifted: they say which samples are kept, and not
    what decides the class. Otherwise a `where` that ties a colour to the class would hide the true cause.
    """

    def __init__(self, dataset: AuditedDataset, number: int) -> None:
        self.tree, self.source, _ = dataset.generator.make(number)
        self.changes_made = 0
        self._dataset, self._number = dataset, number
        grammar = self.source.grammar
        lenient = replace(grammar, early_requires=[], late_requires=[], clip=True)
        self._variations = Variations(replace(self.source, grammar=lenient))
        self.causes = grammar.flow.behind(grammar.class_label.value.reads)

    @property
    def work(self) -> int:
        """In nodes derived."""
        return (2 + self.changes_made) * len(self.source.nodes)

    def changes(self, is_wanted: Callable[[Draw], bool]) -> Iterator[DrawChange]:
        """Of the draws that the grammar's text allows to bear on the class, in an order of this sample's."""
        draws = [
            draw for draw in self._variations.draws if GEOMETRY in self.causes or draw.site in self.causes
        ]
        for draw in sorted(filter(is_wanted, draws), key=lambda draw: uniform_hash(draw.address + b"|audit")):
            most = _OUTCOMES if draw.count else _CONTINUOUS_OUTCOMES
            for outcome in self._variations.outcomes(draw)[:most]:
                if self.changes_made and self.work > _NODES_FOR_A_SAMPLE:
                    return
                self.changes_made += 1
                yield DrawChange(draw, outcome, self._variations.changed(draw, outcome))

    def tree_of(self, derivation: Derivation) -> Tree:
        return self._dataset.generator.tree_of(derivation, self._number, self.tree["split"])

    def is_allowed(self, change: DrawChange) -> bool:
        """Whether the dataset could have had the changed sample."""
        return Variations(self.source).changed(change.draw, change.outcome) is not None
