"""Which split each id belongs to, and how classes and rates are spread evenly. None of it depends on -n."""

from __future__ import annotations

import math
import threading
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from polgen.derivation.draws import key_of, shuffled, uniform_hash

_BLOCK = 256
_STRATA = 100


class SplitOrder:
    """Assigns ids to splits by Balinski and Young's quota method: each is always within one of its share."""

    def __init__(self, weights: Sequence[Fraction]) -> None:
        unit = math.lcm(*(weight.denominator for weight in weights))
        whole = [int(weight * unit) for weight in weights]
        self._weights = [weight // math.gcd(*whole) for weight in whole]
        self._period = sum(self._weights)
        self._counts_by_block = [[0] * len(whole)]  # at the start of each block of ids in the period
        self._lock = threading.Lock()
        self._places = lru_cache(maxsize=64)(self._assign)

    def place(self, number: int) -> tuple[int, int]:
        """The split of an id, and how many ids of that split come before it."""
        rounds, position = divmod(number, self._period)
        split, before = self._places(position // _BLOCK)[position % _BLOCK]
        return split, rounds * self._weights[split] + before

    def counts(self, total: int) -> list[int]:
        rounds, position = divmod(total, self._period)
        counts = self._counts_before(position // _BLOCK)
        self._advance(counts, position % _BLOCK)
        return [rounds * weight + count for weight, count in zip(self._weights, counts, strict=True)]

    def _assign(self, block: int) -> list[tuple[int, int]]:
        return self._advance(self._counts_before(block), _BLOCK)

    def _counts_before(self, block: int) -> list[int]:
        with self._lock:
            while len(self._counts_by_block) <= block:
                counts = self._counts_by_block[-1].copy()
                self._advance(counts, _BLOCK)
                self._counts_by_block.append(counts)
        return self._counts_by_block[block].copy()

    def _advance(self, counts: list[int], steps: int) -> list[tuple[int, int]]:
        weights, assigned, first = self._weights, [], sum(counts) + 1
        for total in range(first, first + steps):
            best = -1
            for split, (count, weight) in enumerate(zip(counts, weights, strict=True)):
                has_room = count * self._period < total * weight
                if has_room and (best < 0 or weight * (counts[best] + 1) > weights[best] * (count + 1)):
                    best = split
            assigned.append((best, counts[best]))
            counts[best] += 1
        return assigned


@lru_cache(maxsize=256)
def _permutation(size: int, *address: object) -> list[int]:
    return shuffled(size, key_of(*address))


def shuffled_cycle(size: int, place: int, *address: object) -> int:
    """Each run of `size` places has every number below `size` once, in an order of its own."""
    turn, position = divmod(place, size)
    return _permutation(size, *address, turn)[position]


def stratified_uniform(place: int, *address: object) -> float:
    """A draw from 0 to 1 that falls once in each hundredth over a hundred places, so rates come out as asked."""
    return (
        shuffled_cycle(_STRATA, place, *address) + uniform_hash(key_of(*address, "within", place))
    ) / _STRATA
