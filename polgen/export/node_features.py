"""A node as numbers: what can be seen of it and, only if asked for, its rule and declared attributes."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from polgen.colors import parse_color
from polgen.errors import PolgenError
from polgen.export.formats import ExportOptions
from polgen.export.job import numbered
from polgen.graphs import extent
from polgen.scene import BUILT_IN_ATTRIBUTES, Node, Tree, Value

_SEEN = ("x", "y", "width", "height", "red", "green", "blue", "has_color")
_MOST_COLUMNS = 1000


def declared_attributes(node: Node) -> dict[str, Value]:
    return {name: value for name, value in node["attributes"].items() if name not in BUILT_IN_ATTRIBUTES}


class Features:
    """Every node is given to `notice` before any is given to `of`."""

    def __init__(self, options: ExportOptions) -> None:
        self._options = options
        self._noticed: set[str] = set()

    def notice(self, node: Node) -> None:
        for column, _ in self._asked_for(node):
            self._noticed.add(column)
            if len(self._noticed) > _MOST_COLUMNS:
                message = f"the nodes would have over {_MOST_COLUMNS:,} features, such as '{column}'"
                raise PolgenError(
                    message, hint="each text, and each item of a list, takes a column: leave out --attributes"
                )

    def names(self) -> list[str]:
        return [*_SEEN, *self._columns]

    def of(self, tree: Tree, node: Node) -> list[float]:
        color = parse_color(node["attributes"]["color"] or "")
        numbers = [
            round(value, 6) for value in (*extent(tree, node), *(level / 255 for level in color or ()))
        ]
        numbers += [1] if color else [0, 0, 0, 0]
        numbers += [0] * len(self._columns)
        for column, number in self._asked_for(node):
            numbers[self._columns[column]] = number
        return numbers

    @cached_property
    def _columns(self) -> dict[str, int]:
        return numbered(sorted(self._noticed), len(_SEEN))

    def _asked_for(self, node: Node) -> Iterator[tuple[str, float]]:
        if self._options.rules and node["rule"] is not None:
            yield f"rule={node['symbol']}.{node['rule']}", 1
        if self._options.attributes:
            for name, value in declared_attributes(node).items():
                yield from _numbers(f"attribute.{name}", value)


def _numbers(column: str, value: Value) -> Iterator[tuple[str, float]]:
    if isinstance(value, list):
        yield f"{column}.length", len(value)  # or [] and [0] would look alike
        for place, item in enumerate(value):
            yield from _numbers(f"{column}[{place}]", item)
    elif isinstance(value, str):
        yield f"{column}={value}", 1
    else:
        yield column, float(value or 0)
