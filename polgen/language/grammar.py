"""A checked grammar: its symbols, rules, statements and labels, as plain data."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from polgen.drawables import Artwork, Assets
from polgen.errors import Diagnostic, Span
from polgen.geometry import Point
from polgen.language.flow import Fact, Flow, Site
from polgen.language.sources import Sources
from polgen.language.typed import Formula
from polgen.language.types import Constraint, Kind, Type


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
    rebinds: list[tuple[str, Formula]]
    given: dict[str, Span] = field(default_factory=dict)  # where each override's value is written
    original: Formula | None = None  # gives the node that it copies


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
    end: End | None  # None for the origin of the part just made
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


class ForEach(NamedTuple):
    position: object  # a slot
    slot: object
    items: Formula
    block: Block


Nested = When | For | ForEach
Step = Part | Let | Set | Require | Ensure | Join | Tie | Place | Nested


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
    """A primitive, which has artwork, or a nape, which has rules."""

    name: str
    span: Span
    is_primitive: bool
    types: dict[str, Type] = field(default_factory=dict)  # of all its attributes
    constraints: dict[str, Constraint] = field(default_factory=dict)  # on what they may be given
    defaults: dict[str, Formula] = field(default_factory=dict)
    points: dict[str, Point] = field(default_factory=dict)  # a nape's are those of an empty rule
    moving_points: list[tuple[str, Formula]] = field(default_factory=list)
    declared_points: dict[str, Point] = field(default_factory=dict)  # a primitive's constant ones
    artwork: Artwork | None = None
    file_choice: Site | None = None  # where the artwork is a folder
    rules: list[Rule] = field(default_factory=list)
    choice: Site | None = None  # None where it has one rule that always applies
    weights: list[float] | None = None  # where they are the same for every node
    cost: int = 0

    @cached_property
    def sequences(self) -> list[str]:
        """Its attributes that are lists or points."""
        return [name for name, kinds in self.types.items() if kinds.kinds & (Kind.LIST | Kind.POINT)]


class Wording(NamedTuple):
    """A question in one language."""

    wordings: Formula  # gives a text, or a list of them
    options: Formula | None
    sentence: Formula | None


class Question(NamedTuple):
    kind: str  # of the answer: "boolean", "number" or "text"
    languages: dict[str, Wording]
    options: Formula | None
    family: Formula
    when: Formula | None


@dataclass(eq=False)
class Label:
    name: str
    span: Span
    value: Formula  # gives the label's text
    needs_layout: bool
    declared: dict[str, Span] = field(default_factory=dict)  # the values that are written down
    closed: bool = False  # whether it can have no other
    question: Question | None = None


@dataclass(eq=False)
class Grammar:
    sources: Sources
    width: int
    height: int
    clip: bool
    background: Formula
    effects: dict[str, Formula]  # the canvas's `image`, `noise` and `blur`, where it has them
    backgrounds: dict[str, tuple[Site, tuple[str, ...]]]  # for each value of `image`, the draw of its file
    assets: Assets
    globals: dict[str, Formula]
    fixed_globals: set[str]  # those that the canvas's size or the set of labels was worked out from
    symbols: dict[str, Symbol]
    has_copies: bool
    has_lists: bool  # or points, among its attributes and globals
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

    @property
    def has_levels(self) -> bool:
        """A `level` that is drawn, or is no whole number, means something else."""
        level = self.globals.get("level")
        return bool(level and level.constant and type(level.constant.value) is int)

    @property
    def has_questions(self) -> bool:
        return any(label.question for label in self.labels)


def steps_within(block: Block) -> list[Step]:
    """A block's steps, with those of the blocks inside it."""
    found: list[Step] = []
    for step in block.steps:
        found.append(step)
        if isinstance(step, Nested):
            found += steps_within(step.block)
    return found
