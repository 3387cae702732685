"""Draws by address: a value depends on where in the tree it is drawn, and not on the draws before it.

Datasets rest on every line here. A change to any of them changes the samples of every seed.
"""

from __future__ import annotations

from collections.abc import Sequence
from hashlib import blake2b
from typing import Any

from polgen import native
from polgen.language.flow import Site
from polgen.language.runtime import DerivationNode, Quantile

LONGEST_KEY = 80
_EMPTY_HASH = blake2b(digest_size=8)


def key_of(*names: object) -> bytes:
    return blake2b("\0".join(map(str, names)).encode(), digest_size=16).digest()


def child_key(key: bytes, name: str) -> bytes:
    """Short keys are only joined, since each draw hashes its whole address anyway."""
    key += f"/{name}".encode()
    return key if len(key) <= LONGEST_KEY else shortened(key)


def shortened(key: bytes) -> bytes:
    return blake2b(key, digest_size=16).digest()


def plain_uniform_hash(address: bytes) -> float:
    """An even draw from between 0 and 1, which is never either."""
    state = _EMPTY_HASH.copy()  # quicker than making one
    state.update(address)
    return ((int.from_bytes(state.digest()) >> 12) + 0.5) * 2.0**-52


uniform_hash = native.compiled.uniform_hash if native.compiled else plain_uniform_hash


def option_at(position: float, weights: Sequence[float]) -> int:
    """The option that lies at this share of the total weight."""
    remaining = position * sum(weights)
    index = 0
    for weight in weights:
        remaining -= weight
        if remaining < 0.0:
            return index
        index += 1  # noqa: SIM113  # quicker than `enumerate`
    return max((index for index, weight in enumerate(weights) if weight), default=0)


def shuffled(count: int, key: bytes) -> list[int]:
    return sorted(range(count), key=lambda index: uniform_hash(b"%b%d" % (key, index)))


class Sampling:
    """Draws as the grammar declares."""

    def __init__(self) -> None:
        self.made = 0

    def real(
        self, node: DerivationNode, site: Site, quantile: Quantile, first: float, second: float
    ) -> float:
        self.made += 1
        return quantile(uniform_hash(node.salt + site.address), first, second)

    def whole(self, node: DerivationNode, site: Site, low: int, high: int) -> int:
        self.made += 1
        number = low + int(uniform_hash(node.salt + site.address) * (high - low + 1))
        return number if number < high else high

    def option(self, node: DerivationNode, site: Site, weights: Sequence[float]) -> int:
        self.made += 1
        return option_at(uniform_hash(node.salt + site.address), weights)

    def item(self, node: DerivationNode, site: Site, items: Sequence[Any]) -> int:
        self.made += 1
        position = int(uniform_hash(node.salt + site.address) * len(items))
        return position if position < len(items) else position - 1

    def first_try(self, node: DerivationNode) -> int:
        return 0

    def try_again(self, node: DerivationNode, number: int) -> bool:
        return True
