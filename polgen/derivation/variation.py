"""Derives a sample again with one draw changed and all the others kept."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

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
        self, earlier: Mapping[bytes, Draw], tries: Mapping[bytes, int], forced: Mapping[bytes, float]
    ):
        super().__init__(forced, tries)
        self.earlier = earlier
        self._low = 0

    def whole(self, node: DerivationNode, site: Site, low: int, high: int) -> int:
        self._low = low
        return super().whole(node, site, low, high)

    def choose(self, address: bytes, site: Site, count: int | None, weights: Sequence[float] | None) -> float:
        kept = self.earlier.get(address)
        if kept and address not in self.forced:
            if count is None or (weights and weights[int(kept.outcome)]):
                return kept.outcome
            if not weights and isinstance(kept.value, int) and 0 <= kept.value - self._low < count:
                return kept.value - self._low
        return super().choose(address, site, count, weights)


class Variations:
    def __init__(self, derivation: Derivation) -> None:
        self.derivation = derivation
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
        run = Run(_Keeping(self._by_address, self._tries, forced), WORK_BUDGET)
        try:
            return attempt(self.derivation.grammar, run, self.derivation.key, pinned)
        except (Rejected, OutOfWork, PolgenError):
            return None
