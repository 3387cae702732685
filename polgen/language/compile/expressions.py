"""Turns a typed expression into a Python function of the node that is being derived.

Whatever can fail or draw is a statement of its own, in the grammar's order. Long chains stay flat, since Python's
compiler recurses.
"""

from __future__ import annotations

import ast
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import product

from polgen.errors import Span
from polgen.language import typed
from polgen.language.compile import shortcuts, support
from polgen.language.compile.writer import Code, FunctionWriter, attribute, negation
from polgen.language.flow import Flow
from polgen.language.functions.lists import item
from polgen.language.functions.numbers import finite
from polgen.language.functions.sizes import check_made, spend_on, too_many_items, too_many_nested_items
from polgen.language.limits import MAX_ITEMS, MAX_NESTED_ITEMS, WHOLE_LIMIT
from polgen.language.runtime import OutOfWork, call_note
from polgen.language.typed import Closure, Expression, Formula
from polgen.language.types import BOOLEAN, LIST, NUMBER, POINT, TEXT, Kind, Type, item_type

_LONG_CHAIN = 50  # is written in fewer statements, which run slower and compile quicker
_MOST_NESTED_CASES = 2
_NO_ITEM = (TypeError, IndexError)


def compile_expression(tree: Expression, flow: Flow) -> Closure:
    if isinstance(tree, typed.Literal):
        return lambda node: tree.value
    writer = ExpressionWriter(flow)
    writer.at(tree.span)
    return writer.finish(writer.value(tree))


def _is_flat(kinds: Type | None) -> bool:
    """Whether it is a list whose size is its length."""
    return bool(
        kinds
        and kinds.kinds == Kind.LIST
        and kinds.items
        and not kinds.items.kinds & (Kind.LIST | Kind.TEXT | Kind.NONE)
    )


class ExpressionWriter(FunctionWriter):
    """`flow` lets a fault say where a wrong value was written."""

    def __init__(self, flow: Flow, parameters: Sequence[str] = ("node",)) -> None:
        super().__init__(*parameters)
        self.flow = flow
        self.bound: dict[object, Code] = {}  # by slot, the variables that live in this function
        self.sites = 0  # the draws written so far

    def formula(self, formula: Formula) -> Code:
        self.at(formula.span)
        return self.value(formula.tree)

    def read(self, slot: object) -> Code:
        return self.bound.get(slot) or self.item(attribute(self.node, "lets"), slot)

    def spend(self, steps: Code | float, span: Span) -> None:
        self.at(span)
        left = self.put(self.operation(attribute(self.own("run"), "work"), "-", steps))
        self.set_attribute(self.own("run"), "work", left)
        with self.when(self.operation(left, "<", 0.0)):
            self.fail(OutOfWork, None)

    def salt(self, outer: Code, position: Code) -> None:
        """Gives a round of a loop draws of its own."""
        self.set_attribute(self.node, "salt", self.operation(b"%b@%d", "%", self.tuple_of(outer, position)))

    def value(self, tree: Expression) -> Code:
        """Adds the statements that work it out. What it returns only reads, and cannot fail."""
        match tree:
            case typed.Literal(value=value) | typed.LoopValue(value=value):
                return self.code(value)
            case typed.Self():
                return self.node
            case typed.Variable(slot=slot):
                return self.read(slot)
            case typed.GlobalValue(name=name):
                return self.item(self.own("globals"), name)
            case typed.Path():
                return self._path(tree)
            case typed.Call():
                return self._call(tree)
            case typed.Application():
                return self._application(tree)
            case typed.Placed():
                measured = self.value(tree.node)
                self.at(tree.span)
                return self.put(self.call(attribute(self.own("run"), "place"), self.node, measured))
            case typed.Items():
                return self._items(tree)
            case typed.Comprehension():
                return self._comprehension(tree)
            case typed.Arithmetic():
                return self._arithmetic(tree)
            case typed.Comparison():
                return self._comparison(tree)
            case typed.Logic():
                return self._logic(tree)
            case typed.Conditional():
                return self._conditional(tree)
            case typed.Choice():
                return self._choice(tree)
            case typed.Count():
                return self._count(tree)
            case typed.Checked():
                return self._checked(tree)
        return self.code(None)  # made from an item of a list that is always empty

    def _path(self, path: typed.Path) -> Code:
        found = self.value(path.start)
        for member in path.members:
            owner = self.held(found)
            match member:
                case typed.AttributeOf(name, may_be_unset):
                    attributes = (
                        self.own("attributes") if owner is self.node else attribute(owner, "attributes")
                    )
                    found = self.put(self.item(attributes, name))
                    if may_be_unset:
                        self.at(path.span)
                        with self.when(self.operation(found, "is", None)):
                            self.do(support.unset, owner, name)
                case typed.ItemOf(position):
                    index = self.held(self.value(position))
                    self.at(path.span)
                    found = self.put_or(self.item(owner, index), _NO_ITEM, self.call(item, owner, index))
                case typed.PartOf():
                    found = self._part_of(owner, member, path.span)
                case typed.RuleOf():
                    self.at(path.span)
                    found = self.put(self.call(support.rule_name, owner, member))
        return found

    def _part_of(self, owner: Code, part: typed.PartOf, span: Span) -> Code:
        indices = [self.value(index) for index in part.subscripts]
        self.at(span)
        if part.is_list:
            return self.put(self.call(support.list_parts, owner, part, *indices))
        name = shortcuts.name_with_indices(self, part.name, indices) if indices else part.name
        found = self.item(attribute(owner, "parts"), name)
        return self.put_or(found, KeyError, self.call(support.find_part, owner, name, part))

    def _call(self, call: typed.Call) -> Code:
        values = [self.value(argument) for argument in call.arguments]
        self.at(call.span)
        self.sites += call.site is not None
        if result := shortcuts.call_in_line(self, call, values):
            return result
        for argument, value in zip(call.arguments, values, strict=True):
            if call.is_sized and Kind.LIST in argument.type.kinds:
                self._spend_on(value, argument.type, call.span)
        result = self.put(self.call(call.apply, *([self.node, call.site] if call.site else []), *values))
        if call.is_sized:
            self._made(result, call.type, call.span)
        return result

    def _spend_on(self, value: Code, kinds: Type, span: Span, steps: float = 1) -> None:
        """Where the type tells how to find a list's size, it needs no call."""
        if _is_flat(kinds):
            size = self.call(len, value)
        elif kinds.kinds == Kind.LIST and _is_flat(kinds.items):
            size = self.put(
                self.operation(self.call(len, value), "+", self.call(sum, self.call(map, len, value)))
            )
            with self.when(self.operation(size, ">", MAX_NESTED_ITEMS)):
                self.do(too_many_nested_items)
        else:
            self.do(spend_on, self.own("run"), span, value, steps)
            return
        self.spend(size if steps == 1 else self.operation(size, "*", steps), span)

    def _made(self, value: Code, made: Type, span: Span) -> None:
        if made.kinds == Kind.LIST:
            self._check_length(value)
            self._spend_on(value, made, span)
        elif made.kinds & (LIST | TEXT).kinds:
            self.do(check_made, self.own("run"), span, value)

    def _check_length(self, items: Code) -> None:
        with self.when(self.operation(self.call(len, items), ">", MAX_ITEMS)):
            self.do(too_many_items)

    def _application(self, call: typed.Application) -> Code:
        for slot, argument in call.arguments:
            self.bound[slot] = self.held(self.value(argument))
        outer, self.calls = self.calls, (call_note(call.function, call.span), *self.calls)
        result = self.value(call.body)
        self.calls = outer
        return result

    def _items(self, tree: typed.Items) -> Code:
        values = [self.value(one) for one in tree.items]
        made = self.put(self.tuple_of(*values) if tree.type == POINT else self.list_of(*values))
        if tree.type.items and tree.type.items.items:  # lists of lists can double at each step
            self.at(tree.span)
            self._spend_on(made, tree.type, tree.span)
        return made

    def _comprehension(self, tree: typed.Comprehension) -> Code:
        made = self.put(self.list_of())
        outermost_salt = None
        with ExitStack() as blocks:
            for loop in tree.loops:
                items = self.held(self.value(loop.over))
                self.spend(self.operation(self.call(len, items), "*", loop.cost), tree.span)
                position, each = self.variable(), self.variable()
                self.bound |= {loop.position: position, loop.slot: each}
                if not (loop.draws or loop.position):
                    blocks.enter_context(self.loop([each], items))
                    continue
                salt = self.put(attribute(self.node, "salt")) if loop.draws else None
                blocks.enter_context(self.loop([position, each], self.call(enumerate, items)))
                if salt:
                    self.salt(salt, position)
                    outermost_salt = outermost_salt or salt
            if tree.test:
                blocks.enter_context(self.when(self.value(tree.test)))
            self.do(attribute(made, "append"), self.value(tree.value))
            self.at(tree.span)
            self._check_length(made)
        if outermost_salt:
            self.set_attribute(self.node, "salt", outermost_salt)
        if tree.value.type.items:
            self._spend_on(made, tree.type, tree.span)
        return made

    def _arithmetic(self, chain: typed.Arithmetic) -> Code:
        total, result = self.value(chain.first), self.variable()
        for sign, operand, made, apply in chain.rest:
            other = self.value(operand)
            self.at(chain.span, sign.span)
            if apply:
                total = self.put(self.call(apply, total, other), result)
                self._made(result, made, chain.span)
                continue
            exact = self.operation(total, sign.text, other)
            if len(chain.rest) > _LONG_CHAIN:
                total = self.put(self.call(finite, exact), result)
                continue
            total = self.put(exact, result)
            if shortcuts.cannot_overflow(sign.text, operand):
                continue
            with self.when(negation(self.is_within(result, WHOLE_LIMIT))):
                self.put(self.call(finite, result), result)
        return total

    def _comparison(self, chain: typed.Comparison) -> Code:
        result, before = self.variable(), chain.first
        left = self.value(before)
        for link, (sign, operand) in enumerate(chain.rest):
            with ExitStack() as blocks:
                if link:
                    blocks.enter_context(self.when(result))
                right = self.value(operand)
                self.at(chain.span)
                if Kind.LIST in operand.type.kinds and not isinstance(operand, typed.Items):
                    self._spend_on(right, operand.type, chain.span, 0.25)
                sides = before.type | (item_type(operand.type) if "in" in sign.text else operand.type)
                if sides not in (NUMBER, TEXT) if sign.text[0] in "<>" else sides >= NUMBER | BOOLEAN:
                    self.put(self.call(support.compare_mixed, sign, left, right), result)
                elif len(chain.rest) == 1:
                    return self.operation(left, sign.text, right)
                else:
                    right = self.held(right)
                    self.put(self.operation(left, sign.text, right), result)
            before, left = operand, right
        return result

    def _logic(self, logic: typed.Logic) -> Code:
        result = self.put(self.value(logic.operands[0]))
        for operand in logic.operands[1:]:
            with self.when(result if logic.operator == "and" else negation(result)):
                self.put(self.value(operand), result)
        return result

    def _conditional(self, tree: typed.Conditional) -> Code:
        result = self.variable()
        if len(tree.cases) <= _MOST_NESTED_CASES:
            with ExitStack() as blocks:
                for test, value in tree.cases:
                    with self.when(self.value(test)):
                        self.put(self.value(value), result)
                    blocks.enter_context(self.otherwise())
                return self.put(self.value(tree.otherwise), result)
        is_decided = self.put(False)
        for test, value in tree.cases:
            with self.when(negation(is_decided)), self.when(self.put(self.value(test), is_decided)):
                self.put(self.value(value), result)
        with self.when(negation(is_decided)):
            return self.put(self.value(tree.otherwise), result)

    def _choice(self, choice: typed.Choice) -> Code:
        self.sites += 1
        draw = attribute(self.own("draws"), "option")
        taken = self.put(self.call(draw, self.node, choice.site, self.value(choice.weights)))
        values = tuple(option.value for option in choice.options if isinstance(option, typed.Literal))
        if len(values) == len(choice.options):
            return self.put(self.item(values, taken))
        result = self.variable()
        for position, option in enumerate(choice.options):
            with self.when(self.operation(taken, "==", position)):
                self.put(self.value(option), result)
        return result

    def _count(self, count: typed.Count) -> Code:
        top, nodes = self.value(count.below), [self.variable() for _ in count.nodes]
        self.bound |= {slot: node for (slot, _), node in zip(count.nodes, nodes, strict=True)}
        self.at(count.span)
        lists = self.put(self.call(support.counted_nodes, top, count))
        is_single = len(nodes) == 1
        found = self.put(self.call(len, self.item(lists, 0)) if is_single and not count.test else 0)
        if count.test or not is_single:
            candidates = (
                self.item(lists, 0) if is_single else self.call(product, ast.Starred(lists, ast.Load()))
            )
            with self.loop(nodes, candidates), ExitStack() as blocks:
                self.spend(count.cost, count.span)
                if not is_single:
                    blocks.enter_context(self.when(self.call(support.all_differ, *nodes)))
                if count.test:
                    blocks.enter_context(self.when(self.value(count.test)))
                self.put(self.operation(found, "+", 1), found)
                if count.is_has:
                    self.add(ast.Break())
        return self.operation(found, ">", 0) if count.is_has else found

    def _checked(self, checked: typed.Checked) -> Code:
        value, constraint = self.held(self.value(checked.inner)), checked.constraint
        self.at(checked.span)
        if not checked.inner.type <= constraint.type:
            self.do(support.check_type, checked, value)
        if constraint.holds:
            holds = self.call(constraint.holds, value)
            if quick := shortcuts.surely_holds(self, constraint, value):
                holds = ast.BoolOp(ast.Or(), [quick, holds])
            with self.when(negation(holds)):
                self.do(support.refuse, checked, value, self.flow)
        return value
