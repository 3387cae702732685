"""What a compiled expression sees while a sample is being derived."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from polgen.errors import Diagnostic, PolgenError, Span
from polgen.geometry import Affine, Box, Linear, Point
from polgen.language.flow import Site
from polgen.language.grammar import Ensure, Rule, Symbol

Quantile = Callable[[float, float, float], float]  # of a share in (0, 1) and two parameters


class Draws(Protocol):
    """The one source of chance. Sampling, replay and enumeration differ only in this object."""

    made: int

    def real(
        self, node: DerivationNode, site: Site, quantile: Quantile, first: float, second: float
    ) -> float: ...

    def whole(self, node: DerivationNode, site: Site, low: int, high: int) -> int: ...

    def option(self, node: DerivationNode, site: Site, weights: Sequence[float]) -> int: ...

    def first_try(self, node: DerivationNode) -> int:
        """Which try of a block with `ensure` to begin at."""

    def try_again(self, node: DerivationNode, number: int) -> bool:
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


@dataclass(init=False, repr=False, eq=False, slots=True)
class DerivationNode:
    """A node of the parse tree while it is derived and laid out."""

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
    joins: list[tuple[Span, list[PartPoint]]]
    places: list[tuple[Span, PartPoint, Point]]
    ties: dict[str, PartPoint]
    ensures: list[tuple[Ensure, dict[object, Any]]]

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


PartPoint = tuple[DerivationNode, str, float, float]  # a part, its point, and an offset


def fault(code: str, message: str, span: Span, hint: str | None = None) -> PolgenError:
    return PolgenError(Diagnostic(code, message, span, hint))


class Undefined(Exception):
    """A function has no value for its arguments. `why` goes on from the text of the call."""

    def __init__(self, code: str, why: str, hint: str | None = None) -> None:
        self.code, self.why, self.hint = code, why, hint

    def at(self, span: Span) -> PolgenError:
        return fault(self.code, f"'{span.brief()}' {self.why}", span, self.hint)
