"""From text to a syntax tree. An error that is understood is reported, mended, and parsing goes on."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, Token, UnexpectedToken

from polgen.collector import fewer_sweeps
from polgen.errors import Diagnostic, PolgenError, Source
from polgen.language.limits import MAX_NESTING
from polgen.language.parse import syntax, syntax_errors
from polgen.language.parse.builder import current_source, span_of
from polgen.language.parse.tables import lalr_parser

_TOKENS_TO_READ_AGAIN = 100_000


@cache
def _lark() -> Lark:
    rules = Path(__file__).with_name("plex.lark").read_text(encoding="utf-8")
    starts = ["file", "lone_expression", "illegal"]  # Lark drops the terminals that no start reaches
    return lalr_parser(rules, starts)


def parse_file(source: Source, problems: list[Diagnostic]) -> list[syntax.Item]:
    """Adds mended errors to `problems`, and raises for what cannot be mended."""
    items: list[syntax.Item] = _parse(source, "file", problems)
    return items


def parse_expression(source: Source, problems: list[Diagnostic]) -> syntax.Expression:
    expression: syntax.Expression = _parse(source, "lone_expression", problems)
    return expression


@fewer_sweeps()
def _parse(source: Source, start: str, problems: list[Diagnostic]) -> Any:
    current_source.set(source)
    tokens = _tokens(source, problems)
    allowance = _TOKENS_TO_READ_AGAIN

    def read(tokens: list[Token]) -> tuple[int, Any]:
        """How many tokens the parser takes, and then its result or the kinds that it expected."""
        nonlocal allowance
        parser = _lark().parse_interactive(start=start)
        for position, token in enumerate(tokens):
            try:
                result = parser.feed_token(token)
            except UnexpectedToken:
                allowance -= position
                return position, parser.accepts()  # type: ignore[no-untyped-call]
        return len(tokens), result

    while True:
        position, result = read(tokens)
        if position == len(tokens):
            return result
        diagnostic, mended = syntax_errors.explain(
            tokens, position, result, lambda trial: read(trial)[0] if allowance > 0 else 0
        )
        if mended is None:
            raise PolgenError(diagnostic)
        problems.append(diagnostic)
        tokens = mended


def _tokens(source: Source, problems: list[Diagnostic]) -> list[Token]:
    tokens: list[Token] = []
    braces = brackets = 0
    for token in _lark().lex(source.text):
        kind = token.type
        if kind == "CURLY_STRING":
            problems.append(syntax_errors.curly_quotes(token))
            token.type = "STRING"
        elif token == "as" and len(tokens) > 1 and tokens[-2].type == "INCLUDE":
            token.type = "_AS"
        elif kind == "NAME" and not token.isidentifier():
            raise PolgenError(syntax_errors.wrong_character(token))
        braces += (kind == "LBRACE") - (kind == "RBRACE")
        brackets += (kind == "_OPEN") - (kind == "CLOSE")
        # One more bracket than the limit, for that of the overrides or the pair round an expression.
        if braces > MAX_NESTING or brackets > MAX_NESTING + 1:
            message = f"this '{token}' is nested more than {MAX_NESTING} deep, which is the limit"
            raise PolgenError(Diagnostic("nesting", message, span_of(token)))
        tokens.append(token)
    end = (tokens[-1].end_pos or 0) if tokens else 0
    return [*tokens, Token("$END", "", start_pos=end, end_pos=end)]
