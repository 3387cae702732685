"""Conditions on asking a question. They are called as functions are, but stand in no program."""

from __future__ import annotations

from collections.abc import Callable

from polgen.questions.margins import gap
from polgen.questions.palette import shade_of
from polgen.questions.view import View

_APART = 4  # pixels between boxes


def narrowed(view: View, before: list[int], after: list[int]) -> bool:
    """Whether a step set aside something that can be seen, and so was needed."""
    return any(view.seen[node] for node in before if node not in after)


def several(view: View, nodes: list[int]) -> bool:
    return sum(view.seen[node] for node in nodes) > 1


def present(view: View, *symbols: str) -> bool:
    return any(symbol in view.symbols for symbol in symbols)


def absent(view: View, *symbols: str) -> bool:
    return not present(view, *symbols)


def among(view: View, node: int, *symbols: str) -> bool:
    return view.symbols[node] in symbols


def unlike_background(view: View, color: str) -> bool:
    return shade_of(view.background).name != color


def rest_apart(view: View, node: int, nodes: list[int]) -> bool:
    """Whether those of `nodes` that are not joined to `node` keep clear of it."""
    joined = view.joined.get(node, [])
    return all(other == node or other in joined or gap(view, node, other) >= _APART for other in nodes)


CONDITIONS: dict[str, Callable[..., bool]] = {
    run.__name__: run for run in (narrowed, several, present, absent, among, unlike_background, rest_apart)
}
