"""Turns a typed expression into a Python function of the node that is being derived.

Whatever can fail or draw is a statement of its own, in the grammar's order. Long chains stay flat, since Python's
compiler recurses.
"""

from __future__ import annotations

import ast
from contextlib import ExitStack

from polgen.language import typed
from polgen.language.compile import support
from polgen.language.compile.writer import Code, FunctionWriter, attribute, compare, subscript
from polgen.language.flow import Flow
from polgen.language.functions.lists import item
from polgen.language.functions.numbers import finite
from polgen.language.functions.sizes import check_made, spend_on, too_many_items
from polgen.language.limits import MAX_ITEMS, WHOLE_LIMIT
from polgen.language.runtime import call_note, indexed_name
from polgen.language.typed import Closure, Expression
from polgen.language.types import BOOLEAN, LIST, NUMBER, POINT, TEXT, Kind, Type, item_type

_LONG_CHAIN = 50  # is written in fewer statements, which run slower and compile quicker
_OPERATORS = {"+": ast.Add(), "-": ast.Sub(), "*": ast.Mult(), "/": ast.Div(), "%": ast.Mod()}
_COMPARISONS = {
    "==": ast.Eq(),
    "!=": ast.NotEq(),
    "<": ast.Lt(),
    "<=": ast.LtE(),
    ">": ast.Gt(),
    ">=": ast.GtE(),
    "in": ast.In(),
    "not in": ast.NotIn(),
}


def compile_expression(tree: Expression, flow: Flow) -> Closure:
    """`flow` lets a fault say where a wrong value was written."""
    if isinstance(tree, typed.Literal):
        return lambda node: tree.value
    compiler = _Compiler(tree, flow)
    return compiler.finish(compiler.value(tree))


class _Compiler(FunctionWriter):
    def __init__(self, tree: Expression, flow: Flow) -> None:
        super().__init__(tree.span)
        self.flow = flow
        self.run = attribute(self.node, "run")
        self.bound: dict[object, Code] = {}  # the variables that live only in this expression

    def value(self, tree: Expression) -> Code:
        """Adds the statements that work it out. What it returns only reads, and cannot fail."""
        match tree:
            case typed.Literal(value=value) | typed.LoopValue(value=value):
                return self.constant(value)
            case typed.Self():
                return self.node
            case typed.Variable(slot=slot):
                return self.bound.get(slot) or subscript(attribute(self.node, "lets"), self.constant(slot))
            case typed.GlobalValue(name=name):
                return subscript(attribute(self.node, "globals"), self.constant(name))
            case typed.Path():
                return self._path(tree)
            case typed.Call():
                return self._call(tree)
            case typed.Application():
                return self._application(tree)
            case typed.Placed():
                measured = self.value(tree.node)
                self.at(tree.span)
                return self.put(self.call(attribute(self.run, "place"), self.node, measured))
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
        return self.constant(None)  # made from an item of a list that is always empty

    def _path(self, path: typed.Path) -> Code:
        found = self.value(path.start)
        for member in path.members:
            owner = found
            match member:
                case typed.AttributeOf(name, may_be_unset):
                    found = self.put(subscript(attribute(owner, "attributes"), self.constant(name)))
                    if may_be_unset:
                        self.at(path.span)
                        with self.when(compare(found, ast.Is(), self.constant(None))):
                            self.do(support.unset, owner, name)
                    continue
                case typed.ItemOf(position):
                    step = self.call(item, owner, self.value(position))
                case typed.PartOf(name, subscripts, _, is_list):
                    indices = [self.value(index) for index in subscripts]
                    if is_list:
                        step = self.call(support.list_parts, owner, member, *indices)
                    else:
                        whole = self.call(indexed_name, name, *indices) if indices else name
                        step = self.call(support.find_part, owner, whole, member)
                case typed.RuleOf():
                    step = self.call(support.rule_name, owner, member)
            self.at(path.span)
            found = self.put(step)
        return found

    def _call(self, call: typed.Call) -> Code:
        values = [self.value(argument) for argument in call.arguments]
        self.at(call.span)
        for argument, value in zip(call.arguments, values, strict=True):
            if call.is_sized and Kind.LIST in argument.type.kinds:
                self.do(spend_on, self.run, call.span, value)
        result = self.put(self.call(call.apply, *([self.node, call.site] if call.site else []), *values))
        if call.is_sized:
            self._made(result, call.type, call)
        return result

    def _made(self, value: Code, made: Type, tree: Expression) -> None:
        if made.kinds & (LIST | TEXT).kinds:
            self.do(check_made, self.run, tree.span, value)

    def _application(self, call: typed.Application) -> Code:
        for slot, argument in call.arguments:
            self.bound[slot] = self.put(self.value(argument))
        outer, self.calls = self.calls, (call_note(call.function, call.span), *self.calls)
        result = self.value(call.body)
        self.calls = outer
        return result

    def _items(self, tree: typed.Items) -> Code:
        values = [self.value(one) for one in tree.items]
        made = self.put((ast.Tuple if tree.type == POINT else ast.List)(values, ast.Load()))
        if tree.type.items and tree.type.items.items:  # lists of lists can double at each step
            self.at(tree.span)
            self.do(spend_on, self.run, tree.span, made)
        return made

    def _comprehension(self, tree: typed.Comprehension) -> Code:
        made = self.put(ast.List([], ast.Load()))
        outermost_salt = None
        with ExitStack() as blocks:
            for loop in tree.loops:
                items = self.put(self.value(loop.over))
                self.at(tree.span)
                steps = ast.BinOp(self.call(len, items), ast.Mult(), self.constant(loop.cost))
                self.do(attribute(self.run, "spend"), steps, tree.span)
                position, each = self.variable(), self.variable()
                self.bound |= {loop.position: position, loop.slot: each}
                if not (loop.draws or loop.position):
                    blocks.enter_context(self.loop([each], items))
                    continue
                salt = self.put(attribute(self.node, "salt")) if loop.draws else None
                blocks.enter_context(self.loop([position, each], self.call(enumerate, items)))
                if salt:  # each round has draws of its own
                    both = ast.Tuple([salt, position], ast.Load())
                    self.set_attribute(self.node, "salt", ast.BinOp(ast.Constant(b"%b@%d"), ast.Mod(), both))
                    outermost_salt = outermost_salt or salt
            if tree.test:
                blocks.enter_context(self.when(self.value(tree.test)))
            self.do(attribute(made, "append"), self.value(tree.value))
            self.at(tree.span)
            with self.when(compare(self.call(len, made), ast.Gt(), self.constant(MAX_ITEMS))):
                self.do(too_many_items)
        if outermost_salt:
            self.set_attribute(self.node, "salt", outermost_salt)
        if tree.value.type.items:
            self.do(spend_on, self.run, tree.span, made)
        return made

    def _arithmetic(self, chain: typed.Arithmetic) -> Code:
        total, result = self.value(chain.first), self.variable()
        for sign, operand, made, apply in chain.rest:
            other = self.value(operand)
            self.at(chain.span, sign.span)
            if apply:
                total = self.put(self.call(apply, total, other), result)
                self._made(result, made, chain)
                continue
            exact = ast.BinOp(total, _OPERATORS[sign.text], other)
            if len(chain.rest) > _LONG_CHAIN:
                total = self.put(self.call(finite, exact), result)
                continue
            total = self.put(exact, result)
            limits = self.constant(-WHOLE_LIMIT), self.constant(WHOLE_LIMIT)
            is_small = ast.Compare(limits[0], [ast.Lt(), ast.Lt()], [result, limits[1]])
            with self.when(ast.UnaryOp(ast.Not(), is_small)):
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
                    self.do(spend_on, self.run, chain.span, right, 0.25)
                sides = before.type | (item_type(operand.type) if "in" in sign.text else operand.type)
                if sides not in (NUMBER, TEXT) if sign.text[0] in "<>" else sides >= NUMBER | BOOLEAN:
                    self.put(self.call(support.compare_mixed, sign, left, right), result)
                else:
                    self.put(compare(left, _COMPARISONS[sign.text], right), result)
            before, left = operand, right
        return result

    def _logic(self, logic: typed.Logic) -> Code:
        result = self.put(self.value(logic.operands[0]))
        for operand in logic.operands[1:]:
            with self.when(result if logic.operator == "and" else ast.UnaryOp(ast.Not(), result)):
                self.put(self.value(operand), result)
        return result

    def _conditional(self, tree: typed.Conditional) -> Code:
        result, is_decided = self.variable(), self.put(self.constant(False))
        for test, value in tree.cases:
            with (
                self.when(ast.UnaryOp(ast.Not(), is_decided)),
                self.when(self.put(self.value(test), is_decided)),
            ):
                self.put(self.value(value), result)
        with self.when(ast.UnaryOp(ast.Not(), is_decided)):
            self.put(self.value(tree.otherwise), result)
        return result

    def _choice(self, choice: typed.Choice) -> Code:
        draw = attribute(self.run, "draws", "option")
        taken = self.put(self.call(draw, self.node, choice.site, self.value(choice.weights)))
        values = tuple(option.value for option in choice.options if isinstance(option, typed.Literal))
        if len(values) == len(choice.options):
            return self.put(subscript(self.constant(values), taken))
        result = self.variable()
        for position, option in enumerate(choice.options):
            with self.when(compare(taken, ast.Eq(), self.constant(position))):
                self.put(self.value(option), result)
        return result

    def _count(self, count: typed.Count) -> Code:
        top, test = self.value(count.below), None
        if count.test:
            nodes = {slot: self.variable() for slot, _ in count.nodes}
            self.bound |= nodes
            with self.function(list(nodes.values())) as test:
                self.add(ast.Return(self.value(count.test)))
        self.at(count.span)
        found = self.call(support.count_nodes, top, count, test)
        return self.put(compare(found, ast.Gt(), self.constant(0)) if count.is_has else found)

    def _checked(self, checked: typed.Checked) -> Code:
        value = self.put(self.value(checked.inner))
        self.at(checked.span)
        if not checked.inner.type <= checked.constraint.type:
            self.do(support.check_type, checked, value)
        if checked.constraint.holds:
            with self.when(ast.UnaryOp(ast.Not(), self.call(checked.constraint.holds, value))):
                self.do(support.refuse, checked, value, self.flow)
        return value
