"""Gives a copy what its original was given, and the draws that it made."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from polgen.errors import Span
from polgen.language.flow import Site
from polgen.language.grammar import Part
from polgen.language.runtime import DerivationNode, Draws, Quantile, fault

_TRIES_OF_A_COPY = 100  # its `ensure` may fail for the draws that it must keep


def copied(
    owner: DerivationNode, part: Part, original: DerivationNode, attributes: dict[str, Any]
) -> tuple[dict[str, Span], dict[str, Any]]:
    """Adds what the original was given to `attributes`. Returns where each is written, and the rebound globals."""
    assert part.original
    if original.end is None:
        raise fault("copy", f"'{original.name}' cannot be copied before it is finished", part.original.span)
    attributes.update(original.given)
    rebound = {
        name: value
        for name, value in original.globals.items()
        if value is not owner.globals[name] or name in (original.rebound or ())
    }
    return dict.fromkeys(original.given, part.original.span) | part.given, rebound


def prepare_for_copies(node: DerivationNode, original: DerivationNode | None, given: Iterable[str]) -> None:
    node.outcomes, node.is_copy = {}, original is not None
    node.given = {name: node.attributes[name] for name in given}
    if node.attributes["color"] is not None:
        node.given["color"] = node.attributes["color"]
    above = node.parent and node.parent.original
    node.original = original or (above and above.parts.get(node.name))


class Copying:
    """Keeps each node's outcomes. One that its original had is taken again, if it is still possible.

    A repeated draw never reaches `inner`, so a twin that changes the original changes its copies too.
    """

    def __init__(self, inner: Draws) -> None:
        self.inner = inner
        self.made = 0

    def real(
        self, node: DerivationNode, site: Site, quantile: Quantile, first: float, second: float
    ) -> float:
        def noting(share: float, first: float, second: float) -> float:
            return quantile(self._keep(node, site, share), first, second)

        share = _earlier(node, site)
        if share is None:
            return self.inner.real(node, site, noting, first, second)
        return noting(share, first, second)

    def whole(self, node: DerivationNode, site: Site, low: int, high: int) -> int:
        number = _earlier(node, site)
        if number is None or not low <= number <= high:
            number = self.inner.whole(node, site, low, high)
        return int(self._keep(node, site, number))

    def option(self, node: DerivationNode, site: Site, weights: Sequence[float]) -> int:
        option = _earlier(node, site)
        if option is None or not weights[int(option)]:
            option = self.inner.option(node, site, weights)
        return int(self._keep(node, site, option))

    def item(self, node: DerivationNode, site: Site, items: Sequence[Any]) -> int:
        position = _earlier(node, site)
        if position is None or position >= len(items):
            position = self.inner.item(node, site, items)
        return int(self._keep(node, site, position))

    def first_try(self, node: DerivationNode) -> int:
        return self.inner.first_try(node)

    def try_again(self, node: DerivationNode, number: int) -> bool:
        return not (node.original and number > _TRIES_OF_A_COPY) and self.inner.try_again(node, number)

    def _keep(self, node: DerivationNode, site: Site, outcome: float) -> float:
        self.made += 1
        node.outcomes[node.salt[len(node.key) :], site] = outcome
        return outcome


def _earlier(node: DerivationNode, site: Site) -> float | None:
    return node.original.outcomes.get((node.salt[len(node.key) :], site)) if node.original else None
