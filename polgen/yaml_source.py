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


def read_boolean(text: str) -> bool | None:
    return _BOOLEANS.get(text.lower())


def read_number(text: str) -> float | None:
    """Always decimal. A whole number comes as an int."""
    if not _NUMBER.fullmatch(text) or not math.isfinite(number := float(text)):
        return None
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def read_yaml(source: Source, name: str) -> Yaml:
    """`name` is what messages call the whole, such as "a recipe"."""
    import yaml

    try:
        node = yaml.compose(source.text, yaml.BaseLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        start = mark.index if mark else getattr(error, "position", 0)
        problem = getattr(error, "problem", None) or getattr(error, "reason", "")
        hint = "put text in single quotes if it starts with a quote or a bracket, or holds ': ' or ' #'"
        if source.text[start : start + 1] == "\t":
            problem, hint = "a tab cannot stand here", "use spaces"
        span = Span(source, start, start + 1)
        raise PolgenError(Diagnostic("yaml", f"this is not valid YAML: {problem}", span, hint)) from None
    except RecursionError:
        raise PolgenError(Diagnostic("yaml", "this YAML is nested too deep", source.line(1))) from None
    if node is None:
        raise PolgenError(Diagnostic("yaml", f"the file is empty, and should be {name}", source.line(1)))
    return Yaml(source, node, name, Span(source, node.start_mark.index, node.start_mark.index + 1))


class Yaml:
    """One value. Each method gives it as one type, or raises an error at its line."""

    def __init__(self, file: Source, node: yaml.Node, name: str, key_span: Span) -> None:
        self._file = file
        self._node = node
        self._key_span = key_span
        self.name = name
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
        if not isinstance(self._node.value, str) or not self._node.value.strip():
            raise self._expected("text", "after a space, '#' starts a comment: put such text in quotes")
        if any("\ud800" <= char <= "\udfff" for char in self._node.value):
            raise self.error(f"{self.name} has an escape that is no character")
        return clean_text(self._node.value)

    def source(self) -> Source:
        """The text, for a reader whose own errors should point here."""
        return Source(self._file.name, self.text().strip(), self.span)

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
        return number

    def one_or_more(self) -> list[Yaml]:
        """The items of a list, or else the value alone."""
        if not self.is_list:
            return [self]
        return [
            Yaml(self._file, item, f"an item of {self.name}", self._key_span) for item in self._node.value
        ]

    def items(self) -> list[tuple[Yaml, Yaml]]:
        """The keys and values of a mapping. An empty value counts as an empty mapping."""
        return self._items(merged_into=())

    def fields(self, known: Sequence[str], required: Iterable[str] = ()) -> dict[str, Yaml]:
        """A mapping that may have only these keys."""
        items = self.items()
        problems = [
            Diagnostic(
                "yaml-key",
                f"{self.name} has no key '{key.text()}'",
                key.span,
                did_you_mean(key.text(), known) or f"its keys are {listing(known)}",
            )
            for key, _ in items
            if key.text() not in known
        ]
        fields = {key.text(): value for key, value in items}
        if not problems and (missing := [key for key in required if key not in fields]):
            problems.append(Diagnostic("yaml-key", f"{self.name} needs {listing(missing)}", self._key_span))
        if problems:
            raise PolgenError(*problems)
        return fields

    def _items(self, merged_into: tuple[yaml.Node, ...]) -> list[tuple[Yaml, Yaml]]:
        if not self.is_mapping and self._node.value != "":
            raise self._expected("a mapping of keys to values")
        if self._node in merged_into or len(merged_into) > 4:
            raise self.error("these '<<' merges go too deep")
        merged: dict[str, tuple[Yaml, Yaml]] = {}
        own: dict[str, tuple[Yaml, Yaml]] = {}
        for key_node, value_node in self._node.value:
            key = Yaml(self._file, key_node, f"a key of {self.name}", self._key_span)
            name = key.text()
            value = Yaml(self._file, value_node, f"'{name}'", key.span)
            if name in own:
                message = f"'{name}' is given twice: first on line {own[name][0].span.line}"
                raise PolgenError(Diagnostic("yaml-key", message, key.span))
            if name == "<<":
                for other in reversed(value.one_or_more()):
                    merged |= {pair[0].text(): pair for pair in other._items((*merged_into, self._node))}
            else:
                own[name] = (key, value)
        return list((merged | own).values())

    def _scalar(self) -> str:
        return self._node.value if isinstance(self._node.value, str) else ""

    def _expected(self, kind: str, hint_if_empty: str | None = None) -> PolgenError:
        text = self._scalar().strip()
        found = (
            "a mapping" if self.is_mapping else "a list" if self.is_list else f"'{text}'" if text else "empty"
        )
        return self.error(
            f"{self.name} must be {kind}, but it is {found}", hint_if_empty if found == "empty" else None
        )


def _bounds(low: float, high: float) -> str:
    return f" from {low} to {high}" if high < math.inf else f", {low} or more" if low > -math.inf else ""
