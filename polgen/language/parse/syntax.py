"""The syntax tree of a .plex file. Every piece keeps its span."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from polgen.errors import Span


class Word(NamedTuple):
    """A name, an operator or the content of a string."""

    text: str
    span: Span


@dataclass(eq=False)
class Expression:
    span: Span
    depth: int = field(default=0, kw_only=True)


@dataclass(eq=False)
class Literal(Expression):
    value: float | str | bool


class Step(NamedTuple):
    name: Word
    subscript: Expression | None


@dataclass(eq=False)
class Path(Expression):
    steps: list[Step]


class Argument(NamedTuple):
    value: Expression
    after_colon: Expression | None


@dataclass(eq=False)
class Call(Expression):
    function: Word
    arguments: list[Argument]
    where: Expression | None


@dataclass(eq=False)
class Unary(Expression):
    operator: str
    operand: Expression


@dataclass(eq=False)
class Arithmetic(Expression):
    first: Expression
    rest: list[tuple[Word, Expression]]


@dataclass(eq=False)
class Options(Expression):
    """The bracketed list after `in`."""

    items: list[Expression]


@dataclass(eq=False)
class Comparison(Expression):
    first: Expression
    rest: list[tuple[Word, Expression]]


@dataclass(eq=False)
class Logic(Expression):
    operator: str
    operands: list[Expression]


@dataclass(eq=False)
class Conditional(Expression):
    cases: list[tuple[Expression, Expression]]  # value, test
    otherwise: Expression


class Attribute(NamedTuple):
    name: Word
    value: Expression


class Pair(NamedTuple):
    x: Expression
    y: Expression


class End(NamedTuple):
    part: Step
    point: Word
    offset: Pair | None


class Let(NamedTuple):
    name: Word
    value: Expression


class Set(NamedTuple):
    name: Word
    value: Expression


class Require(NamedTuple):
    span: Span
    test: Expression


class Ensure(NamedTuple):
    span: Span
    test: Expression


class Part(NamedTuple):
    step: Step
    symbol: Word
    overrides: list[Attribute]
    rebinds: list[Attribute]


class Join(NamedTuple):
    span: Span
    ends: list[End]


class Tie(NamedTuple):
    point: Word
    end: End


class Place(NamedTuple):
    span: Span
    end: End
    at: Pair


class When(NamedTuple):
    test: Expression
    block: list[Statement]


class For(NamedTuple):
    span: Span
    name: Word
    start: Expression | None
    stop: Expression
    block: list[Statement]


Statement = Let | Set | Require | Ensure | Part | Join | Tie | Place | When | For


class Rule(NamedTuple):
    name: Word
    weight: Expression | None
    guard: Expression | None
    block: list[Statement]


class PointDefinition(NamedTuple):
    name: Word
    at: Pair


class Primitive(NamedTuple):
    name: Word
    file: Word
    points: list[PointDefinition]
    attributes: list[Attribute]


class Nape(NamedTuple):
    name: Word
    points: list[Word]
    attributes: list[Attribute]
    rules: list[Rule]


class Include(NamedTuple):
    file: Word


class Canvas(NamedTuple):
    span: Span
    attributes: list[Attribute]


class Global(NamedTuple):
    name: Word
    value: Expression


class Start(NamedTuple):
    symbol: Word
    overrides: list[Attribute]
    point: Word | None
    at: Pair | None


class Clause(NamedTuple):
    text: Word
    test: Expression | None  # None for `otherwise`


class Label(NamedTuple):
    name: Word
    body: Expression | list[Clause]


Item = Include | Canvas | Global | Primitive | Nape | Start | Label | Require
