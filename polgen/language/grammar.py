"""A checked grammar: its symbols, rules, statements and labels, as plain data."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from polgen.drawables import Artwork, Assets
from polgen.drawables.pictures import Picture
from polgen.errors import Diagnostic, Span
from polgen.geometry import Point
from polgen.language.flow import Fact, Flow, Site
from polgen.language.sources import Sources
from polgen.language.typed import Formula
from polgen.language.types import Type
from polgen.pixmaps import Pixmap


class Block(NamedTuple):
    steps: list[Step]
    cost: int
    span: Span


class PartName(NamedTuple):
    name: str
    indexed: Formula | None  # gives the name with its index, for a part that has one
    span: Span


class End(NamedTuple):
    part: PartName
    point: str
    offset: Formula | None


@dataclass(slots=True)
class Part:
    name: PartName
    symbol: Symbol
    attributes: dict[str, Any]  # every attribute, with the values that are constant
    overrides: list[tuple[str, Formula]]
    defaults: list[tuple[str, Formula]]  # those still to be worked out for this instance
    rebinds: list[tuple[str, Formula]]


class Let(NamedTuple):
    slot: object
    value: Formula
    fact: Fact


class Set(NamedTuple):
    name: str
    value: Formula
    fact: Fact


class Require(NamedTuple):
    test: Formula
    span: Span


class Ensure(NamedTuple):
    test: Formula
    span: Span


class Join(NamedTuple):
    ends: list[End]
    span: Span


class Tie(NamedTuple):
    point: str
    end: End


class Place(NamedTuple):
    end: End
    at: Formula
    span: Span


class When(NamedTuple):
    test: Formula
    block: Block


class For(NamedTuple):
    slot: object
    start: Formula
    stop: Formula
    block: Block


Step = Part | Let | Set | Require | Ensure | Join | Tie | Place | When | For


@dataclass(eq=False)
class Rule:
    name: str
    span: Span
    weight: Formula
    guard: Formula | None
    block: Block
    ensures: bool


@dataclass(eq=False)
class Symbol:
    """A primitive, which has a pixmap, or a nape, which has rules."""

    name: str
    span: Span
    is_primitive: bool
    types: dict[str, Type] = field(default_factory=dict)  # of all its attributes
    defaults: dict[str, Formula] = field(default_factory=dict)
    points: dict[str, Point] = field(default_factory=dict)  # a nape's are those of an empty rule
    moving_points: list[tuple[str, Formula]] = field(default_factory=list)
    pixmap: Pixmap | None = None
    rules: list[Rule] = field(default_factory=list)
    choice: Site | None = None  # None where it has one rule that always applies
    weights: list[float] | None = None  # where they are the same for every node
    cost: int = 0


@dataclass(eq=False)
class Label:
    name: str
    span: Span
    value: Formula  # gives the label's text
    needs_layout: bool
    declared: dict[str, Span] = field(default_factory=dict)  # the values that are written down
    closed: bool = False  # whether it can have no other


@dataclass(eq=False)
class Grammar:
    sources: Sources
    width: int
    height: int
    clip: bool
    background: Formula
    globals: dict[str, Formula]
    symbols: dict[str, Symbol]
    start: Part
    start_place: tuple[str, Formula] | None
    labels: list[Label]
    class_label: Label  # one of `labels`, or the start node's rule where there are none
    early_requires: list[Require]  # they name no label
    late_requires: list[Require]
    sites: list[Site]
    flow: Flow
    formulas: list[Formula]  # all of them, wherever they stand
    cost: int
    warnings: list[Diagnostic] = field(default_factory=list)

    @cached_property
    def assets(self) -> Assets:
        assets = Assets(self.sources.files)
        for name, symbol in self.symbols.items():
            if symbol.pixmap:
                assets.artworks[name] = Artwork(Picture(symbol.pixmap))
        return assets


def steps_within(block: Block) -> list[Step]:
    """A block's steps, with those of the blocks inside it."""
    found: list[Step] = []
    for step in block.steps:
        found.append(step)
        if isinstance(step, When | For):
            found += steps_within(step.block)
    return found
