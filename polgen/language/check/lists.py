"""Checks what makes points and lists: pairs, brackets, `range` and comprehensions."""

from __future__ import annotations

from functools import reduce
from operator import or_

from polgen.language import typed
from polgen.language.check.checker import Checker
from polgen.language.check.scope import Binding
from polgen.language.functions.lists import counting, range_list
from polgen.language.limits import MAX_LOOPS
from polgen.language.parse import syntax
from polgen.language.typed import Expression
from polgen.language.types import (
    ANY_NUMBER,
    EXACT,
    NOTHING,
    NUMBER,
    POINT,
    SEQUENCE,
    TRUTH,
    Type,
    item_type,
    list_of,
)

_COST_OF_A_ROUND = 8
_COST_OF_A_POINT = 24  # more for its memory than for its time


def check_pair(checker: Checker, pair: syntax.Pair) -> Expression:
    halves = [checker.fit(checker.check(half), ANY_NUMBER, "a coordinate") for half in (pair.x, pair.y)]
    return checker.folded(typed.Items(POINT, pair.span, halves), halves)


def check_list(checker: Checker, written: syntax.List) -> Expression:
    items = [checker.check(item) for item in written.items]
    kinds = reduce(or_, (item.type for item in items), NOTHING)
    if kinds.is_mixed:
        return checker.mixed(items, "a list holds one type")
    return checker.folded(typed.Items(list_of(kinds), written.span, items), items)


def check_range(checker: Checker, written: syntax.Range) -> Expression:
    ends = _ends(checker, written)
    return checker.folded(typed.Call(list_of(NUMBER), written.span, range_list, ends, is_sized=True), ends)


def check_items(checker: Checker, over: syntax.Expression) -> Expression:
    """What a `for` runs over. A `range` makes no list there."""
    if isinstance(over, syntax.Range):
        return typed.Call(list_of(NUMBER), over.span, counting, _ends(checker, over))
    return checker.fit(checker.check(over), SEQUENCE, "what 'for' runs over")


def loop_variables(checker: Checker, loop: syntax.Loop, items: Type) -> list[tuple[syntax.Word, Type]]:
    """The position, if it is named, and then the item."""
    if not loop.position:
        return [(loop.name, item_type(items))]
    checker.context.is_new(loop.name, {loop.position.text: loop.position.span}, "the name")
    return [(loop.position, NUMBER), (loop.name, item_type(items))]


def check_comprehension(checker: Checker, written: syntax.Comprehension) -> Expression:
    if checker.loops + len(written.loops) > MAX_LOOPS:
        message = f"more than {MAX_LOOPS} loops lie one inside another here, which is the limit"
        return checker.failed("nesting", message, written.span, "name a part of it with 'let'")
    outer, checker.scope = checker.scope, checker.scope.inner()
    loops: list[typed.Loop] = []
    marks = []  # the cost and the draws so far, at the start of each loop's body
    for loop in written.loops:
        over = check_items(checker, loop.over)
        slots = [bind(checker, name, kinds) for name, kinds in loop_variables(checker, loop, over.type)]
        loops.append(typed.Loop(slots[0] if loop.position else None, slots[-1], over))
        marks.append((checker.cost, checker.draws))
        checker.loops += 1
    test = (
        checker.fit(checker.lazily(written.where), TRUTH, "the test after 'where'") if written.where else None
    )
    value = checker.lazily(written.value)
    checker.scope, checker.loops = outer, checker.loops - len(loops)
    checker.cost += _COST_OF_A_POINT * (value.type.innermost == POINT)
    costs = [*(cost for cost, _ in marks[1:]), checker.cost]
    for one, (cost_before, draws_before), cost_after in zip(loops, marks, costs, strict=True):
        one.cost, one.draws = _COST_OF_A_ROUND + cost_after - cost_before, checker.draws > draws_before
    if value.type.is_mixed:
        return checker.mixed([value], "a list holds one type")
    return typed.Comprehension(list_of(value.type), written.span, loops, test, value)


def bind(checker: Checker, name: syntax.Word, kinds: Type) -> object:
    """Names a value within one expression, and gives its slot."""
    if name.text == "self":
        checker.context.check_name(name, "a variable")
    binding = Binding(object(), kinds, within_tests=len(checker.scope.tested))
    checker.scope.variables[name.text] = binding
    return binding.slot


def _ends(checker: Checker, written: syntax.Range) -> list[Expression]:
    zero = syntax.Literal(written.span, 0)
    return [
        checker.fit(checker.check(end), EXACT, "an end of 'range'")
        for end in (written.start or zero, written.stop)
    ]
