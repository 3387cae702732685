"""Builds the syntax tree as the parser reduces each rule of plex.lark."""

from __future__ import annotations

import math
from contextvars import ContextVar
from typing import Any, TypeVar

from lark import Token, Transformer, v_args

from polgen.errors import Diagnostic, PolgenError, Source, Span
from polgen.language.limits import MAX_NESTING, WHOLE_LIMIT
from polgen.language.parse import syntax as s

# Lark binds one builder to the parser, which is built once and serves every file and thread.
current_source: ContextVar[Source] = ContextVar("current_source")

_Kind = TypeVar("_Kind")
_Nested = TypeVar("_Nested", bound=s.Expression)


def span_of(token: Token) -> Span:
    return Span(current_source.get(), token.start_pos or 0, token.end_pos or 0)


def _word(token: Token) -> s.Word:
    return s.Word(token[1:-1] if token.type == "STRING" else str(token), span_of(token))


def _only(kind: type[_Kind], items: tuple[Any, ...]) -> list[_Kind]:
    return [item for item in items if isinstance(item, kind)]


def _nested(outer: _Nested, *inner: s.Expression | None) -> _Nested:
    outer.depth = 1 + max((part.depth for part in inner if part), default=0)
    if outer.depth > MAX_NESTING:
        message = f"this expression is nested more than {MAX_NESTING} deep, which is the limit"
        raise PolgenError(Diagnostic("nesting", message, outer.span, "name a part of it with 'let'"))
    return outer


def _operations(items: tuple[Any, ...]) -> list[tuple[s.Word, s.Expression]]:
    operators = [_word(item) if isinstance(item, Token) else item for item in items[::2]]
    return list(zip(operators, items[1::2], strict=True))


@v_args(inline=True)
class Builder(Transformer[Token, Any]):
    def file(self, *items: s.Item) -> list[s.Item]:
        return list(items)

    def lone_expression(self, expression: s.Expression) -> s.Expression:
        return expression

    def include(self, file: Token) -> s.Include:
        return s.Include(_word(file))

    def canvas(self, keyword: Token, *attributes: s.Attribute) -> s.Canvas:
        return s.Canvas(span_of(keyword), list(attributes))

    def global_(self, attribute: s.Attribute) -> s.Global:
        return s.Global(*attribute)

    def attribute(self, name: Token, value: s.Expression) -> s.Attribute:
        return s.Attribute(_word(name), value)

    def primitive(self, name: Token, file: Token, *body: Any) -> s.Primitive:
        return s.Primitive(_word(name), _word(file), _only(s.PointDefinition, body), _only(s.Attribute, body))

    def point(self, name: Token, at: s.Pair) -> s.PointDefinition:
        return s.PointDefinition(_word(name), at)

    def nape(self, name: Token, *body: Any) -> s.Nape:
        points = [point for names in _only(list, body) for point in names]
        return s.Nape(_word(name), points, _only(s.Attribute, body), _only(s.Rule, body))

    def points(self, *names: Token) -> list[s.Word]:
        return [_word(name) for name in names]

    def rule(self, _: Token, name: Token, weight: Any, guard: Any, block: list[s.Statement]) -> s.Rule:
        return s.Rule(_word(name), weight, guard, block)

    def start(self, symbol: Token, overrides: Any, _: Token, point: Token | None, at: Any) -> s.Start:
        return s.Start(_word(symbol), overrides or [], _word(point) if point else None, at)

    def value_label(self, name: Token, value: s.Expression) -> s.Label:
        return s.Label(_word(name), value)

    def clause_label(self, name: Token, *clauses: s.Clause) -> s.Label:
        return s.Label(_word(name), list(clauses))

    def clause(self, text: Token, test: s.Expression) -> s.Clause:
        return s.Clause(_word(text), test)

    def otherwise(self, text: Token) -> s.Clause:
        return s.Clause(_word(text), None)

    def block(self, *statements: s.Statement) -> list[s.Statement]:
        return list(statements)

    def let(self, attribute: s.Attribute) -> s.Let:
        return s.Let(*attribute)

    def set(self, attribute: s.Attribute) -> s.Set:
        return s.Set(*attribute)

    def require(self, keyword: Token, test: s.Expression) -> s.Require:
        return s.Require(span_of(keyword).to(test.span), test)

    def ensure(self, keyword: Token, test: s.Expression) -> s.Ensure:
        return s.Ensure(span_of(keyword).to(test.span), test)

    def part(self, step: s.Step | None, symbol: Token, overrides: Any, rebinds: Any) -> s.Part:
        return s.Part(step or s.Step(_word(symbol), None), _word(symbol), overrides or [], rebinds or [])

    def join(self, keyword: Token, *ends: s.End) -> s.Join:
        return s.Join(span_of(keyword).to(ends[-1].point.span), list(ends))

    def tie(self, point: Token, end: s.End) -> s.Tie:
        return s.Tie(_word(point), end)

    def place(self, keyword: Token, end: s.End, at: s.Pair) -> s.Place:
        return s.Place(span_of(keyword).to(end.point.span), end, at)

    def when(self, test: s.Expression, block: list[s.Statement]) -> s.When:
        return s.When(test, block)

    def for_(self, keyword: Token, name: Token, *rest: Any) -> s.For:
        _, first, second, close, block = rest
        start, stop = (first, second) if second else (None, first)
        return s.For(span_of(keyword).to(span_of(close)), _word(name), start, stop, block)

    def overrides(self, *items: Any) -> list[s.Attribute]:
        return _only(s.Attribute, items)

    def end(self, part: s.Step, point: Token, _: Token | None, offset: s.Pair | None) -> s.End:
        return s.End(part, _word(point), offset)

    def pair(self, x: s.Expression, y: s.Expression, _: Token) -> s.Pair:
        return s.Pair(x, y)

    def step(self, name: Token, index: s.Expression | None) -> s.Step:
        return s.Step(_word(name), index)

    def conditional(self, *items: s.Expression) -> s.Expression:
        cases = list(zip(items[:-1:2], items[1::2], strict=True))
        return _nested(s.Conditional(items[0].span.to(items[-1].span), cases, items[-1]), *items)

    def disjunction(self, *operands: s.Expression) -> s.Expression:
        return _nested(s.Logic(operands[0].span.to(operands[-1].span), "or", list(operands)), *operands)

    def conjunction(self, *operands: s.Expression) -> s.Expression:
        return _nested(s.Logic(operands[0].span.to(operands[-1].span), "and", list(operands)), *operands)

    def unary(self, operator: Token, operand: s.Expression) -> s.Expression:
        return _nested(s.Unary(span_of(operator).to(operand.span), str(operator), operand), operand)

    def comparison(self, first: s.Expression, *rest: Any) -> s.Expression:
        span = first.span.to(rest[-1].span)
        return _nested(s.Comparison(span, first, _operations(rest)), first, *rest[1::2])

    def membership(self, *words: Token) -> s.Word:
        return s.Word(" ".join(words), span_of(words[0]).to(span_of(words[-1])))

    def options(self, *items: Any) -> s.Expression:
        *values, close = items
        span = values[0].span.to(span_of(close)) if values else span_of(close)
        return _nested(s.Options(span, values), *values)

    def sum(self, first: s.Expression, *rest: Any) -> s.Expression:
        span = first.span.to(rest[-1].span)
        return _nested(s.Arithmetic(span, first, _operations(rest)), first, *rest[1::2])

    product = sum

    def number(self, token: Token) -> s.Expression:
        value = float(token)
        if not math.isfinite(value):
            raise PolgenError(Diagnostic("huge-number", "this number is too large", span_of(token)))
        return s.Literal(span_of(token), int(value) if token.isdigit() and value < WHOLE_LIMIT else value)

    def string(self, token: Token) -> s.Expression:
        return s.Literal(span_of(token), token[1:-1])

    def boolean(self, token: Token) -> s.Expression:
        return s.Literal(span_of(token), token == "true")

    def path(self, *items: s.Step | Token) -> s.Expression:
        steps = [s.Step(_word(item), None) if isinstance(item, Token) else item for item in items]
        last = steps[-1]
        end = _through("]", last.subscript.span) if last.subscript else last.name.span
        path = s.Path(steps[0].name.span.to(end), steps)
        indices = [step.subscript for step in steps if step.subscript]
        return _nested(path, *indices) if indices else path

    def call(self, name: Token, *items: Any) -> s.Expression:
        *arguments, where, close = items
        call = s.Call(span_of(name).to(span_of(close)), _word(name), arguments, where)
        return _nested(call, where, *(part for argument in arguments for part in argument))

    def argument(self, value: s.Expression, after_colon: s.Expression | None) -> s.Argument:
        return s.Argument(value, after_colon)

    def where(self, test: s.Expression) -> s.Expression:
        return test

    def group(self, inner: s.Expression, close: Token) -> s.Expression:
        source, start, _ = inner.span
        inner.span = Span(source, source.text.rfind("(", 0, start), close.end_pos or 0)
        return inner


def _through(bracket: str, span: Span) -> Span:
    return Span(span.source, span.start, span.source.text.find(bracket, span.end) + 1)
