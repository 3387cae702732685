"""Compiles a rule's statements to one Python function of its node, in which lets and parts are local variables."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, NoReturn

from polgen.collector import fewer_sweeps
from polgen.derivation.copying import copied
from polgen.derivation.rejection import Reason, Rejected
from polgen.errors import Span
from polgen.language.compile.expressions import ExpressionWriter
from polgen.language.compile.support import find_part
from polgen.language.compile.writer import Code, attribute, negation
from polgen.language.flow import Fact, Flow
from polgen.language.grammar import (
    Block,
    End,
    Ensure,
    For,
    ForEach,
    Join,
    Let,
    Nested,
    Part,
    Place,
    Require,
    Rule,
    Set,
    Step,
    Symbol,
    Tie,
    When,
    steps_within,
)
from polgen.language.runtime import DerivationNode, fault

# It yields each part that is a nape, to be derived before the next statement runs. With none, it gives None.
Body = Callable[[DerivationNode], Iterator[DerivationNode] | None]
Makers = Callable[[Symbol], Callable[..., DerivationNode]]

_MOST_STEPS = 300  # in one function: its syntax tree takes 20 kB a step

# Shared by all the nodes whose rules have no such statement.
_NO_STEPS: list[Any] = []
_NO_TIES: dict[str, Any] = {}


@fewer_sweeps()
def compile_rule(rule: Rule, flow: Flow, makers: Makers) -> Body:
    steps = steps_within(rule.block)
    writer = _RuleWriter(flow, makers, is_split=len(steps) > _MOST_STEPS)
    node, kinds = writer.node, set(map(type, steps))
    writer.set_attribute(node, "rule", rule)
    writer.set_attribute(node, "parts", writer.put(writer.dict_of({}), writer.parts))
    if writer.is_split:
        writer.set_attribute(node, "lets", writer.dict_of({}))
    writer.set_attribute(node, "ties", writer.dict_of({}) if Tie in kinds else _NO_TIES)
    writer.set_attribute(node, "joins", writer.list_of() if Join in kinds else _NO_STEPS)
    writer.set_attribute(node, "places", writer.list_of() if Place in kinds else _NO_STEPS)
    if Place in kinds:
        writer.set_attribute(node, "fixed", writer.dict_of({}))
    writer.block(rule.block)
    if not rule.ensures:
        writer.set_attribute(node, "end", writer.call(len, attribute(writer.own("run"), "nodes")))
    return writer.finish()


def compile_start(start: Part, flow: Flow, makers: Makers) -> Callable[[DerivationNode], DerivationNode]:
    """The function makes the root, from the node that holds the globals."""
    writer = _RuleWriter(flow, makers)
    return writer.finish(writer.instance(start, start.name.name, None))


def compile_weights(symbol: Symbol, flow: Flow) -> Callable[[DerivationNode], list[float]]:
    """Of its rules, with 0 for those whose `when` fails."""
    writer = ExpressionWriter(flow)
    writer.set_attribute(writer.node, "parts", writer.dict_of({}))
    weights = []
    for rule in symbol.rules:
        with writer.when(writer.formula(rule.guard) if rule.guard else writer.code(True)):
            weights.append(writer.put(writer.formula(rule.weight)))
        with writer.otherwise():
            writer.put(0, weights[-1])
    return writer.finish(writer.list_of(*weights))


@fewer_sweeps()
def _compile_piece(steps: list[Step], flow: Flow, makers: Makers) -> Body:
    writer = _RuleWriter(flow, makers, is_split=True)
    writer.put(attribute(writer.node, "parts"), writer.parts)
    for step in steps:
        writer.step(step)
    return writer.finish()


def _pieces(steps: list[Step]) -> list[list[Step]]:
    """Runs of statements that fit a function. A `place` stays with the part before it."""
    pieces: list[list[Step]] = [[]]
    length = 0
    for step in steps:
        own = 1 + (len(steps_within(step.block)) if isinstance(step, Nested) else 0)
        if length + own > _MOST_STEPS and not (isinstance(step, Place) and step.end is None):
            pieces.append([])
            length = 0
        pieces[-1].append(step)
        length += own
    return pieces


def _run_pieces(pieces: list[Callable[[], Body]], node: DerivationNode) -> Iterator[DerivationNode]:
    for compiled in pieces:
        yield from compiled()(node) or ()


def _made_twice(name: str, span: Span) -> NoReturn:
    raise fault("duplicate", f"this rule already has a part '{name}'", span)


class _RuleWriter(ExpressionWriter):
    """A long rule is split into several functions, which find its lets and parts in the node."""

    def __init__(self, flow: Flow, makers: Makers, is_split: bool = False) -> None:
        super().__init__(flow)
        self.is_split = is_split
        self.parts = self.variable()
        self._makers = makers
        self._named: dict[str, ast.Name] = {}  # the last part of each name, whatever its indices
        self._last: Code = self.node  # the part just made

    def block(self, block: Block) -> None:
        self.spend(block.cost, block.span)
        pieces = _pieces(block.steps) if self.is_split else [block.steps]
        if len(pieces) == 1:
            for step in block.steps:
                self.step(step)
            return
        compilers = [cache(partial(_compile_piece, piece, self.flow, self._makers)) for piece in pieces]
        self.sites += 1  # they may draw
        self.at(None)
        self.add(ast.Expr(ast.YieldFrom(self.call(_run_pieces, compilers, self.node))))

    def step(self, step: Step) -> None:
        match step:
            case Part():
                self._part(step)
            case Let(slot, value):
                self._let(slot, self.formula(value))
            case Set(name, value):
                self.set_item(self.own("attributes"), name, self.formula(value))
            case Join(ends, span):
                self._append("joins", span, self.list_of(*map(self._end, ends)))
            case Tie(point, end):
                self.set_item(attribute(self.node, "ties"), point, self._end(end))
            case Place(end, at, span):
                placed = self._end(end) if end else self.tuple_of(self._last, "origin", 0.0, 0.0)
                self._append("places", span, placed, self.formula(at))
            case When(test, block):
                with self.when(self.formula(test)):
                    self.block(block)
            case For(slot, start, stop, block):
                counter, limits = self.variable(), [self.formula(start), self.formula(stop)]
                counters = self.call(range, *(self.call(int, limit) for limit in limits))
                with self._rounds([counter], counters):
                    self._let(slot, counter)
                    self.block(block)
            case ForEach(position, slot, items, block):
                names = [self.variable(), self.variable()]
                with self._rounds(names, self.call(enumerate, self.formula(items))):
                    if position:
                        self._let(position, names[0])
                    self._let(slot, names[1])
                    self.block(block)
            case Ensure(test):  # it is tested when the rule is done, on the lets as they are now
                slots = [read.owner for read in test.reads if isinstance(read, Fact) and read.kind == "let"]
                self._append("ensures", step, self.dict_of({slot: self.read(slot) for slot in slots}))
            case Require(test, span):
                with self.when(negation(self.formula(test))):
                    self.fail(Rejected, Reason("require", span))
                self.do(attribute(attribute(self.own("run"), "held"), "add"), span)

    def _let(self, slot: object, value: Code) -> None:
        if self.is_split:
            self.set_item(attribute(self.node, "lets"), slot, value)
        else:
            variable = self.bound.setdefault(slot, self.variable())
            assert isinstance(variable, ast.Name)
            self.put(value, variable)

    def _append(self, field: str, *entry: Any) -> None:
        self.do(attribute(attribute(self.node, field), "append"), self.tuple_of(*entry))

    @contextmanager
    def _rounds(self, names: list[ast.Name], items: Code) -> Iterator[None]:
        """Each round has draws of its own, by the first name's value."""
        salt, sites = self.put(attribute(self.node, "salt")), self.sites
        with self.loop(names, items):
            self.salt(salt, names[0])
            omit = self.omissible()
            yield
        if self.sites == sites:
            omit()
        else:
            self.set_attribute(self.node, "salt", salt)

    def _end(self, end: End) -> Code:
        name, point, offset = end
        part = self.item(self.parts, name.name) if self.is_split else self._named[name.name]
        if name.indexed:
            whole = self.held(self.formula(name.indexed))
            self.at(None)
            part = self.put_or(
                self.item(self.parts, whole), KeyError, self.call(find_part, self.node, whole, name)
            )
        if offset is None:
            return self.tuple_of(part, point, 0.0, 0.0)
        shift = self.held(self.formula(offset))
        return self.tuple_of(part, point, self.item(shift, 0), self.item(shift, 1))

    def _part(self, part: Part) -> None:
        written, indexed, span = part.name
        name = self.held(self.formula(indexed)) if indexed else written
        if indexed or self.is_split or written in self._named:
            self.at(None)
            with self.when(self.operation(name, "in", self.parts)):
                self.do(_made_twice, name, span)
        self._last = self.put(
            self.instance(part, name, self.node), self._named.setdefault(written, self.variable())
        )
        self.set_item(self.parts, name, self._last)
        if not part.symbol.is_primitive:
            self.add(ast.Expr(ast.Yield(self._last)))

    def instance(self, part: Part, name: Code | str, parent: Code | None) -> Code:
        """Works out what is written in a part, and gives the call that makes its node."""
        self.set_attribute(self.node, "making", name)
        omit, sites = self.omissible(), self.sites
        attributes = self.put(self.call(part.attributes.copy))
        given, globals_ = self.code(part.given), self.own("globals")
        rebound = original = self.code(None)
        if part.original:
            original = self.held(self.formula(part.original))
            self.at(None)
            taken = self.put(self.call(copied, self.node, part, original, attributes))
            given, rebound, globals_ = (
                self.item(taken, 0),
                self.item(taken, 1),
                attribute(original, "globals"),
            )
        for field, value in part.overrides:
            self.set_item(attributes, field, self.formula(value))
        if part.rebinds:
            values = self.dict_of({field: self.formula(value) for field, value in part.rebinds})
            rebound = self.put(self.operation(rebound, "|", values) if part.original else values)
            globals_ = self.operation(self.own("globals"), "|", rebound)
        if self.sites == sites:
            omit()
        if isinstance(name, str):
            step = self.code(f"/{name}".encode())
        else:
            step = self.call(attribute(self.operation("/", "+", name), "encode"))
        key = self.operation(self.own("key"), "+", step)
        self.at(None)
        arguments = (parent, name, part.name.span, key, attributes, given, globals_, rebound, original)
        return self.call(self._makers(part.symbol), self.own("run"), *arguments)
