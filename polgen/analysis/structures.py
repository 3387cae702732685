"""How many different trees of symbols and rules a grammar has."""

from __future__ import annotations

import graphlib
import math
from typing import Literal, NamedTuple

from polgen.analysis.enumeration import Enumerator
from polgen.language.check.recursion import cycles, growth_of, parts_by_symbol, reachable
from polgen.language.flow import Fact
from polgen.language.grammar import Ensure, Grammar, Nested, Part, Require, Symbol

_TOO_MANY_TO_PRINT = 10**30


class Structures(NamedTuple):
    kind: Literal["exact", "at least", "unbounded"]
    number: int | None


def count_structures(enumerator: Enumerator) -> Structures:
    grammar = enumerator.grammar
    used = reachable({grammar.start.symbol}, parts_by_symbol(grammar.symbols.values()))
    makes = parts_by_symbol(symbol for symbol in grammar.symbols.values() if symbol in used)
    recursive = cycles(makes)
    if any(growth_of(cycle) > 0 for cycle in recursive):
        return Structures("unbounded", None)
    shape = [Fact(kind, symbol.name) for symbol in makes for kind in ("rule", "exists")]
    if enumerator.cover(shape).exhaustive:
        return Structures("exact", len(enumerator.trials.structures))
    nothing_is_rejected = not enumerator.trials.first_rejections
    if not recursive and nothing_is_rejected and (number := _by_multiplying(grammar, makes)):
        return Structures("exact" if number < _TOO_MANY_TO_PRINT else "at least", number)
    return Structures("at least", len(enumerator.trials.structures))


def _by_multiplying(grammar: Grammar, makes: dict[Symbol, list[Symbol]]) -> int | None:
    """For a grammar whose rules are chosen freely, and always make the same parts."""
    numbers: dict[Symbol, int] = {}
    for symbol in graphlib.TopologicalSorter(makes).static_order():
        steps = [step for rule in symbol.rules for step in rule.block.steps]
        if symbol.rules and (
            not symbol.weights or any(isinstance(s, Nested | Require | Ensure) for s in steps)
        ):
            return None
        each = [
            math.prod(numbers[step.symbol] for step in rule.block.steps if isinstance(step, Part))
            for rule, weight in zip(symbol.rules, symbol.weights or [], strict=True)
            if weight
        ]
        numbers[symbol] = min(_TOO_MANY_TO_PRINT, sum(each)) or 1
    return None if grammar.early_requires or grammar.late_requires else numbers[grammar.start.symbol]
