"""Says what a syntax error is in the user's words. A guess counts only if the parser then gets further."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterator

from lark import Token

from polgen.errors import Diagnostic, Span, did_you_mean
from polgen.language.parse.builder import span_of

_TOP_LEVEL = ("include", "canvas", "global", "primitive", "nape", "start", "label")
_STATEMENTS = ("let", "set", "require", "ensure", "part", "join", "tie", "place", "when", "for")
_INNER = ("point", "points", "rule", "weight", "with", "at", "in", "range", "otherwise", "where")
_KEYWORDS = (*_TOP_LEVEL, *_STATEMENTS, *_INNER, "and", "or", "not", "if", "else", "true", "false")
_MARKS = {
    "COMMA": ",",
    "EQUAL": "=",
    "COLON": ":",
    "DOT": ".",
    "_OPEN": "(",
    "CLOSE": ")",
    "RSQB": "]",
    "LBRACE": "{",
    "RBRACE": "}",
}
_OPERATORS = {"AND", "OR", "NOT", "IN", "IF"}
_FROM_OTHER_LANGUAGES = {"&&": "and", "&": "and", "||": "or", "|": "or", "!": "not"}
_CLOSERS = {"{": "}", "(": ")", "[": "]"}

_Guess = tuple[Diagnostic, list[Token]]


def explain(
    tokens: list[Token], position: int, expected: set[str], reach: Callable[[list[Token]], int]
) -> tuple[Diagnostic, list[Token] | None]:
    """The diagnostic for the token at `position`, and the mended tokens if the error is understood."""
    token = tokens[position]
    if token.type == "STRAY" and token in ('"', "'"):
        hint = "a string ends on the line where it starts, with the same kind of quote"
        return Diagnostic("unclosed", f"this string has no closing {token}", span_of(token), hint), None
    opener = _unclosed(tokens, position, expected)
    for diagnostic, mended in _guesses(tokens, position, expected):
        enough = min(len(mended), position + len(mended) - len(tokens) + 3)
        if not (opener and token in _KEYWORDS) and reach(mended[:enough]) == enough:
            return diagnostic, mended
    if opener:
        message = f"this '{opener}' is never closed: a '{_CLOSERS[opener]}' is missing"
        note = f"it is still open at {_found(token)}, on line {span_of(token).line}"
        return Diagnostic("unclosed", message, span_of(opener), notes=(note,)), None
    span = span_of(token)
    if position and span_of(tokens[position - 1]).line < span.line and "SEMICOLON" not in expected:
        end = span_of(tokens[position - 1]).end  # what is missing belongs on the line before
        span = Span(span.source, end, end)
    message = f"expected {_in_words(expected)}, but found {_found(token)}"
    return Diagnostic("syntax", message, span, _hint(tokens, position, expected)), None


def curly_quotes(token: Token) -> Diagnostic:
    quote = token[0] if token[0] not in "\"'" else token[-1]
    message = f"'{quote}' is a curly quote, which cannot mark a string"
    return Diagnostic("curly-quote", message, span_of(token), f'use straight quotes: "{token[1:-1]}"')


def wrong_character(token: Token) -> Diagnostic:
    offset = next(n for n, char in enumerate(token) if not ("_" * bool(n) + char).isidentifier())
    char = token[offset]
    source, start, _ = span_of(token)
    name = unicodedata.name(char, "no name").lower()
    plain = "-" if char in "−–—" else '"' if char in "“”„‘’" else unicodedata.normalize("NFKC", char)
    hint = f"write '{plain}'" if plain.isascii() else None
    message = f"the character '{char}' (U+{ord(char):04X}, {name}) cannot stand here"
    return Diagnostic("character", message, Span(source, start + offset, start + offset + 1), hint)


def _guesses(tokens: list[Token], position: int, expected: set[str]) -> Iterator[_Guess]:
    token = tokens[position]

    def instead(index: int, kind: str, text: str) -> list[Token]:
        return [*tokens[:index], Token.new_borrow_pos(kind, text, tokens[index]), *tokens[index + 1 :]]

    def misspelt_keywords(capitals: bool) -> Iterator[_Guess]:
        for index in range(position, max(-1, position - 2), -1):
            word = tokens[index]
            for keyword in _KEYWORDS if word.type == "NAME" else ():
                if word.lower() == keyword if capitals else did_you_mean(word, [keyword]):
                    why = ": keywords are in lower case" if capitals else ""
                    message, hint = f"'{word}' is not a keyword{why}", f"did you mean '{keyword}'?"
                    mended = instead(index, keyword.upper(), keyword)
                    yield Diagnostic("keyword", message, span_of(word), hint), mended

    yield from misspelt_keywords(capitals=True)
    if token == "=" and "COMPARE" in expected:
        error = Diagnostic("equals", "'=' gives a name a value; to compare, write '=='", span_of(token))
        yield error, instead(position, "COMPARE", "==")
    if token in ("==", ":") and "EQUAL" in expected:
        error = Diagnostic("equals", f"expected '=', but found '{token}'", span_of(token))
        yield error, instead(position, "EQUAL", "=")
    if meant := _FROM_OTHER_LANGUAGES.get(token):
        error = Diagnostic("operator", f"there is no operator '{token}'", span_of(token), f"write '{meant}'")
        yield error, instead(position, meant.upper(), meant)
    if "COMMA" in expected and token.type != "$END":
        error = Diagnostic("comma", f"a ',' is missing before '{token}'", span_of(token))
        yield error, [*tokens[:position], Token.new_borrow_pos("COMMA", ",", token), *tokens[position:]]
    if token == "," and "SEMICOLON" in expected:
        hint = "only a space, a new line or ';' stands between statements"
        error = Diagnostic("comma", "this ',' has no place here", span_of(token), hint)
        yield error, instead(position, "SEMICOLON", ";")
    yield from misspelt_keywords(capitals=False)


def _unclosed(tokens: list[Token], position: int, expected: set[str]) -> Token | None:
    """The bracket left open, if the token at `position` can only stand outside it."""
    still_open: list[Token] = []
    closed_by_another = None
    for token in tokens[:position]:
        if token in _CLOSERS:
            still_open.append(token)
        elif token in _CLOSERS.values() and still_open:
            opener = still_open.pop()
            if not still_open:
                closed_by_another = None
            elif token == "}" and closed_by_another is None and _indent(token) < _indent(opener):
                closed_by_another = opener
    if not still_open:
        return None
    token = tokens[position]
    at_end = token.type == "$END"
    if still_open[-1] != "{":
        leaves = at_end or token in (*_TOP_LEVEL, *_STATEMENTS, "rule", "point", "{", "}")
        can_close = expected & {"CLOSE", "RSQB"} and "NAME" not in expected
        return still_open[-1] if leaves and can_close else None
    names_something = not at_end and tokens[position + 1] == "="
    leaves = at_end or (token in (*_TOP_LEVEL, "rule") and not names_something)
    balance = sum((token == "{") - (token == "}") for token in tokens)
    return (closed_by_another or still_open[-1]) if leaves and "RBRACE" in expected and balance > 0 else None


def _indent(token: Token) -> int:
    source, start, _ = span_of(token)
    before = source.text[source.text.rfind("\n", 0, start) + 1 : start][:200].expandtabs(4)
    return len(before) - len(before.lstrip())


def _found(token: Token) -> str:
    if token.type == "$END":
        return "the end of the text"
    return str(token) if token.type == "STRING" else f"'{token}'"


def _in_words(expected: set[str]) -> str:
    if "NUMBER" in expected:
        return "a value"
    if "COMPARE" in expected:
        expected = expected - _OPERATORS - {"DOT", "_OPEN"}
    if "PART" in expected:
        return "a statement, such as 'part' or 'join', or '}'"
    if "NAPE" in expected:
        return "a definition, such as 'primitive', 'nape' or 'label'"
    words = [
        word for kind, word in (("NAME", "a name"), ("STRING", "a string in quotes")) if kind in expected
    ]
    words += [f"'{keyword}'" for keyword in _KEYWORDS if keyword.upper() in expected]
    words += [f"'{mark}'" for kind, mark in _MARKS.items() if kind in expected]
    if "$END" in expected:
        words.append("an operator")
    return f"{', '.join(words[:-1])} or {words[-1]}" if len(words) > 1 else "".join(words)


def _hint(tokens: list[Token], position: int, expected: set[str]) -> str | None:
    token, before = tokens[position], tokens[position - 1] if position else ""
    if token == "/" and before == "/" and _is_within_a_line(tokens, position):
        return "there is no '//': to divide and round down, write 'floor(a / b)'; a comment starts with '#'"
    if token == "/" or (token == "*" and before == "/"):
        return "a comment starts with '#'"
    if token in ("*", "^") and before != "(":
        return "there is no power operator: write 'pow(a, b)'"
    if token == ":" and "RSQB" in expected:
        return "for a part of a list, write 'slice(list, from, to)'"
    if token == "=" and position > 1 and tokens[position - 2] == "let" and expected == {"_OPEN"}:
        return f"outside a rule 'let' defines a function: for a value, write 'global {before} = ...'"
    if token == "]" and "ELSE" in expected:
        return "to leave items out of a list, write 'where' in place of 'if'"
    on_its_line = position and span_of(tokens[position - 1]).line == span_of(token).line
    if token in _KEYWORDS and ((on_its_line and "NAME" in expected) or tokens[position + 1] == "="):
        return f"'{token}' is a reserved word, so nothing can be named so"
    if token == "=" and before in _KEYWORDS:
        return f"'{before}' is a reserved word, so nothing can be named so"
    if token == "}" and "NAPE" in expected:
        return "there is no '{' for it to close"
    if token in _STATEMENTS and "PART" not in expected and "SEMICOLON" in expected:
        return f"'{token}' stands inside a rule"
    if token == "else" and before == "}":
        return "'when' has no 'else': add 'when not ... { }'"
    if token.type == "NAME" and "PART" in expected and tokens[position + 1] == "=":
        return f"write 'let {token} = ...' for a local value, or 'set {token} = ...' for an attribute"
    if token.type == "NAME" and "NAPE" in expected and tokens[position + 1] == "=":
        return f"write 'global {token} = ...'"
    if token.type == "NAME" and "STRING" in expected:
        return "text and file names stand in quotes"
    return None


def _is_within_a_line(tokens: list[Token], position: int) -> bool:
    """Whether `//` stands between two operands, where it may be meant to divide."""
    first, last = tokens[position - 2], tokens[position + 1]
    return position > 1 and last.type in ("NUMBER", "NAME", "_OPEN") and first.line == last.line
