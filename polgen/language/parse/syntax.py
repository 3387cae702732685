"""The syntax tree of a .plex file. Every piece keeps its span."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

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
    subscripts: list[Expression]


@dataclass(eq=False)
class Path(Expression):
    steps: list[Step]


@dataclass(eq=False)
class Lookup(Expression):
    """Indices and steps after something that is not a name: `f(x)[0].kind`."""

    start: Expression
    subscripts: list[Expression]
    steps: list[Step]


@dataclass(eq=False)
class Pair(Expression):
    x: Expression
    y: Expression


@dataclass(eq=False)
class List(Expression):
    items: list[Expression]


@dataclass(eq=False)
class Range(Expression):
    start: Expression | None
    stop: Expression


class Loop(NamedTuple):
    """`for position, name in over`."""

    span: Span
    position: Word | None
    name: Word
    over: Expression


@dataclass(eq=False)
class Comprehension(Expression):
    value: Expression
    loops: list[Loop]
    where: Expression | None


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


class End(NamedTuple):
    part: Step
    point: Word
    offset: Expression | None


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
    made_from: Word | Path  # a symbol, or the part that it copies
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
    at: Expression
    is_short: bool = False  # written as `part ... at`


class When(NamedTuple):
    test: Expression
    block: list[Statement]


class For(NamedTuple):
    loop: Loop
    block: list[Statement]


Statement = Let | Set | Require | Ensure | Part | Join | Tie | Place | When | For


class Rule(NamedTuple):
    name: Word
    weight: Expression | None
    guard: Expression | None
    block: list[Statement]


class PointDefinition(NamedTuple):
    name: Word
    at: Expression


class Primitive(NamedTuple):
    name: Word
    file: Word | None
    kind: Word | None  # where it has no file
    points: list[PointDefinition]
    attributes: list[Attribute]


class Nape(NamedTuple):
    name: Word
    points: list[Word]
    attributes: list[Attribute]
    rules: list[Rule]


class Include(NamedTuple):
    file: Word
    alias: Word | None


class Function(NamedTuple):
    name: Word
    parameters: list[Word]
    body: Expression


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
    at: Expression | None


class Clause(NamedTuple):
    text: Word
    test: Expression | None  # None for `otherwise`


class Wording(NamedTuple):
    entries: list[Attribute]
    when: Expression | None


class Label(NamedTuple):
    name: Word
    subscript: Expression | None
    body: Expression | list[Clause]
    wording: Wording | None


class LabelLoop(NamedTuple):
    loop: Loop
    labels: list[Label]


Item = Include | Canvas | Global | Function | Primitive | Nape | Start | Label | LabelLoop | Require

_Piece = TypeVar("_Piece")


def find_all(kind: type[_Piece], within: object) -> Iterator[_Piece]:
    """The pieces of one class in some syntax, in the order written."""
    pending = [within]
    while pending:
        piece = pending.pop()
        if isinstance(piece, kind):
            yield piece
        if isinstance(piece, Expression):
            pending += reversed(vars(piece).values())
        elif isinstance(piece, list | tuple) and not isinstance(piece, Word | Span):
            pending += reversed(piece)
