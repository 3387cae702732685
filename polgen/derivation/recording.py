"""Draws that are written down, and can be given other outcomes: for messages, twins and the audit."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from polgen.derivation.draws import Sampling, option_at, uniform_hash
from polgen.errors import Diagnostic
from polgen.language.flow import GEOMETRY, Site
from polgen.language.grammar import Grammar
from polgen.language.runtime import DerivationNode, Quantile
from polgen.language.types import as_json, shown

_CHOICES_SHOWN = 10


@dataclass(slots=True)
class Draw:
    address: bytes
    node: DerivationNode
    site: Site
    outcome: float  # an option's index, counted from 0, or a continuous draw's share
    value: Any
    count: int | None  # of options; None for a continuous draw
    weights: Sequence[float] | None  # None where the options are equally likely
    making: str | None

    @property
    def is_a_choice(self) -> bool:
        """Whether it could have come out otherwise."""
        return sum(map(bool, self.weights)) > 1 if self.weights else self.count != 1

    def chance_of(self, outcome: float) -> float:
        """For a discrete draw."""
        return self.weights[int(outcome)] / sum(self.weights) if self.weights else 1 / (self.count or 1)

    @property
    def part(self) -> str | None:
        """The path of the node that the draw belongs to; None for a global or the canvas."""
        if self.site.scope in ("global", "canvas"):
            return None
        if self.making is None or self.site.scope == "start":
            return self.node.path
        return f"{self.node.path}.{self.making}".removeprefix(".")

    @property
    def name(self) -> str:
        """Of the global, attribute or statement that makes the draw."""
        return self.site.name[len(self.site.part) + 1 :] if self.site.part else self.site.name

    def __str__(self) -> str:
        part = self.part
        if self.site.name == "rule":
            return f"{part or self.node.name} takes rule '{self.value}'"
        owner = f"{part}: " if part else ""
        if self.site.is_whole:
            return f"{owner}{self.name} = {shown(self.value)}"
        return f"{owner}{self.site.span.brief(30)} = {shown(self.value)} in '{self.name.partition('#')[0]}'"


class Recording(Sampling):
    """Draws as Sampling does, but for the outcomes in `forced`, and keeps a list.

    With `tries`, each block with an `ensure` runs once, as the try that passed in that earlier recording.
    """

    def __init__(
        self, forced: Mapping[bytes, float] | None = None, tries: Mapping[bytes, int] | None = None
    ) -> None:
        super().__init__()
        self.forced = forced or {}
        self.draws: list[Draw] = []
        self.tries = dict(tries or {})
        self._block_starts: dict[bytes, int] = {}
        self._pinned_blocks = set(self.tries)

    def choose(self, address: bytes, site: Site, count: int | None, weights: Sequence[float] | None) -> float:
        outcome = self.forced.get(address)
        if outcome is not None:
            return outcome
        return self.by_the_odds(uniform_hash(address), count, weights)

    @staticmethod
    def by_the_odds(position: float, count: int | None, weights: Sequence[float] | None) -> float:
        if count is None:
            return position
        return option_at(position, weights) if weights else min(count - 1, int(position * count))

    def real(
        self, node: DerivationNode, site: Site, quantile: Quantile, first: float, second: float
    ) -> float:
        draw = self._record(node, site, None, None)
        value = draw.value = quantile(draw.outcome, first, second)
        return value

    def whole(self, node: DerivationNode, site: Site, low: int, high: int) -> int:
        draw = self._record(node, site, high - low + 1, None)
        value = draw.value = low + int(draw.outcome)
        return value

    def option(self, node: DerivationNode, site: Site, weights: Sequence[float]) -> int:
        draw = self._record(node, site, len(weights), weights)
        draw.value = site.options[int(draw.outcome)]
        return int(draw.outcome)

    def item(self, node: DerivationNode, site: Site, items: Sequence[Any]) -> int:
        draw = self._record(node, site, len(items), None)
        draw.value = as_json(items[int(draw.outcome)])
        return int(draw.outcome)

    def first_try(self, node: DerivationNode) -> int:
        self._block_starts[node.key] = len(self.draws)
        return self.tries.setdefault(node.key, 0)

    def try_again(self, node: DerivationNode, number: int) -> bool:
        if node.key in self._pinned_blocks:
            return False
        self.tries[node.key] = number
        del self.draws[self._block_starts[node.key] :]
        return True

    def _record(
        self, node: DerivationNode, site: Site, count: int | None, weights: Sequence[float] | None
    ) -> Draw:
        self.made += 1
        address = node.salt + site.address
        outcome = self.choose(address, site, count, weights)
        draw = Draw(address, node, site, outcome, None, count, weights, node.making if site.part else None)
        self.draws.append(draw)
        return draw


def choices_note(grammar: Grammar, draws: list[Draw], problem: Diagnostic) -> tuple[str, ...]:
    """The draws that lead to a fault: those that bear on it where that is known, else the last ones."""
    causes = grammar.flow.behind(grammar.flow.read_at(problem.span))
    real_choices = [draw for draw in draws if draw.is_a_choice]
    is_known = bool(causes) and GEOMETRY not in causes
    leading = [draw for draw in real_choices if draw.site in causes or not is_known]
    if not leading:
        return ()
    listed = "; ".join(map(str, leading[-_CHOICES_SHOWN:]))
    more = f" (and {len(leading) - _CHOICES_SHOWN:,} before)" if len(leading) > _CHOICES_SHOWN else ""
    return (f"the choices that lead there: {listed}{more}",)
