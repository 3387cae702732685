"""Builds one Python function as a syntax tree.

No text of a grammar becomes code: its names and values are constants. A statement's line number is its index in
a list of places in the grammar, so a fault finds its place from the traceback and costs nothing until it happens.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from polgen.errors import PolgenError, Span
from polgen.language.runtime import OutOfWork, Undefined, fault
from polgen.language.typed import Closure

Code = ast.expr
_LOAD, _STORE = ast.Load(), ast.Store()


class _Place(NamedTuple):
    span: Span
    sign: Span | None  # of the operator, in a chain of them
    calls: tuple[str, ...]  # a note for each call of a function that leads there


def attribute(owner: Code, *names: str) -> Code:
    for name in names:
        owner = ast.Attribute(owner, name, _LOAD)
    return owner


def subscript(owner: Code, key: Code) -> Code:
    return ast.Subscript(owner, key, _LOAD)


def compare(left: Code, operator: ast.cmpop, right: Code) -> Code:
    return ast.Compare(left, [operator], [right])


def _function(name: str, parameters: list[ast.Name], body: list[ast.stmt]) -> ast.stmt:
    arguments = ast.arguments([], [ast.arg(one.id) for one in parameters], None, [], [], None, [])
    return ast.FunctionDef(name=name, args=arguments, body=body, decorator_list=[])


class FunctionWriter:
    def __init__(self, span: Span) -> None:
        self.calls: tuple[str, ...] = ()
        self.node = ast.Name("node", _LOAD)
        self._places = [_Place(span, None, ())]
        self._objects: dict[str, Any] = {}
        self._block: list[ast.stmt] = []
        self._variables = 0

    def constant(self, value: Any) -> Code:
        if value is None or type(value) in (int, float, bool, str):
            return ast.Constant(value)
        name = f"object{id(value)}"
        self._objects[name] = value
        return ast.Name(name, _LOAD)

    def call(self, function: Any, *arguments: Any) -> Code:
        """Whatever is not code is a constant."""
        code = [one if isinstance(one, Code) else self.constant(one) for one in (function, *arguments)]
        return ast.Call(code[0], code[1:], [])

    def variable(self) -> ast.Name:
        self._variables += 1
        return ast.Name(f"v{self._variables}", _LOAD)

    def at(self, span: Span, sign: Span | None = None) -> None:
        """Says where the statements that follow come from."""
        self._places.append(_Place(span, sign, self.calls))

    def add(self, statement: ast.stmt) -> None:
        statement.lineno = statement.end_lineno = len(self._places)
        self._block.append(statement)

    def do(self, function: Any, *arguments: Any) -> None:
        self.add(ast.Expr(self.call(function, *arguments)))

    def put(self, value: Code, target: ast.Name | None = None) -> ast.Name:
        """Works a value out now, into a variable."""
        target = target or self.variable()
        self.add(ast.Assign([ast.Name(target.id, _STORE)], value))
        return target

    def set_attribute(self, owner: Code, name: str, value: Code) -> None:
        self.add(ast.Assign([ast.Attribute(owner, name, _STORE)], value))

    @contextmanager
    def when(self, test: Code) -> Iterator[None]:
        body: list[ast.stmt] = []
        with self._within(ast.If(test, body, []), body):
            yield

    @contextmanager
    def loop(self, names: list[ast.Name], items: Code) -> Iterator[None]:
        body: list[ast.stmt] = []
        targets: list[Code] = [ast.Name(name.id, _STORE) for name in names]
        target = ast.Tuple(targets, _STORE) if len(targets) > 1 else targets[0]
        with self._within(ast.For(target, items, body, []), body):
            yield

    @contextmanager
    def function(self, parameters: list[ast.Name]) -> Iterator[ast.Name]:
        name, body = self.variable(), list[ast.stmt]()
        with self._within(_function(name.id, parameters, body), body):
            yield name

    @contextmanager
    def _within(self, statement: ast.stmt, body: list[ast.stmt]) -> Iterator[None]:
        self.add(statement)
        outer, self._block = self._block, body
        yield
        self._block = outer

    def finish(self, result: Code) -> Closure:
        self.add(ast.Return(result))
        faults = self.constant((Undefined, ZeroDivisionError, PolgenError, OutOfWork))
        explained = self.call(_Explainer(self._objects, self._places), ast.Name("error", _LOAD))
        handler = ast.ExceptHandler(faults, "error", [ast.Raise(explained, ast.Constant(None))])
        whole = _function("run", [self.node], [ast.Try(self._block, [handler], [], [])])
        module = ast.fix_missing_locations(ast.Module([whole], []))
        exec(compile(module, "<grammar>", "exec"), self._objects)
        run: Closure = self._objects["run"]
        return run


class _Explainer(NamedTuple):
    objects: dict[str, Any]
    places: list[_Place]

    def __call__(self, error: Exception) -> Exception:
        line, traceback = 1, error.__traceback__
        while traceback:
            line = traceback.tb_lineno if traceback.tb_frame.f_globals is self.objects else line
            traceback = traceback.tb_next
        span, sign, calls = self.places[line - 1]
        if isinstance(error, OutOfWork):
            return OutOfWork(span)
        if isinstance(error, Undefined):
            error = error.at(span)
        elif not isinstance(error, PolgenError):
            error = fault("zero-division", f"'{span.brief()}' divides by zero", sign or span)
        return error.noting(*calls)
