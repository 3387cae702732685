"""Finds the groups of parts that are sure to be loose, or sure to be placed twice.

What turns on a `when` or an index is left to layout, which reports it in the same words.
"""

from __future__ import annotations

from collections.abc import Iterator

from polgen.errors import Diagnostic, Span
from polgen.language.check.scope import Context
from polgen.language.parse import syntax


def loose_group(part: str, span: Span) -> Diagnostic:
    message = f"part '{part}' is loose: nothing says where it goes"
    return Diagnostic("loose-part", message, span, "'join' it to another part, or 'place' it")


def placed_twice(part: str, span: Span, first: Span) -> Diagnostic:
    message = f"part '{part}' is placed twice: the 'place' on line {first.line} already fixes its group"
    return Diagnostic(
        "placed-twice", message, span, "parts linked by joins move as one, and take one 'place'"
    )


class _Groups:
    def __init__(self) -> None:
        self._leaders: dict[str, str] = {}

    def leader(self, name: str) -> str:
        while (above := self._leaders.get(name, name)) != name:
            self._leaders[name] = self._leaders.get(above, above)
            name = above
        return name

    def link(self, names: list[str]) -> None:
        for name in names[1:]:
            self._leaders[self.leader(name)] = self.leader(names[0])


def check_groups(context: Context, block: list[syntax.Statement]) -> None:
    _check_loose(context, block)
    _check_placed_twice(context, block)


def _check_loose(context: Context, block: list[syntax.Statement]) -> None:
    statements = list(_flattened(block))
    groups = _Groups()
    for statement, _ in statements:
        if isinstance(statement, syntax.Join):
            groups.link([end.part.name.text for end in statement.ends])
    fixed = {
        groups.leader(place.end.part.name.text) for place, _ in statements if isinstance(place, syntax.Place)
    }
    may_be_first = True
    for part, always in statements:
        if isinstance(part, syntax.Part):
            name, span = part.step.name
            if not may_be_first and groups.leader(name) not in fixed:
                context.problems.append(loose_group(name, span))
            fixed.add(groups.leader(name))
            may_be_first = may_be_first and not always


def _check_placed_twice(context: Context, block: list[syntax.Statement]) -> None:
    groups = _Groups()
    for join in block:
        if isinstance(join, syntax.Join):
            groups.link([end.part.name.text for end in join.ends if not end.part.subscripts])
    places: dict[str, Span] = {}
    for place in block:
        if isinstance(place, syntax.Place) and not place.end.part.subscripts:
            name = place.end.part.name.text
            if (first := places.setdefault(groups.leader(name), place.span)) is not place.span:
                context.problems.append(placed_twice(name, place.span, first))
        elif isinstance(place, syntax.When | syntax.For):
            _check_placed_twice(context, place.block)


def _flattened(block: list[syntax.Statement], always: bool = True) -> Iterator[tuple[syntax.Statement, bool]]:
    for statement in block:
        yield statement, always
        if isinstance(statement, syntax.When | syntax.For):
            yield from _flattened(statement.block, always=False)
