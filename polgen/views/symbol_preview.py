"""Instances of one symbol, each as a tree of its own, from a grammar that need not be finished."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, zip_longest
from typing import NamedTuple

from polgen.derivation.attempt import Derivation
from polgen.derivation.sampler import Rejections, derive
from polgen.derivation.tree import to_tree
from polgen.errors import Diagnostic, PolgenError, Source, did_you_mean, in_order, listing
from polgen.language.compiler import Setting, compile_grammar
from polgen.language.grammar import Grammar
from polgen.language.parse import syntax
from polgen.language.parse.parser import parse_file
from polgen.language.sources import Sources
from polgen.scene import Joint, Tree, subtree

# The search among the grammar's own figures stops at any of these.
_MOST_FIGURES = 1_000
_MOST_ATTEMPTS = 2_000
_MOST_NODES = 100_000

_DEFINITIONS = (syntax.Global, syntax.Function, syntax.Primitive, syntax.Nape)


class SymbolInstance(NamedTuple):
    tree: Tree  # its root is the symbol, and it may lie off its canvas
    is_in_use: bool  # whether it was cut from one of the grammar's figures


class SymbolInstances:
    """`request` is a symbol's name, or a name with attributes as `part` takes them: `larm(raised = true)`."""

    def __init__(self, sources: Sources, request: Source, settings: Sequence[Setting], seed: int) -> None:
        self.sources, self.settings, self.seed = sources, settings, seed
        self.request = _parsed(request)
        self.name = self.request.symbol.text
        known = {
            item.name.text: item for item in sources.items if isinstance(item, syntax.Primitive | syntax.Nape)
        }
        if self.name not in known:
            hint = did_you_mean(self.name, known) or f"its symbols are {listing(known, most=40) or 'none'}"
            message = f"'{sources.main.name}' has no primitive or nape '{self.name}'"
            raise PolgenError(*in_order(sources.problems), Diagnostic("unknown-symbol", message, hint=hint))
        self.definition = known[self.name]
        self.grammar = self._alone(self.request.symbol)

    def made(self, count: int) -> list[SymbolInstance]:
        """A nape is best seen as the grammar uses it, with the attributes that its parents give it."""
        found = self._in_use(count) if isinstance(self.definition, syntax.Nape) else []
        try:
            for number in range(len(found), count):
                found.append(SymbolInstance(self._by_itself(number), False))
        except PolgenError as error:
            if not (found := found or self._in_use(count)):
                how = f"--symbol '{self.name}(NAME = VALUE)'"
                raise error.noting(
                    f"'{self.name}' was made by itself; to give it attributes: {how}"
                ) from None
        return found

    def _in_use(self, count: int) -> list[SymbolInstance]:
        """Its rules take turns, so that a rare one is seen too."""
        if self.request.overrides:
            return []
        rules = self.grammar.symbols[self.name].rules
        by_rule: dict[str | None, list[Tree]] = {rule.name: [] for rule in rules} or {None: []}
        with suppress(PolgenError):  # a fault elsewhere in the figure should not hide this symbol
            for figure in self._figures():
                instances = (node for node in reversed(figure.nodes) if node.symbol.name == self.name)
                firsts = {node.rule.name if node.rule else None: node.id for node in instances}
                for rule, root in firsts.items():
                    if len(by_rule[rule]) < count:
                        by_rule[rule].append(_cut_out(to_tree(figure, "", ""), root))
                if all(len(trees) * len(by_rule) >= count for trees in by_rule.values()):
                    break
        in_turn = chain.from_iterable(zip_longest(*by_rule.values()))
        return [SymbolInstance(tree, True) for tree in in_turn if tree][:count]

    def _figures(self) -> Iterator[Derivation]:
        """With no regard to the canvas, the labels or top-level requires."""
        grammar = self._compiled([item for item in self.sources.items if isinstance(item, syntax.Start)])
        attempts = nodes = 0
        for number in range(_MOST_FIGURES):
            rejections = Rejections()
            figure = derive(grammar, (self.seed, number), max_attempts=_MOST_ATTEMPTS, rejections=rejections)
            yield figure
            attempts += rejections.counts.total()
            nodes += len(figure.nodes)
            if attempts > _MOST_ATTEMPTS or nodes > _MOST_NODES:
                return

    def _by_itself(self, number: int) -> Tree:
        try:
            figure = derive(self.grammar, (self.seed, number))
        except PolgenError as error:
            nape, fault = self.definition, error.diagnostics[0]
            has_no_rule = fault.code == "no-rule-applies" and fault.span == nape.name.span
            if not (has_no_rule and isinstance(nape, syntax.Nape)) or self.request.overrides:
                raise
            # Its rules all wait for attributes that nobody gives, so show each in turn.
            rule = nape.rules[number % len(nape.rules)]._replace(guard=None, weight=None)
            unguarded = nape._replace(name=nape.name._replace(text=f"{self.name} "), rules=[rule])
            figure = derive(self._alone(unguarded.name, unguarded), (self.seed, number))
        tree = _cut_out(to_tree(figure, "", ""), 1)
        tree["nodes"][0]["symbol"] = self.name
        return tree

    def _alone(self, symbol: syntax.Word, *more: syntax.Item) -> Grammar:
        """The start is a holder with this one part, since a primitive cannot be a start."""
        holder, rule = symbol._replace(text="--symbol"), symbol._replace(text="only")
        part = syntax.Part(syntax.Step(self.request.symbol, []), symbol, self.request.overrides, [])
        nape = syntax.Nape(holder, [], [], [syntax.Rule(rule, None, None, [part])])
        return self._compiled([*more, nape, syntax.Start(holder, [], None, None)])

    def _compiled(self, more: Sequence[syntax.Item]) -> Grammar:
        items = [*(item for item in self.sources.items if isinstance(item, _DEFINITIONS)), *more]
        try:
            return replace(compile_grammar(replace(self.sources, items=items), self.settings), clip=True)
        except PolgenError as error:
            raise PolgenError(*(fault for fault in error.diagnostics if fault.severity == "error")) from None


def _parsed(request: Source) -> syntax.Start:
    problems: list[Diagnostic] = []
    with suppress(PolgenError):
        items = parse_file(Source(request.name, f"start {request.text}", request.whole), problems)
        if not problems and len(items) == 1 and isinstance(items[0], syntax.Start) and not items[0].point:
            return items[0]
    hint = "give the name of a primitive or nape, with attributes if you like: 'arm(color = \"red\")'"
    raise PolgenError(f"'{request.text}' is not a symbol", hint=hint)


def _cut_out(tree: Tree, root: int) -> Tree:
    nodes = [node.copy() for node in subtree(tree, root)]
    for node in nodes:
        node["parent"] = None if node["id"] == root else (node["parent"] or 0) - root
        node["id"] -= root
        if root <= (original := node.pop("copy_of", -1)):
            node["copy_of"] = original - root
    joints: list[Joint] = [
        {"node": joint["node"] - root, "at": joint["at"], "ends": [[n - root, p] for n, p in joint["ends"]]}
        for joint in tree["joints"]
        if root <= joint["node"] < root + len(nodes)
    ]
    return {**tree, "nodes": nodes, "joints": joints}
