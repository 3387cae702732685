"""Builds one Python function as a syntax tree.

No text of a grammar becomes code: its names and values are constants. A statement's line number is its index in
a list of places in the grammar, so a fault finds its place from the traceback and costs nothing until it happens.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, NamedTuple

from polgen.errors import PolgenError, Span
from polgen.language.runtime import OutOfWork, Undefined, fault

Code = ast.expr
LOAD, _STORE = ast.Load(), ast.Store()

_MOST_LOOPS = 14  # in one function: Python allows 20 nested blocks, and a `try` counts as up to three
_COMPARISONS = {
    "==": ast.Eq(),
    "!=": ast.NotEq(),
    "<": ast.Lt(),
    "<=": ast.LtE(),
    ">": ast.Gt(),
    ">=": ast.GtE(),
    "in": ast.In(),
    "not in": ast.NotIn(),
    "is": ast.Is(),
}
_OPERATORS = {
    "+": ast.Add(),
    "-": ast.Sub(),
    "*": ast.Mult(),
    "/": ast.Div(),
    "//": ast.FloorDiv(),
    "%": ast.Mod(),
    "|": ast.BitOr(),
}


class _Place(NamedTuple):
    span: Span
    sign: Span | None  # of the operator, in a chain of them
    calls: tuple[str, ...]  # a note for each call of a function that leads there


def attribute(owner: Code, name: str) -> Code:
    return ast.Attribute(owner, name, LOAD)


def negation(test: Code) -> Code:
    return ast.UnaryOp(ast.Not(), test)


def both(*tests: Code) -> Code:
    return ast.BoolOp(ast.And(), list(tests))


def _function(name: str, parameters: list[str], body: list[ast.stmt]) -> ast.stmt:
    arguments = ast.arguments([], [ast.arg(one) for one in parameters], None, [], [], None, [])
    return ast.FunctionDef(name=name, args=arguments, body=body, decorator_list=[])


class FunctionWriter:
    """Its methods take code, or else a value, which becomes a constant."""

    def __init__(self, *parameters: str) -> None:
        self.calls: tuple[str, ...] = ()
        self.node = ast.Name("node", LOAD)
        self._parameters = list(parameters)
        self._places: list[_Place | None] = [None]
        self._objects: dict[str, Any] = {}
        self._opening: dict[str, Code] = {}  # the variables that are set before all else
        self._block: list[ast.stmt] = []
        self._variables = self._loops = 0

    def code(self, value: Any) -> Code:
        if isinstance(value, Code):
            return value
        if value is None or type(value) in (int, float, bool, str, bytes):
            return ast.Constant(value)
        return self._object(value)

    def _object(self, value: Any) -> Code:
        name = f"object{id(value)}"
        self._objects[name] = value
        return ast.Name(name, LOAD)

    def own(self, field: str) -> Code:
        """A parameter, or else a field of the node that does not change while the function runs."""
        if field not in self._parameters and field not in self._opening:
            self._opening[field] = attribute(self.own("run") if field == "draws" else self.node, field)
        return ast.Name(field, LOAD)

    def call(self, function: Any, *arguments: Any) -> Code:
        return ast.Call(self.code(function), [*map(self.code, arguments)], [])

    def item(self, owner: Any, key: Any) -> Code:
        owner = self.code(owner)
        if isinstance(owner, ast.Constant):  # Python would warn of a wrong index
            owner = self._object(owner.value)
        return ast.Subscript(owner, self.code(key), LOAD)

    def operation(self, left: Any, sign: str, right: Any) -> Code:
        if sign in _OPERATORS:
            return ast.BinOp(self.code(left), _OPERATORS[sign], self.code(right))
        return ast.Compare(self.code(left), [_COMPARISONS[sign]], [self.code(right)])

    def is_within(self, number: Code, limit: float) -> Code:
        """Whether it is nearer to 0 than the limit."""
        return both(self.operation(number, "<", limit), self.operation(number, ">", -limit))

    def tuple_of(self, *items: Any) -> Code:
        return ast.Tuple([*map(self.code, items)], LOAD)

    def list_of(self, *items: Any) -> Code:
        return ast.List([*map(self.code, items)], LOAD)

    def dict_of(self, entries: dict[Any, Code]) -> Code:
        return ast.Dict([*map(self.code, entries)], [*entries.values()])

    def variable(self) -> ast.Name:
        self._variables += 1
        return ast.Name(f"v{self._variables}", LOAD)

    def at(self, span: Span | None, sign: Span | None = None) -> None:
        """Says where the statements that follow come from. With None, their faults have places already."""
        self._places.append(span and _Place(span, sign, self.calls))

    def add(self, statement: ast.stmt) -> None:
        _locate(statement, len(self._places))
        self._block.append(statement)

    def do(self, function: Any, *arguments: Any) -> None:
        self.add(ast.Expr(self.call(function, *arguments)))

    def fail(self, error: Any, *arguments: Any) -> None:
        self.add(ast.Raise(self.call(error, *arguments)))

    def put(self, value: Any, target: ast.Name | None = None) -> ast.Name:
        """Works a value out now, into a variable."""
        target = target or self.variable()
        self.add(ast.Assign([ast.Name(target.id, _STORE)], self.code(value)))
        return target

    def held(self, value: Code) -> Code:
        """A value that can be read many times at no cost."""
        return value if isinstance(value, ast.Name | ast.Constant) else self.put(value)

    def put_or(self, value: Code, errors: Any, instead: Code) -> ast.Name:
        """Tries the quick way first."""
        target = ast.Name((result := self.variable()).id, _STORE)
        handler = ast.ExceptHandler(self.code(errors), None, [ast.Assign([target], instead)])
        self.add(ast.Try([ast.Assign([target], value)], [handler], [], []))
        return result

    def set_attribute(self, owner: Code, name: str, value: Any) -> None:
        self.add(ast.Assign([ast.Attribute(owner, name, _STORE)], self.code(value)))

    def set_item(self, owner: Code, key: Any, value: Any) -> None:
        self.add(ast.Assign([ast.Subscript(owner, self.code(key), _STORE)], self.code(value)))

    def omissible(self) -> Callable[[], None]:
        """Gives a function that takes back the last statement, for when it turns out not to be needed."""
        block, position = self._block, len(self._block) - 1
        return lambda: block.__setitem__(position, ast.copy_location(ast.Pass(), block[position]))

    def when(self, test: Code) -> AbstractContextManager[None]:
        self.add(statement := ast.If(test, [], []))
        return self._within(statement.body)

    def otherwise(self) -> AbstractContextManager[None]:
        """Follows a `when`."""
        statement = self._block[-1]
        assert isinstance(statement, ast.If)
        return self._within(statement.orelse)

    @contextmanager
    def loop(self, names: list[ast.Name], items: Code) -> Iterator[None]:
        if self._loops == _MOST_LOOPS:
            with self._inner_function(), self.loop(names, items):
                yield
            return
        targets: list[Code] = [ast.Name(name.id, _STORE) for name in names]
        target = ast.Tuple(targets, _STORE) if len(targets) > 1 else targets[0]
        self.add(statement := ast.For(target, items, [], []))
        self._loops += 1
        with self._within(statement.body):
            yield
        self._loops -= 1

    @contextmanager
    def _inner_function(self) -> Iterator[None]:
        """It shares all its variables, and is called at once."""
        name, body, loops = self.variable(), list[ast.stmt](), self._loops
        self._loops = 0
        with self._within(body):
            yield
        self._loops = loops
        inside = [one for statement in body for one in ast.walk(statement)]
        shared = sorted({one.id for one in inside if isinstance(one, ast.Name) and one.ctx is _STORE})
        self._opening |= dict.fromkeys(shared, self.code(None))
        self.add(_function(name.id, [], [ast.Nonlocal(shared), *body]))
        yields = any(isinstance(one, ast.Yield | ast.YieldFrom) for one in inside)
        self.add(ast.Expr(ast.YieldFrom(self.call(name)) if yields else self.call(name)))

    @contextmanager
    def _within(self, body: list[ast.stmt]) -> Iterator[None]:
        outer, self._block = self._block, body
        yield
        self._block = outer

    def finish(self, result: Any = None) -> Callable[..., Any]:
        self.add(ast.Return(self.code(result)))
        faults = self.code((Undefined, ZeroDivisionError, PolgenError, OutOfWork))
        explained = self.call(_Explainer(self._objects, self._places), ast.Name("error", LOAD))
        handler = ast.ExceptHandler(faults, "error", [ast.Raise(explained, ast.Constant(None))])
        body: list[ast.stmt] = [
            ast.Assign([ast.Name(name, _STORE)], one) for name, one in self._opening.items()
        ]
        whole = _function("compiled", self._parameters, [*body, ast.Try(self._block, [handler], [], [])])
        _locate(whole, 1)
        exec(compile(ast.Module([whole], []), "<grammar>", "exec"), self._objects)
        compiled: Callable[..., Any] = self._objects["compiled"]
        return compiled


def _locate(top: ast.AST, line: int) -> None:
    """Gives this line to all that has none. It is several times quicker than `ast.fix_missing_locations`."""
    pending: list[Any] = [top]
    for one in pending:
        if type(one) is list:
            pending += one
        elif isinstance(one, ast.AST) and "lineno" not in (fields := one.__dict__):
            pending += fields.values()
            fields["lineno"] = fields["end_lineno"] = line
            fields["col_offset"] = fields["end_col_offset"] = 0


class _Explainer(NamedTuple):
    objects: dict[str, Any]
    places: list[_Place | None]

    def __call__(self, error: Exception) -> Exception:
        line, traceback = 1, error.__traceback__
        while traceback:
            line = traceback.tb_lineno if traceback.tb_frame.f_globals is self.objects else line
            traceback = traceback.tb_next
        place = self.places[line - 1]
        if place is None:
            return error
        span, sign, calls = place
        if isinstance(error, OutOfWork):
            return OutOfWork(span)
        if isinstance(error, Undefined):
            error = error.at(span)
        elif not isinstance(error, PolgenError):
            error = fault("zero-division", f"'{span.brief()}' divides by zero", sign or span)
        return error.noting(*calls)
