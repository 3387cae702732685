"""What a compiled expression sees while a sample is being derived."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

from polgen.errors import Diagnostic, PolgenError, Span
from polgen.geometry import Affine, Box, Linear, Point
from polgen.scene import Value

if TYPE_CHECKING:
    from polgen.language.grammar import Rule, Symbol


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


Quantile = Callable[[float, float, float], float]  # of a share in (0, 1) and two parameters


class Draws(Protocol):
    """The one source of chance. Sampling, replay and enumeration differ only in this object."""

    made: int

    def real(
        self, frame: DerivationNode, site: Site, quantile: Quantile, first: float, second: float
    ) -> float: ...

    def whole(self, frame: DerivationNode, site: Site, low: int, high: int) -> int: ...

    def option(self, frame: DerivationNode, site: Site, weights: Sequence[float]) -> int: ...

    def first_try(self, frame: DerivationNode) -> int:
        """Which try of a block with `ensure` to begin at."""

    def try_again(self, frame: DerivationNode, number: int) -> bool:
        """Whether that block may run again, as try `number`."""


class OutOfWork(Exception):
    def __init__(self, span: Span) -> None:
        self.span = span


class Run:
    """One attempt at a sample."""

    __slots__ = ("draws", "held", "nodes", "retrying", "work")

    def __init__(self, draws: Draws, work: float) -> None:
        self.draws = draws
        self.work = work
        self.nodes: list[DerivationNode] = []
        self.held: set[Span] = set()  # the requires and ensures that have held, and the rings that closed
        self.retrying: tuple[Span, int] | None = None  # an `ensure` that is failing, and how often

    def spend(self, steps: float, span: Span) -> None:
        self.work -= steps
        if self.work < 0:
            raise OutOfWork(span)


class DerivationNode:
    """A node of the parse tree while it is derived and laid out."""

    __slots__ = (
        "affine",
        "arranged",
        "attributes",
        "box",
        "end",
        "ensures",
        "gaps",
        "globals",
        "group",
        "id",
        "joins",
        "key",
        "lets",
        "linear",
        "made_at",
        "making",
        "name",
        "parent",
        "parts",
        "places",
        "points",
        "rebound",
        "rule",
        "run",
        "salt",
        "symbol",
        "ties",
        "x",
        "y",
    )

    # Set by derivation. Napes alone have `lets` to `ensures`.
    run: Run
    id: int
    end: int | None  # the id after its last descendant; None while it is being derived
    parent: DerivationNode | None
    name: str
    made_at: Span
    making: str  # the name of the part whose overrides are being worked out
    symbol: Symbol
    rule: Rule | None
    key: bytes
    salt: bytes  # the key, with the indices of the loops that are running
    attributes: dict[str, Any]
    globals: dict[str, Any]
    rebound: dict[str, Any] | None
    points: dict[str, Point]  # in its own frame
    lets: dict[object, Any]
    parts: dict[str, DerivationNode]
    joins: list[tuple[Span, list[End]]]
    places: list[tuple[Span, End, Point]]
    ties: dict[str, End]
    ensures: list[tuple[Any, dict[object, Any]]]

    # Set by layout.
    arranged: bool  # whether its parts have their places in its frame
    gaps: list[tuple[Span, float, float]]  # left by the joins that close rings
    linear: Linear
    x: float  # of its origin, in its parent's frame
    y: float
    group: list[DerivationNode]
    affine: Affine
    box: Box | None

    @property
    def path(self) -> str:
        """As a label would write it; empty for the root."""
        names = []
        node = self
        while node.parent:
            names.append(node.name)
            node = node.parent
        return ".".join(reversed(names))


End = tuple[DerivationNode, str, float, float]  # a part, its point, and an offset
Closure = Callable[[DerivationNode], Any]


def fault(code: str, message: str, span: Span, hint: str | None = None) -> PolgenError:
    return PolgenError(Diagnostic(code, message, span, hint))


def shown(value: object) -> str:
    """A value as a grammar would write it."""
    match value:
        case bool():
            return "true" if value else "false"
        case float():
            return f"{value:.6g}"
        case str():
            return f'"{value}"'
        case DerivationNode():
            return f"the node '{value.name}'"
    return "none" if value is None else str(value)
