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
class LoopValue(Expression):
    """The item of one round of a loop of labels. It is not folded, since a test may guard its use."""

    value: Any


@dataclass(eq=False)
class Self(Expression):
    pass


@dataclass(eq=False)
class Variable(Expression):
    """A let, a loop's counter, a label, an argument, or a node that `count` is testing."""

    slot: object


@dataclass(eq=False)
class GlobalValue(Expression):
    name: str


class PartOf(NamedTuple):
    name: str
    subscripts: list[Expression]
    span: Span
    is_list: bool = False  # of all the parts whose names go on with more indices


class AttributeOf(NamedTuple):
    name: str
    may_be_unset: bool = False


class ItemOf(NamedTuple):
    position: Expression


class RuleOf(NamedTuple):
    span: Span


Member = PartOf | AttributeOf | ItemOf | RuleOf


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
    is_sized: bool = False  # whether its work grows with its lists and texts


@dataclass(eq=False)
class Placed(Expression):
    """A node that a rule measures before the rule is finished."""

    node: Expression


@dataclass(eq=False)
class Application(Expression):
    """A call of one of the grammar's functions, with the body as it was checked for this call."""

    function: str
    arguments: list[tuple[object, Expression]]  # a slot and its value
    body: Expression


class Operation(NamedTuple):
    sign: Word
    operand: Expression
    result: Type
    apply: Callable[[Any, Any], Any] | None = None  # None for numbers


@dataclass(eq=False)
class Arithmetic(Expression):
    first: Expression
    rest: list[Operation]


@dataclass(eq=False)
class Items(Expression):
    """A list or a point, as its type says."""

    items: list[Expression]


@dataclass(eq=False)
class Loop:
    position: object | None  # a slot
    slot: object
    over: Expression
    cost: int = 0  # of one round
    draws: bool = False


@dataclass(eq=False)
class Comprehension(Expression):
    loops: list[Loop]
    test: Expression | None
    value: Expression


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
