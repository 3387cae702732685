"""What can bear on what in a grammar, and which constants can reach a name. It errs toward "can"."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from polgen.errors import Span
from polgen.scene import Value


@dataclass(eq=False)
class Site:
    """A place in the grammar where a draw is made. Its address is made of names, never of lines."""

    scope: str  # "global", "canvas", "start", a symbol, or symbol.rule
    name: str  # of the statement, with the draw's ordinal where it is not the first
    span: Span
    options: Sequence[Value] = ()  # how to speak of each option of a discrete draw
    part: str | None = None  # the part being made, for a draw in its overrides
    is_whole: bool = True  # whether it is all of its statement's expression
    address: bytes = field(init=False)

    def __post_init__(self) -> None:
        self.address = f"|{self.scope}|{self.name}".encode()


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

    def is_drawn(self, causes: Iterable[Cause]) -> bool:
        """Whether what reads these can differ between samples."""
        return any(isinstance(cause, Site) or cause == GEOMETRY for cause in self.behind(causes))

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
