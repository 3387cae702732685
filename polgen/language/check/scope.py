"""What the checker knows: of the whole grammar (Context), and of one place in it (Scope)."""

from __future__ import annotations

from collections import ChainMap, Counter
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any, NamedTuple

from polgen.errors import Diagnostic, Span, did_you_mean, listing
from polgen.language.flow import Cause, Fact, Flow, Site
from polgen.language.grammar import Symbol
from polgen.language.parse import syntax
from polgen.language.sources import Sources
from polgen.language.typed import Expression, Formula, Literal, LoopValue, Variable
from polgen.language.types import BUILT_IN_CONSTRAINTS, NOTHING, Constraint, Kind, Type
from polgen.scene import BUILT_IN_ATTRIBUTES

_ERRORS_WITH_HINTS = 100  # looking for near names is slow


Inferred = dict[Span, Type]  # of what an earlier pass over the grammar learnt


class Layout(IntEnum):
    """What can be measured at a place."""

    NONE = 0
    PLACED = 1  # the parts that a `place` has fixed
    PRODUCTION = 2
    CANVAS = 3


class Binding(NamedTuple):
    """A let, a loop's variable, a label, an argument, or a node that `count` has named."""

    slot: object
    type: Type
    fact: Fact | None = None
    settable: Constraint | None = None  # a let's
    within_tests: int = 0  # of `count`: it hides the names of the nodes that are tested outside it
    known: Literal | None = None  # in a loop of labels

    def read(self, span: Span) -> Expression:
        if self.known:
            return LoopValue(self.type, span, self.known.value)
        return Variable(self.type, span, self.slot, origins=(self.fact,))


class KnownPart(NamedTuple):
    type: Type
    indices: int


class Context:
    """`evaluate` runs an expression on some globals, so that the checker needs no semantics of its own."""

    def __init__(
        self,
        sources: Sources,
        flow: Flow,
        evaluate: Callable[[Expression, dict[str, Any]], Any],
        inferred: Inferred,
    ) -> None:
        self.sources = sources
        self.problems = list(sources.problems)
        self.flow = flow
        self.evaluate = evaluate
        self.inferred = inferred
        self.assets = sources.assets.for_grammar()
        self.formulas: list[Formula] = []
        self.symbols: dict[str, Symbol] = {}
        self.sure_parts: dict[str, dict[str, KnownPart]] = {}  # by nape: those that a path may go through
        self.unsure_parts: dict[str, dict[str, str]] = {}  # by nape: why a path may not go through it
        self.listed_parts: dict[str, dict[str, KnownPart]] = {}  # by nape: all that have an index
        self.globals: dict[str, Constraint] = {}  # grows in file order
        self.global_formulas: dict[str, Formula] = {}
        self.global_names: set[str] = set()
        self.rebound_globals: set[str] = set()
        self.read_globals: set[str] = set()
        self.fixed_globals: dict[str, Any] = {}  # those whose values the checker has needed
        self.functions: dict[str, syntax.Function] = {}
        self.called_functions: set[str] = set()
        self.reported_in_functions: set[tuple[str, Span | None]] = set()
        self.expansion = 0  # the operators that were checked in functions and in loops of labels
        self.indexed_labels: set[str] = set()
        self.let_names: dict[str, Span] = {}
        self.sites: list[Site] = []
        self.pictures: set[object] = set()  # of the primitives that have one file
        self.pixels = 0  # in those
        self.has_copies = self.has_lists = False
        self._errors = self._counted = 0
        self._statements: Counter[tuple[str, str]] = Counter()

    def resolve(self, name: syntax.Word, among: Container[str]) -> str:
        """In a file that is included `as` something, a name means that file's own definition if it has one."""
        own = self.sources.prefix_of.get(name.span.source, "") + name.text
        return own if own in among else name.text

    def declare(self, formula: Formula, is_stored: bool = True) -> Constraint:
        """What a name takes, from its first value."""
        kinds = formula.type | self.inferred.get(formula.span, NOTHING)
        self.has_lists |= is_stored and bool(kinds.kinds & (Kind.LIST | Kind.POINT))
        return Constraint(kinds, is_stored=is_stored, declared_at=formula.span)

    def add_symbol(self, name: str, span: Span, is_primitive: bool) -> Symbol:
        symbol = self.symbols[name] = Symbol(name, span, is_primitive)
        symbol.constraints = dict(BUILT_IN_CONSTRAINTS)
        symbol.types = {name: takes.type for name, takes in BUILT_IN_CONSTRAINTS.items()}
        self.sure_parts[name], self.unsure_parts[name], self.listed_parts[name] = {}, {}, {}
        return symbol

    def formula(self, tree: Expression, reads: frozenset[Cause] = frozenset(), cost: int = 1) -> Formula:
        self.formulas.append(Formula(tree, reads, cost))
        return self.formulas[-1]

    def error(self, code: str, message: str, span: Span, hint: str | None = None) -> None:
        self.problems.append(Diagnostic(code, message, span, hint))

    def warn(self, code: str, message: str, span: Span, hint: str | None = None) -> None:
        self.problems.append(Diagnostic(code, message, span, hint, severity="warning"))

    def error_count(self) -> int:
        self._errors += sum(problem.severity == "error" for problem in self.problems[self._counted :])
        self._counted = len(self.problems)
        return self._errors

    def near(self, word: str, known: Iterable[str]) -> str | None:
        return did_you_mean(word, known) if len(self.problems) < _ERRORS_WITH_HINTS else None

    def check_point(self, symbol: Symbol, point: syntax.Word) -> None:
        if point.text not in symbol.points:
            hint = self.near(point.text, symbol.points) or f"its points are {listing(symbol.points)}"
            self.error("unknown-point", f"'{symbol.name}' has no point '{point.text}'", point.span, hint)

    def check_name(self, name: syntax.Word, role: str) -> None:
        if name.text in BUILT_IN_ATTRIBUTES or name.text == "self":
            owner = "the node itself" if name.text == "self" else "a built-in attribute"
            message = f"{role} cannot be named '{name.text}': that is the name of {owner}"
            self.error("reserved-name", message, name.span)

    def is_new(self, name: syntax.Word, seen: dict[str, Span], role: str) -> bool:
        """Records a definition, and reports it if it is the second."""
        first = seen.setdefault(name.text, name.span)
        if first is not name.span:
            note = f"the first is at {first.place}" if len(self.problems) < _ERRORS_WITH_HINTS else "above"
            message = f"{role} '{name.text}' is defined twice"
            self.problems.append(Diagnostic("duplicate", message, name.span, notes=(note,)))
        return first is name.span

    def statement_name(self, scope: str, name: str) -> str:
        """The name, numbered where a scope has several statements of it, so that addresses differ."""
        self._statements[scope, name] += 1
        number = self._statements[scope, name]
        return name if number == 1 else f"{name}~{number}"


@dataclass(frozen=True)
class Scope:
    context: Context
    name: str  # the scope of the draws made here
    symbol: Symbol | None = None  # of the current node
    finished: bool = False  # whether that node is derived, as it is in a label
    in_defaults: bool = False
    undeclared: set[str] = field(default_factory=set)  # attributes that a default cannot see yet
    variables: ChainMap[str, Binding] = field(default_factory=ChainMap)
    parts: ChainMap[str, KnownPart] = field(default_factory=ChainMap)
    out_of_sight: dict[str, str] = field(default_factory=dict)  # names that exist, and why not here
    tested: tuple[Binding, ...] = ()  # the nodes of the `count(S where ...)` round this place
    without_chance: str | None = None  # what this place is, if it allows no draws
    layout: Layout = Layout.NONE
    listed: dict[str, KnownPart] = field(default_factory=dict)  # the parts that can be read as lists
    asked: tuple[str, Binding] | None = None  # the label whose wording this is
    function: str | None = None  # whose body this is
    is_repeated: bool = False  # whether it is checked again for each call, or each round
    making: str | None = None  # the part whose overrides these are
    control: frozenset[Cause] = frozenset()  # what decides whether this place is reached

    def inner(self) -> Scope:
        return replace(self, variables=self.variables.new_child())

    def exact(self, place: str) -> Scope:
        """The same scope, for an expression that may not draw."""
        return replace(self, without_chance=place)
