"""Tells an attempt's class from the few draws that bear on it, so that --balance can pass over the wrong ones.

Draws have addresses, so a grammar cut down to those statements draws just what the whole one would.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from polgen.derivation.expansion import Expander, make_world
from polgen.derivation.rejection import Rejected
from polgen.errors import PolgenError
from polgen.language.check.recursion import parts_by_symbol, reachable
from polgen.language.flow import GEOMETRY, Cause, Fact
from polgen.language.grammar import Block, Grammar, Let, Nested, Part, Set, Step, Symbol
from polgen.language.runtime import Run
from polgen.scene import Value


class Screen:
    def __init__(self, grammar: Grammar, causes: set[Cause], kept: set[Symbol]) -> None:
        self._causes = causes
        self._symbols = {symbol: replace(symbol, moving_points=[], artwork=None) for symbol in kept}
        for symbol, cut in self._symbols.items():
            defaults = symbol.defaults.items()
            cut.defaults = {
                name: one for name, one in defaults if Fact("initial", symbol.name, name) in causes
            }
            cut.rules = [replace(rule, block=self._block(rule.block)) for rule in symbol.rules]
        self._expander = Expander(self._part(grammar.start), grammar.flow, has_copies=False)
        self._globals = {
            name: value for name, value in grammar.globals.items() if Fact("global", None, name) in causes
        }
        self._earlier = [label for label in grammar.labels if Fact("label", None, label.name) in causes]
        self._label = grammar.class_label

    @property
    def may_be_redrawn(self) -> bool:
        """Whether anything that bears on the class stands in a block that an `ensure` may run again."""
        return any(rule.ensures and rule.block.steps for cut in self._symbols.values() for rule in cut.rules)

    def class_of(self, run: Run, key: bytes, pinned: Mapping[str, Value]) -> str | None:
        """None where only the whole attempt can tell."""
        try:
            root = self._expander.expand(make_world(run, key, self._globals, pinned))
            root.lets = {}
            for label in self._earlier:
                root.lets[label.name] = label.value.run(root)
            return str(self._label.value.run(root))
        except (PolgenError, Rejected):
            return None

    def _block(self, block: Block) -> Block:
        steps: list[Step] = []
        for step in block.steps:
            if isinstance(step, Part) and step.symbol in self._symbols:
                steps.append(self._part(step))
            elif isinstance(step, Nested) and (inner := self._block(step.block)).steps:
                steps.append(step._replace(block=inner))
            elif isinstance(step, Let | Set) and step.fact in self._causes:
                steps.append(step)
        return block._replace(steps=steps)

    def _part(self, part: Part) -> Part:
        causes, name = self._causes, part.symbol.name
        return replace(
            part,
            symbol=self._symbols[part.symbol],
            overrides=[pair for pair in part.overrides if Fact("initial", name, pair[0]) in causes],
            rebinds=[pair for pair in part.rebinds if Fact("global", None, pair[0]) in causes],
        )


@lru_cache(maxsize=32)
def screen_for(grammar: Grammar) -> Screen | None:
    """None where the class needs layout or copies, or an `ensure` decides which draws are kept."""
    if grammar.class_label.needs_layout or grammar.has_copies:
        return None
    made_by: dict[Symbol, list[Symbol]] = {symbol: [] for symbol in grammar.symbols.values()}
    for owner, parts in parts_by_symbol(grammar.symbols.values()).items():
        for part in parts:
            made_by[part].append(owner)
    kept: set[Symbol] = set()
    needed = {grammar.start.symbol}
    causes = set(grammar.class_label.value.reads)
    while needed:
        kept |= reachable(needed, made_by)
        causes = grammar.flow.behind(
            causes | {Fact(kind, one.name) for one in kept for kind in ("rule", "exists")}
        )
        owners = {cause.owner for cause in causes if isinstance(cause, Fact)}
        needed = {symbol for name, symbol in grammar.symbols.items() if name in owners} - kept
    screen = None if GEOMETRY in causes else Screen(grammar, causes, kept)
    return None if screen is None or screen.may_be_redrawn else screen
