"""Typed expressions: what the checker makes of the syntax, with every name resolved."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, NamedTuple

from polgen.errors import Span
from polgen.language.flow import COMPUTED, Cause, Constant, Origin, Site
from polgen.language.parse.syntax import Word
from polgen.language.types import Constraint, Type, type_of

Closure = Callable[[Any], Any]  # of the node that is being derived


@dataclass(eq=False)
class Expression:
    """One with an error in it is of this class itself, and is never run."""

    type: Type
    span: Span
    _: KW_ONLY
    origins: tuple[Origin, ...] = (COMPUTED,)  # where its value may come from, unchanged
    mean: float | None = None  # of a draw with constant arguments; true counts as 1
    bounds: tuple[float, float] | None = None  # of a `uniform` or `randint` with constant arguments


@dataclass(eq=False)
class Literal(Expression):
    """A value that is written down, or worked out from those that are."""

    value: Any


def literal(value: Any, span: Span) -> Literal:
    return Literal(type_of(value), span, value, origins=(Constant(value, span),))


@dataclass(eq=False)
class Self(Expression):
    pass


@dataclass(eq=False)
class Variable(Expression):
    """A let, a loop's counter, a label, or a node that `count` is testing."""

    slot: object


@dataclass(eq=False)
class GlobalValue(Expression):
    name: str


class PartOf(NamedTuple):
    name: str
    subscript: Expression | None
    span: Span


class AttributeOf(NamedTuple):
    name: str


class RuleOf(NamedTuple):
    span: Span


Member = PartOf | AttributeOf | RuleOf


@dataclass(eq=False)
class Path(Expression):
    start: Expression
    members: list[Member]


@dataclass(eq=False)
class Call(Expression):
    """`apply` takes the arguments' values. If it draws, the node and the site come first."""

    apply: Callable[..., Any]
    arguments: list[Expression]
    site: Site | None = None


@dataclass(eq=False)
class Arithmetic(Expression):
    first: Expression
    rest: list[tuple[Word, Expression]]


@dataclass(eq=False)
class Items(Expression):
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
    cases: list[tuple[Expression, Expression]]  # test, value
    otherwise: Expression


@dataclass(eq=False)
class Choice(Expression):
    site: Site
    options: list[Expression]
    weights: Expression


@dataclass(eq=False)
class Count(Expression):
    below: Expression
    nodes: list[tuple[object, str]]  # a slot and a symbol
    test: Expression | None
    cost: int  # of one test
    is_has: bool


@dataclass(eq=False)
class Checked(Expression):
    """A value that can be held to its constraint only when it is known."""

    inner: Expression
    constraint: Constraint
    subject: str  # what a message calls it


@dataclass(eq=False, slots=True)
class Formula:
    """A whole expression, as a statement holds it. The compiler gives it `run`."""

    tree: Expression
    reads: frozenset[Cause] = frozenset()
    cost: int = 1
    run: Closure = field(init=False)

    @property
    def type(self) -> Type:
        return self.tree.type

    @property
    def span(self) -> Span:
        return self.tree.span

    @property
    def constant(self) -> Literal | None:
        return self.tree if isinstance(self.tree, Literal) else None
