"""What can bear on what in a grammar, and which constants can reach a name. It errs toward "can"."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from polgen.errors import Span
from polgen.language.runtime import Site
from polgen.scene import Value


class Fact(NamedTuple):
    """Something that differs between samples, for all nodes of a symbol at once."""

    kind: str  # "global", "let", "label", "initial", "final", "rule", "exists" or "geometry"
    owner: Hashable = None
    name: str = ""


class Constant(NamedTuple):
    value: Value
    span: Span


GEOMETRY = Fact("geometry")
COMPUTED = None  # an origin that is not known

Cause = Fact | Site
Origin = Constant | Fact | None


class Flow:
    def __init__(self) -> None:
        self._causes: dict[Cause, set[Cause]] = defaultdict(set)
        self._origins: dict[Fact, list[Origin]] = defaultdict(list)
        self._readings: dict[Span, list[Cause]] = {}

    def add(self, fact: Fact, causes: Iterable[Cause], origins: Iterable[Origin] = ()) -> None:
        self._causes[fact].update(causes)
        self._origins[fact].extend(origins)

    def note_reading(self, span: Span, causes: list[Cause]) -> None:
        self._readings[span] = causes

    def read_at(self, span: Span | None) -> list[Cause]:
        """What the expression at this place reads."""
        if span is None:
            return []
        if span in self._readings:
            return self._readings[span]
        touching = (outer for outer in self._readings if outer.start < span.end and span.start < outer.end)
        return next((self._readings[outer] for outer in touching if outer.source is span.source), [])

    def behind(self, causes: Iterable[Cause]) -> set[Cause]:
        """These, and all that can bear on them."""
        found = set(causes)
        pending = list(found)
        while pending:
            fresh = self._causes.get(pending.pop(), set()) - found
            found |= fresh
            pending += fresh
        return found

    def constants(self, origins: Iterable[Origin]) -> tuple[list[Constant], bool]:
        """The constants that can arrive from these origins, and whether nothing else can."""
        found, closed = [], True
        seen: set[Fact] = set()
        pending = list(origins)
        while pending:
            origin = pending.pop()
            if isinstance(origin, Constant):
                found.append(origin)
            elif origin is None:
                closed = False
            elif origin not in seen:
                seen.add(origin)
                pending += self._origins.get(origin, [COMPUTED])
        return sorted(found, key=lambda constant: constant.span.start), closed
