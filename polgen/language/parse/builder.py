"""Builds the syntax tree as the parser reduces each rule of plex.lark."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar

from lark import Token, Transformer, v_args

from polgen.errors import Diagnostic, PolgenError, Source, Span
from polgen.language.limits import MAX_NESTING, WHOLE_LIMIT
from polgen.language.parse import syntax as s

# Lark binds one builder to the parser, which is built once and serves every file and thread.
current_source: ContextVar[Source] = ContextVar("current_source")

_Kind = TypeVar("_Kind")
_Nested = TypeVar("_Nested", bound=s.Expression)


class _Subscript(NamedTuple):
    value: s.Expression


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

    def include(self, file: Token, alias: Token | None) -> s.Include:
        return s.Include(_word(file), _word(alias) if alias else None)

    def function(self, name: Token, *rest: Any) -> s.Function:
        *parameters, _, body = rest
        return s.Function(_word(name), [_word(parameter) for parameter in parameters], body)

    def canvas(self, keyword: Token, *attributes: s.Attribute) -> s.Canvas:
        return s.Canvas(span_of(keyword), list(attributes))

    def global_(self, attribute: s.Attribute) -> s.Global:
        return s.Global(*attribute)

    def attribute(self, name: Token, value: s.Expression) -> s.Attribute:
        return s.Attribute(_word(name), value)

    def primitive(self, name: Token, drawn: Token, *body: Any) -> s.Primitive:
        file, kind = (_word(drawn), None) if drawn.type == "STRING" else (None, _word(drawn))
        return s.Primitive(_word(name), file, kind, _only(s.PointDefinition, body), _only(s.Attribute, body))

    def point(self, name: Token, at: s.Expression) -> s.PointDefinition:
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

    def label(self, name: Token, index: _Subscript | None, body: Any, wording: s.Wording | None) -> s.Label:
        return s.Label(_word(name), index.value if index else None, body, wording)

    def label_loop(self, loop: s.Loop, *labels: s.Label) -> s.LabelLoop:
        return s.LabelLoop(loop, list(labels))

    def wording(self, entries: list[s.Attribute], when: s.Expression | None) -> s.Wording:
        return s.Wording(entries, when)

    def clauses(self, *clauses: s.Clause) -> list[s.Clause]:
        return list(clauses)

    def clause(self, text: Token, test: s.Expression) -> s.Clause:
        return s.Clause(_word(text), test)

    def otherwise(self, text: Token) -> s.Clause:
        return s.Clause(_word(text), None)

    def block(self, *written: s.Statement | list[s.Statement]) -> list[s.Statement]:
        return [one for some in written for one in (some if isinstance(some, list) else [some])]

    def let(self, attribute: s.Attribute) -> s.Let:
        return s.Let(*attribute)

    def set(self, attribute: s.Attribute) -> s.Set:
        return s.Set(*attribute)

    def require(self, keyword: Token, test: s.Expression) -> s.Require:
        return s.Require(span_of(keyword).to(test.span), test)

    def ensure(self, keyword: Token, test: s.Expression) -> s.Ensure:
        return s.Ensure(span_of(keyword).to(test.span), test)

    def part(self, step: s.Step | None, symbol: Token, *rest: Any) -> list[s.Statement]:
        return self.copy(step or s.Step(_word(symbol), []), _word(symbol), *rest)

    def copy(self, step: s.Step, made_from: s.Word | s.Path, *rest: Any) -> list[s.Statement]:
        overrides, rebinds, at = rest
        part = s.Part(step, made_from, overrides or [], rebinds or [])
        origin = s.End(step, s.Word("origin", step.name.span), None)
        return [part, s.Place(at.span, origin, at, is_short=True)] if at else [part]

    def join(self, keyword: Token, *ends: s.End) -> s.Join:
        return s.Join(span_of(keyword).to(ends[-1].point.span), list(ends))

    def tie(self, point: Token, end: s.End) -> s.Tie:
        return s.Tie(_word(point), end)

    def place(self, keyword: Token, end: s.End, at: s.Expression) -> s.Place:
        return s.Place(span_of(keyword).to(end.point.span), end, at)

    def when(self, test: s.Expression, block: list[s.Statement]) -> s.When:
        return s.When(test, block)

    def for_(self, loop: s.Loop, block: list[s.Statement]) -> s.For:
        return s.For(loop, block)

    def loop(self, keyword: Token, first: Token, second: Token | None, _: Token, over: Any) -> s.Loop:
        position = _word(first) if second else None
        return s.Loop(span_of(keyword).to(over.span), position, _word(second or first), over)

    def overrides(self, *items: Any) -> list[s.Attribute]:
        return _only(s.Attribute, items)

    def end(self, part: s.Step, point: Token, _: Token | None, offset: s.Expression | None) -> s.End:
        return s.End(part, _word(point), offset)

    def pair(self, x: s.Expression, y: s.Expression, close: Token) -> s.Expression:
        return _nested(s.Pair(_bracketed(x.span, close), x, y), x, y)

    def step(self, name: Token, *subscripts: _Subscript) -> s.Step:
        return s.Step(_word(name), [subscript.value for subscript in subscripts])

    def subscript(self, _: Token, value: s.Expression, close: Token) -> _Subscript:
        return _Subscript(value)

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

    product = searched = sum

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
        steps = _steps(items)
        path = s.Path(steps[0].name.span.to(_end_of(steps[-1])), steps)
        indices = [index for step in steps for index in step.subscripts]
        return _nested(path, *indices) if indices else path

    def lookup(self, start: s.Expression, *items: Any) -> s.Expression:
        if not items:
            return start
        subscripts = [subscript.value for subscript in _only(_Subscript, items)]
        steps = _steps(items[len(subscripts) :])
        span = start.span.to(_end_of(steps[-1]) if steps else _through("]", subscripts[-1].span))
        indices = [index for step in steps for index in step.subscripts]
        return _nested(s.Lookup(span, start, subscripts, steps), start, *subscripts, *indices)

    def comprehension(self, opening: Token, value: s.Expression, *rest: Any) -> s.Expression:
        *loops, where, close = rest
        whole = s.Comprehension(span_of(opening).to(span_of(close)), value, loops, where)
        return _nested(whole, value, where, *(loop.over for loop in loops))

    def range(self, keyword: Token, first: Any, second: Any, close: Token) -> s.Expression:
        start, stop = (first, second) if second else (None, first)
        return _nested(s.Range(span_of(keyword).to(span_of(close)), start, stop), start, stop)

    def call(self, name: Token, *items: Any) -> s.Expression:
        *arguments, where, close = items
        call = s.Call(span_of(name).to(span_of(close)), _word(name), arguments, where)
        return _nested(call, where, *(part for argument in arguments for part in argument))

    def argument(self, value: s.Expression, after_colon: s.Expression | None) -> s.Argument:
        return s.Argument(value, after_colon)

    def where(self, test: s.Expression) -> s.Expression:
        return test

    def group(self, inner: s.Expression, close: Token) -> s.Expression:
        inner.span = _bracketed(inner.span, close)
        return inner

    def list_(self, opening: Token, *rest: Any) -> s.Expression:
        *items, close = rest
        return _nested(s.List(span_of(opening).to(span_of(close)), items), *items)


def _steps(items: Sequence[s.Step | Token]) -> list[s.Step]:
    return [s.Step(_word(item), []) if isinstance(item, Token) else item for item in items]


def _end_of(step: s.Step) -> Span:
    return _through("]", step.subscripts[-1].span) if step.subscripts else step.name.span


def _bracketed(first: Span, close: Token) -> Span:
    return Span(first.source, first.source.text.rfind("(", 0, first.start), close.end_pos or 0)


def _through(bracket: str, span: Span) -> Span:
    return Span(span.source, span.start, span.source.text.find(bracket, span.end) + 1)
