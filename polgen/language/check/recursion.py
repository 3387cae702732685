"""Finds napes that can never finish, and recursion whose expected size has no bound."""

from __future__ import annotations

import graphlib
from collections import Counter, defaultdict
from collections.abc import Iterable

from polgen.errors import listing
from polgen.language.check.scope import Context
from polgen.language.grammar import Block, For, Part, Symbol, When, steps_within
from polgen.language.typed import Formula

_LARGEST_CYCLE_TO_WEIGH = 300


def parts_by_symbol(symbols: Iterable[Symbol]) -> dict[Symbol, list[Symbol]]:
    """What the rules of each symbol can make."""
    return {
        symbol: [
            step.symbol
            for rule in symbol.rules
            for step in steps_within(rule.block)
            if isinstance(step, Part)
        ]
        for symbol in symbols
    }


def reachable(starts: set[Symbol], makes: dict[Symbol, list[Symbol]]) -> set[Symbol]:
    found, pending = set(starts), list(starts)
    while pending:
        fresh = set(makes[pending.pop()]) - found
        found |= fresh
        pending += fresh
    return found


def cycles(makes: dict[Symbol, list[Symbol]]) -> list[list[Symbol]]:
    """The sets of symbols that can each make the others."""
    try:
        graphlib.TopologicalSorter(makes).prepare()
    except graphlib.CycleError:
        import networkx  # slow to import, and most grammars have no cycle

        order = {symbol: position for position, symbol in enumerate(makes)}
        groups = networkx.strongly_connected_components(networkx.DiGraph(makes))
        ordered = [sorted(group, key=order.__getitem__) for group in groups]
        return [group for group in ordered if len(group) > 1 or group[0] in makes[group[0]]]
    return []


def check_recursion(context: Context) -> None:
    makes = parts_by_symbol(context.symbols.values())
    if not (recursive := cycles(makes)):
        return
    for cycle in recursive:
        endless = _endless(cycle)
        first = (endless or cycle)[0]
        if endless:
            message = (
                f"'{first.name}' can never finish: each of its rules makes {listing(_names(endless), 'or')}"
            )
            context.error("never-ends", message, first.span, "add a rule that ends the recursion")
        elif (growth := growth_of(cycle)) > 1 - 1e-9:
            message = (
                f"the expected size of '{first.name}' is unbounded: "
                f"on average each one makes {growth:.3g} more"
            )
            hint = "give more weight to a rule that ends it, or count a depth down"
            context.warn("unbounded", message, first.span, hint)


def _names(symbols: list[Symbol]) -> list[str]:
    return [symbol.name for symbol in symbols]


def _endless(cycle: list[Symbol]) -> list[Symbol]:
    members = set(cycle)
    waiting: dict[Symbol, list[tuple[Symbol, set[Symbol]]]] = defaultdict(list)
    finishing = []
    for symbol in cycle:
        for rule in symbol.rules:
            if _mean(rule.weight) == 0 or (rule.guard and _mean(rule.guard) == 0):
                continue
            needs = {made for made, count in _made(rule.block, surely=True).items() if count} & members
            for needed in needs:
                waiting[needed].append((symbol, needs))
            if not needs:
                finishing.append(symbol)
    while finishing:
        done = finishing.pop()
        members.discard(done)
        for symbol, needs in waiting.pop(done, []):
            needs.discard(done)
            if not needs:
                finishing.append(symbol)
    return [symbol for symbol in cycle if symbol in members]


def growth_of(cycle: list[Symbol]) -> float:
    """The spectral radius of the expected numbers of parts. What is not known counts as none."""
    import numpy as np

    if len(cycle) > _LARGEST_CYCLE_TO_WEIGH:
        return 0
    expected = np.zeros((len(cycle), len(cycle)))
    for row, symbol in enumerate(cycle):
        total = sum(symbol.weights or [])
        for weight, rule in zip(symbol.weights or [], symbol.rules, strict=False):
            made = _made(rule.block, surely=False)
            expected[row] += [weight and weight / total * min(made[other], 1e9) for other in cycle]
    return float(np.abs(np.linalg.eigvals(expected)).max())


def _made(block: Block, *, surely: bool) -> dict[Symbol, float]:
    """How many parts of each symbol the block makes: at least, or else on average."""
    made: dict[Symbol, float] = Counter()  # type: ignore[assignment]
    for step in block.steps:
        if isinstance(step, Part):
            made[step.symbol] += 1
        elif isinstance(step, When | For):  # a list may be empty
            formulas = [step.test] if isinstance(step, When) else [step.stop, step.start]
            means = [_mean(formula) if formula.constant or not surely else None for formula in formulas]
            known = [mean for mean in means if mean is not None]
            if len(known) == len(formulas) and (times := known[0] - sum(known[1:])) > 0:
                for symbol, count in _made(step.block, surely=surely).items():
                    made[symbol] += times * count
    return made


def _mean(formula: Formula) -> float | None:
    return float(formula.constant.value or 0) if formula.constant else formula.tree.mean
