"""YAML whose values keep their places, and take the type that the reader asks for.

A scalar is text until then, so YAML's `no`, `on` and `010` never turn into something else.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from polgen.errors import Diagnostic, PolgenError, Source, Span, clean_text, did_you_mean, listing

if TYPE_CHECKING:
    import yaml

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NUMBER = re.compile(r"[-+]?([0-9]+(_[0-9]{3})*\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
_CONTROL = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f]")
_STRING_OR_COMMENT = re.compile(r'"[^"\n]*"|(#.*)')
_WHY_NOT_TEXT = {
    "empty": "after a space, '#' starts a comment",
    "a list": "a '[' or '- ' at the start makes a list",
    "a mapping": "a '{' at the start, or a ': ', makes a mapping",
}
_MOST_ERRORS = 20


def read_boolean(text: str) -> bool | None:
    return _BOOLEANS.get(text.lower())


def read_number(text: str) -> float | None:
    """Always decimal. A whole number comes as an int."""
    if not _NUMBER.fullmatch(text) or not math.isfinite(number := float(text)):
        return None
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def read_yaml(source: Source, name: str) -> Yaml:
    """`name` is what messages call the whole, such as "a recipe"."""
    from polgen.yaml_parser import parse_yaml

    node, warnings = parse_yaml(source)
    if node is None:
        raise PolgenError(Diagnostic("yaml", f"the file is empty, and should be {name}", source.line(1)))
    return Yaml(source, node, name, Span(source, node.start_mark.index, node.start_mark.index + 1), warnings)


class Yaml:
    """One value. Each method gives it as one type, or raises an error at its line."""

    def __init__(
        self, file: Source, node: yaml.Node, name: str, key_span: Span, warnings: list[Diagnostic]
    ) -> None:
        self._file = file
        self._node = node
        self._key_span = key_span
        self.name = name
        self.warnings = warnings  # of the whole file: what it says may not be what was meant
        self.span = Span(file, node.start_mark.index, node.end_mark.index)

    @property
    def is_mapping(self) -> bool:
        return getattr(self._node, "id", "") == "mapping"

    @property
    def is_list(self) -> bool:
        return getattr(self._node, "id", "") == "sequence"

    def error(self, message: str, hint: str | None = None) -> PolgenError:
        return PolgenError(Diagnostic("yaml-value", message, self.span, hint))

    def text(self) -> str:
        if not self._scalar().strip():
            raise self._expected("text", is_text=True)
        try:  # JSON spells an emoji as two escapes
            text = self._scalar().encode("utf-16", "surrogatepass").decode("utf-16")
        except UnicodeError:
            raise self.error(f"{self.name} has an escape that is no character") from None
        if _CONTROL.search(text):
            hint = "in single quotes, a '\\' is only a character"
            raise self.error(f"{self.name} has an escape that gives a control character", hint)
        return clean_text(text)

    def source(self) -> Source:
        """An expression or a program, for a reader whose own errors should point here."""
        text = self.text().strip()
        if getattr(self._node, "style", None) in (">", "'", '"') and "\n" in self.span.text:
            self._check_folding(text)
        return Source(self._file.name, text, self.span)

    def boolean(self) -> bool:
        truth = read_boolean(self._scalar())
        if truth is None:
            raise self._expected("true or false")
        return truth

    def number(self, low: float = -math.inf, high: float = math.inf) -> float:
        number = read_number(self._scalar())
        if number is None or not low <= number <= high:
            raise self._expected("a number" + _bounds(low, high))
        return number

    def whole(self, low: float = -math.inf, high: float = math.inf) -> int:
        text = self._scalar()
        number = int(text) if re.fullmatch("-?[0-9]{1,100}", text) else read_number(text)
        if not isinstance(number, int) or not low <= number <= high:
            raise self._expected("a whole number" + _bounds(low, high))
        if re.fullmatch(r"[1-9][0-9]{0,2}\.000", text):
            message = f"{self.name} is read as {number}, since '.' is the decimal point"
            hint = f"write {number} or {number}000"
            self.warnings.append(Diagnostic("yaml-doubt", message, self.span, hint, severity="warning"))
        return number

    def one_or_more(self) -> list[Yaml]:
        """The items of a list, or else the value alone."""
        if not self.is_list:
            return [self]
        return [self._inner(item, f"an item of {self.name}", self._key_span) for item in self._node.value]

    def items(self) -> list[tuple[Yaml, Yaml]]:
        """The keys and values of a mapping. An empty value counts as an empty mapping."""
        return list(self._by_key().values())

    def fields(self, known: Sequence[str], required: Iterable[str] = ()) -> dict[str, Yaml]:
        """A mapping that may have only these keys."""
        items = self.items()
        unknown = [key for key, _ in items if key.text() not in known]
        problems = [
            Diagnostic(
                "yaml-key",
                f"{self.name} has no key '{key.text()}'",
                key.span,
                did_you_mean(key.text(), known) or f"its keys are {listing(known)}",
            )
            for key in unknown[:_MOST_ERRORS]
        ]
        fields = {key.text(): value for key, value in items}
        if not problems and (missing := [key for key in required if key not in fields]):
            problems.append(Diagnostic("yaml-key", f"{self.name} needs {listing(missing)}", self._key_span))
        if problems:
            raise PolgenError(*problems)
        return fields

    def _by_key(self) -> dict[str, tuple[Yaml, Yaml]]:
        if not self.is_mapping and self._node.value != "":
            raise self._expected("a mapping of keys to values")
        merged: dict[str, tuple[Yaml, Yaml]] = {}
        own: dict[str, tuple[Yaml, Yaml]] = {}
        for key_node, value_node in self._node.value:
            key = self._inner(key_node, f"a key of {self.name}", self._key_span)
            name = key.text().strip()
            value = self._inner(value_node, f"'{name}'", key.span)
            if name in own:
                message = f"'{name}' is given twice: first on line {own[name][0].span.line}"
                raise PolgenError(Diagnostic("yaml-key", message, key.span))
            if name == "<<":
                for other in reversed(value.one_or_more()):
                    merged |= other._by_key()
            else:
                own[name] = (key, value)
        return merged | own

    def _inner(self, node: yaml.Node, name: str, key_span: Span) -> Yaml:
        return Yaml(self._file, node, name, key_span, self.warnings)

    def _check_folding(self, text: str) -> None:
        """Where YAML has joined lines, a comment that was to end with its line takes in the next."""
        written = {_words(rest) for line in self.span.text.split("\n") for rest in line.split("#")[1:]}
        for comment in filter(None, _STRING_OR_COMMENT.findall(text)):
            if any(_words(rest) not in written for rest in comment.split("#")[1:]):
                message = f"YAML joins the lines of {self.name}, so that all after the '#' is a comment"
                raise self.error(message, "remove the comment, or start the value with '|' to keep its lines")

    def _scalar(self) -> str:
        return self._node.value if isinstance(self._node.value, str) else ""

    def _expected(self, kind: str, *, is_text: bool = False) -> PolgenError:
        text = self._scalar().strip()
        found = (
            "a mapping" if self.is_mapping else "a list" if self.is_list else f"'{text}'" if text else "empty"
        )
        hint = _WHY_NOT_TEXT[found] + ": put such text in quotes" if is_text else None
        return self.error(f"{self.name} must be {kind}, but it is {found}", hint)


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", text))


def _bounds(low: float, high: float) -> str:
    return f" from {low} to {high}" if high < math.inf else f", {low} or more" if low > -math.inf else ""
