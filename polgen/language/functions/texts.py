"""The functions that make text."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from polgen.errors import counted
from polgen.language.functions.function import Function, Table
from polgen.language.functions.sizes import too_many_characters
from polgen.language.limits import MAX_CHARACTERS
from polgen.language.runtime import Undefined
from polgen.language.typed import Expression, Literal
from polgen.language.types import ANY_LIST, ANY_TEXT, ANY_VALUE, NUMBER, TEXT, Kind, shown

_BRACES = re.compile(r"(\{\{|\}\}|\{[^{}]*\}|[{}])")
_FIELD = re.compile(r"\{(?::0([0-9]{1,4})|:\.([0-9]{1,2})f)?\}")


class _Field(NamedTuple):
    written: str
    width: int | None
    decimals: int | None


def text_of(value: Any) -> str:
    match value:
        case str():
            return value
        case int() if type(value) is int:
            return str(value)
        case float():
            return str(int(value)) if value.is_integer() and abs(value) < 1e21 else f"{value:.15g}"
        case tuple():
            return f"({_joined(value, ', ')})"
        case list():
            return f"[{_joined(value, ', ')}]"
    return shown(value)


def _joined(items: Iterable[Any], separator: str) -> str:
    texts, length = [], -len(separator)
    for item in items:
        texts.append(text_of(item))
        length += len(separator) + len(texts[-1])
        if length > MAX_CHARACTERS:
            too_many_characters()
    return separator.join(texts)


@lru_cache(maxsize=1024)
def _pieces(template: str, values: int) -> list[str | _Field]:
    pieces: list[str | _Field] = []
    for position, piece in enumerate(_BRACES.split(template)):
        if position % 2 == 0 or piece in ("{{", "}}"):
            pieces.append(piece[0] if position % 2 else piece)
        elif field := _FIELD.fullmatch(piece):
            pieces.append(_Field(piece, *(int(digits) if digits else None for digits in field.groups())))
        else:
            hint = "'format' knows {}, {:02} and {:.1f}; for a brace itself, write {{ or }}"
            raise Undefined("format", f"cannot read '{piece}'", hint)
    fields = sum(isinstance(piece, _Field) for piece in pieces)
    if fields != values:
        raise Undefined("format", f"has {counted(fields, 'place')} to fill, and {counted(values, 'value')}")
    return pieces


def _filled(field: _Field, value: Any) -> str:
    if field.written == "{}":
        return text_of(value)
    if type(value) not in (int, float):
        raise Undefined("type", f"needs a number for '{field.written}', but has {shown(value)}")
    return f"{value:z.{field.decimals}f}" if field.width is None else text_of(value).zfill(field.width)


def _format(template: str, *values: Any) -> str:
    given = iter(values)
    pieces = _pieces(template, len(values))
    return _joined((piece if isinstance(piece, str) else _filled(piece, next(given)) for piece in pieces), "")


def _has_no_nodes(*arguments: Expression) -> None:
    if any(Kind.NODE in argument.type.innermost.kinds for argument in arguments):
        raise Undefined("type", "cannot write a node as text", "write one of its attributes")


def _fits_its_template(template: Expression, *values: Expression) -> None:
    if isinstance(template, Literal):
        fields = [piece for piece in _pieces(template.value, len(values)) if isinstance(piece, _Field)]
        for field, value in zip(fields, values, strict=True):
            if field.written != "{}" and not value.type.overlaps(NUMBER):
                why = f"needs a number for '{field.written}', but '{value.span.brief(30)}' is {value.type}"
                raise Undefined("type", why)


TABLE: Table = {
    "str": Function({"value": ANY_VALUE}, TEXT, text_of, 8, is_sized=True),
    "joined": Function(
        {"list": ANY_LIST, "separator": ANY_TEXT}, TEXT, _joined, 20, is_sized=True, check=_has_no_nodes
    ),
    "format": Function(
        {"template": ANY_TEXT}, TEXT, _format, 30, more=ANY_VALUE, is_sized=True, check=_fits_its_template
    ),
}
