"""What a compiled expression sees while a sample is being derived."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from polgen.drawables import Drawable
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

    def item(self, node: DerivationNode, site: Site, items: Sequence[Any]) -> int:
        """The position of one of them, evenly."""

    def first_try(self, node: DerivationNode) -> int:
        """Which try of a block with `ensure` to begin at."""

    def try_again(self, node: DerivationNode, number: int) -> bool:
        """Whether that block may run again, as try `number`."""


class OutOfWork(Exception):
    def __init__(self, span: Span) -> None:
        self.span = span


class Run:
    """One attempt at a sample."""

    __slots__ = ("draws", "failures", "held", "nodes", "place", "retrying", "tries", "visible", "work")

    # Derivation supplies these, as they need layout and paint.
    place: Callable[
        [DerivationNode, DerivationNode], DerivationNode
    ]  # a node, in an unfinished owner's frame
    visible: Callable[[DerivationNode], float]

    def __init__(self, draws: Draws, work: float) -> None:
        self.draws = draws
        self.work = work
        self.nodes: list[DerivationNode] = []
        self.held: set[Span] = set()  # the requires and ensures that have held, and the rings that closed
        self.retrying: tuple[Span, int] | None = None  # an `ensure` that is failing, and how often
        self.tries: defaultdict[Span, int] = defaultdict(int)  # of each `ensure`
        self.failures: defaultdict[Span, int] = defaultdict(int)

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
    drawable: Drawable | None  # a terminal's
    file: str | None  # drawn from its primitive's folder
    lets: dict[object, Any]
    parts: dict[str, DerivationNode]
    joins: list[tuple[Span, list[PartPoint]]]
    places: list[tuple[Span, PartPoint, Point]]
    ties: dict[str, PartPoint]
    ensures: list[tuple[Ensure, dict[object, Any]]]
    fixed: dict[DerivationNode, bool]  # the parts that a `place` has fixed, and whether they have boxes yet

    # Set in a grammar that has copies.
    original: DerivationNode | None  # the node that it repeats: of a copy, and of all below one
    is_copy: bool
    given: dict[str, Any]  # the attributes that came from outside it
    outcomes: dict[tuple[bytes, Site], float]  # of its draws, by their loops' rounds and their site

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


def indexed_name(name: str, *indices: float) -> str:
    for index in indices:
        name = f"{name}[{int(index)}]"
    return name


def call_note(function: str, call: Span) -> str:
    return f"in the function '{function}', called at {call.place}"
