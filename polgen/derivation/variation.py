"""Derives a sample again with one draw changed and all the others kept."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

from polgen.derivation.attempt import Derivation, attempt
from polgen.derivation.draws import uniform_hash
from polgen.derivation.recording import Draw, Recording
from polgen.derivation.rejection import Rejected
from polgen.errors import PolgenError
from polgen.language.flow import Site
from polgen.language.limits import WORK_BUDGET
from polgen.language.runtime import DerivationNode, OutOfWork, Run
from polgen.scene import Value

_MOST_OUTCOMES = 32
_SHARES_TO_TRY = (0.002, 0.998, 0.1, 0.9, 0.3, 0.7, 0.5, 0.2, 0.8, 0.4, 0.6)


class _Keeping(Recording):
    """Keeps each earlier outcome for as long as it is possible, even where its odds have changed."""

    def __init__(
        self,
        earlier: Mapping[bytes, Draw],
        tries: Mapping[bytes, int],
        forced: Mapping[bytes, float],
        retry: bool,
    ):
        super().__init__(forced, tries)
        self.earlier = earlier
        self._low: int | None = None  # of the `randint` that is being drawn
        if retry:
            self._pinned_blocks.clear()

    def whole(self, node: DerivationNode, site: Site, low: int, high: int) -> int:
        self._low = low
        return super().whole(node, site, low, high)

    def item(self, node: DerivationNode, site: Site, items: Sequence[Any]) -> int:
        self._low = None
        return super().item(node, site, items)

    def choose(self, address: bytes, site: Site, count: int | None, weights: Sequence[float] | None) -> float:
        kept = self.earlier.get(address)
        if kept and address not in self.forced:
            if count is None or (weights and weights[int(kept.outcome)]):
                return kept.outcome
            outcome = kept.outcome if self._low is None or weights else kept.value - self._low
            if not weights and 0 <= outcome < count:
                return outcome
        return super().choose(address, site, count, weights)


class Variations:
    """With `retry`, an `ensure` that a change breaks runs its block again. Without, the change is given up."""

    def __init__(self, derivation: Derivation, retry: bool = False) -> None:
        self.derivation = derivation
        self._retry = retry
        recording = derivation.draws
        if not isinstance(recording, Recording):
            recording = Recording()
            attempt(derivation.grammar, Run(recording, math.inf), derivation.key, derivation.pinned)
        self.draws = recording.draws
        self._tries = recording.tries
        self._by_address = {draw.address: draw for draw in self.draws}

    def outcomes(self, draw: Draw) -> list[float]:
        """Other outcomes to try. The first follows the grammar's odds; a continuous one is well away."""
        position = uniform_hash(draw.address + b"|other")
        if draw.count is None:
            return [(draw.outcome + 0.25 + position / 2) % 1 or 0.5, *_SHARES_TO_TRY]
        count, weights = draw.count, draw.weights
        if weights is None and count > _MOST_OUTCOMES:
            spread = [int(position * count), 0, count - 1, *(int(part * count) for part in _SHARES_TO_TRY)]
            return [outcome for outcome in dict.fromkeys(spread) if outcome != draw.outcome]
        odds = weights or [1] * count
        others = [outcome for outcome in range(count) if odds[outcome] and outcome != draw.outcome]
        # An exponential race gives a weighted order.
        others.sort(
            key=lambda outcome: -math.log(uniform_hash(b"%b|%d" % (draw.address, outcome))) / odds[outcome]
        )
        return list(others)

    def changed(self, draw: Draw, outcome: float) -> Derivation | None:
        """None where the grammar would not keep the result."""
        return self._replay({draw.address: outcome}, self.derivation.pinned)

    def repinned(self, name: str, value: Value) -> Derivation | None:
        return self._replay({}, {**self.derivation.pinned, name: value})

    def _replay(self, forced: Mapping[bytes, float], pinned: Mapping[str, Value]) -> Derivation | None:
        run = Run(_Keeping(self._by_address, self._tries, forced, self._retry), WORK_BUDGET)
        try:
            return attempt(self.derivation.grammar, run, self.derivation.key, pinned)
        except (Rejected, OutOfWork, PolgenError):
            return None
