"""The functions of a program. Each gives None where the picture would leave a person in doubt.

Where one gives anything else, it is what the tree file alone says: sight only ever withholds an answer.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Iterable
from itertools import compress, takewhile
from typing import Any, Literal, NamedTuple, TypeVar

from polgen.questions.margins import DIRECTIONS, SIZES, exceeds, gap, on_side, ranked
from polgen.questions.palette import COLORS
from polgen.questions.view import View
from polgen.scene import Value

ResultKind = Literal["set", "node", "truth", "number", "color", "symbol", "value"]
Nodes = list[int]
_Run = TypeVar("_Run", bound=Callable[..., Any])

EXTREMES = {
    "leftmost": "left",
    "rightmost": "right",
    "highest": "above",
    "lowest": "below",
    "widest": "wider",
    "narrowest": "narrower",
    "tallest": "taller",
    "shortest": "shorter",
}
AXES = {"horizontal": ("left", "right"), "vertical": ("above", "below")}
_TOUCHING = 1  # pixels between boxes


class ProgramFunction(NamedTuple):
    run: Callable[..., Any]  # takes the view, the inputs and then the values
    inputs: tuple[ResultKind, ...]
    output: ResultKind
    values: int
    choices: Collection[str]  # for its values; empty if they are free
    repeats: bool  # it takes any number of values, or of inputs and values alike
    narrows: bool  # it picks among things of a kind


FUNCTIONS: dict[str, ProgramFunction] = {}


def _function(
    inputs: tuple[ResultKind, ...],
    output: ResultKind,
    values: int = 0,
    choices: Collection[str] = (),
    *,
    repeats: bool = False,
    narrows: bool = False,
) -> Callable[[_Run], _Run]:
    def register(run: _Run) -> _Run:
        FUNCTIONS[run.__name__] = ProgramFunction(run, inputs, output, values, choices, repeats, narrows)
        return run

    return register


def _kept(nodes: Nodes, verdicts: Iterable[bool | None]) -> Nodes | None:
    plain = list(takewhile(lambda verdict: verdict is not None, verdicts))
    return list(compress(nodes, plain)) if len(plain) == len(nodes) else None


def _text(value: Value) -> str | None:
    """As a label would give it."""
    if isinstance(value, bool | list):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, float | int):
        return str(int(value) if value == int(value) else value)
    return value if isinstance(value, str) else None


@_function((), "set")
def scene(view: View) -> Nodes:
    return list(range(len(view.symbols)))


@_function((), "set")
def terminals(view: View) -> Nodes:
    return view.terminals


@_function(("node",), "set")
def parts(view: View, node: int) -> Nodes:
    return list(range(node + 1, view.ends[node]))


@_function(("node",), "set")
def attached(view: View, node: int) -> Nodes | None:
    joined = view.joined.get(node, [])
    return joined if all(gap(view, node, other) <= _TOUCHING for other in joined) else None


@_function(("node",), "node", 1)
def part(view: View, node: int, name: str) -> int | None:
    for other in view.nodes[node + 1 : view.ends[node]]:
        if other["parent"] == node and other["name"] == name:
            return other["id"] if view.seen[other["id"]] else None
    return None


@_function(("set",), "set", 1, repeats=True)
def filter_symbol(view: View, nodes: Nodes, *symbols: str) -> Nodes:
    own = view.symbols
    return [node for node in nodes if own[node] in symbols]


@_function(("set",), "set", 1, COLORS, narrows=True)
def filter_color(view: View, nodes: Nodes, color: str) -> Nodes | None:
    near = [node for node in nodes if color in view.shades[node].near]
    return near if all(view.shades[node].name for node in near) else None


@_function(("set",), "set", 2, narrows=True)
def filter_attribute(view: View, nodes: Nodes, name: str, value: str) -> Nodes | None:
    found = [query_attribute(view, node, name) for node in nodes]
    return _kept(nodes, [None if text is None else text == value for text in found])


@_function(("set", "node"), "set", 1, DIRECTIONS, narrows=True)
def filter_relation(view: View, nodes: Nodes, anchor: int, direction: str) -> Nodes | None:
    return _kept(nodes, (node != anchor and exceeds(view, node, anchor, direction) for node in nodes))


@_function(("set",), "set", 1, DIRECTIONS, narrows=True)
def filter_side(view: View, nodes: Nodes, direction: str) -> Nodes | None:
    return _kept(nodes, (on_side(view, node, direction) for node in nodes))


@_function(("set",), "set", 1, EXTREMES, narrows=True)
def filter_extreme(view: View, nodes: Nodes, extreme: str) -> Nodes | None:
    if not nodes or not view.all_seen(nodes):
        return None
    way = EXTREMES[extreme]
    best, *others = ranked(view, nodes, way)
    return [best] if all(exceeds(view, best, node, way) for node in others) else None


@_function(("set", "set"), "set", narrows=True)
def filter_having(view: View, nodes: Nodes, wanted: Nodes) -> Nodes | None:
    if not view.all_seen(wanted):
        return None
    return [node for node in nodes if any(node < other < view.ends[node] for other in wanted)]


@_function(("node", "node"), "node", 1, COLORS)
def select_color(view: View, first: int, second: int, color: str) -> int | None:
    return unique(view, filter_color(view, [first, second], color) or [])


@_function(("node", "node"), "node", 1, SIZES)
def select_size(view: View, first: int, second: int, size: str) -> int | None:
    verdict = exceeds(view, first, second, size)
    return None if verdict is None else first if verdict else second


@_function(("set",), "node")
def unique(view: View, nodes: Nodes) -> int | None:
    return nodes[0] if len(nodes) == 1 and view.seen[nodes[0]] else None


@_function(("set",), "number")
def count(view: View, nodes: Nodes) -> int | None:
    return len(nodes) if view.all_seen(nodes) else None


@_function(("set",), "truth")
def exist(view: View, nodes: Nodes) -> bool | None:
    return True if any(view.seen[node] for node in nodes) else None if nodes else False


@_function(("node",), "color")
def query_color(view: View, node: int) -> str | None:
    return view.shades[node].name


@_function(("set",), "color")
def common_color(view: View, nodes: Nodes) -> str | None:
    names = {view.shades[node].name for node in nodes}
    return names.pop() if len(names) == 1 and exist(view, nodes) else None


@_function(("node",), "symbol")
def query_symbol(view: View, node: int) -> str:
    return view.symbols[node]


@_function(("node",), "value", 1)
def query_attribute(view: View, node: int, name: str) -> str | None:
    found = view.nodes[node]
    return (
        _text(found["rule"] if name == "rule" else found["attributes"].get(name)) if view.seen[node] else None
    )


@_function((), "value", 1)
def query_label(view: View, name: str) -> str | None:
    return view.labels.get(name) if view.seen[0] else None


@_function(("node", "node"), "value", 1, AXES)
def query_relation(view: View, node: int, anchor: int, axis: str) -> str | None:
    verdict = exceeds(view, node, anchor, AXES[axis][0])
    return None if verdict is None else AXES[axis][not verdict]


@_function(("node",), "value", 1, AXES)
def query_side(view: View, node: int, axis: str) -> str | None:
    verdict = on_side(view, node, AXES[axis][0])
    return None if verdict is None else AXES[axis][not verdict]


@_function(("node",), "truth")
def is_mirrored(view: View, node: int) -> bool:
    flips = 0
    step: int | None = node
    while step is not None:
        flips += view.nodes[step]["attributes"]["flip"]
        step = view.nodes[step]["parent"]
    return flips % 2 == 1


@_function(("node",), "truth", 1, COLORS)
def has_color(view: View, node: int, color: str) -> bool | None:
    name = view.shades[node].name
    return name == color if name else None


@_function(("node", "node"), "truth")
def same_color(view: View, first: int, second: int) -> bool | None:
    """Navy and sky blue are neither plainly the same nor plainly not."""
    one, other = view.shades[first], view.shades[second]
    if first == second or not one.name or not other.name:
        return None
    return True if one == other else None if one.name == other.name else False


@_function(("node", "node"), "truth", 1, SIZES)
def compare_size(view: View, first: int, second: int, size: str) -> bool | None:
    return exceeds(view, first, second, size)


@_function(("number", "number"), "truth")
def greater_than(view: View, first: int, second: int) -> bool:
    return first > second


@_function(("number", "number"), "truth")
def equal_number(view: View, first: int, second: int) -> bool:
    return first == second


@_function(("number",), "truth", 1)
def is_number(view: View, number: int, value: str) -> bool:
    return str(number) == value


@_function(("value",), "truth", 1)
def is_value(view: View, found: str, value: str) -> bool:
    return found == value


@_function(("truth", "truth"), "truth")
def both(view: View, first: bool, second: bool) -> bool:
    return first and second


@_function(("truth",), "truth")
def negate(view: View, truth: bool) -> bool:
    return not truth


@_function(("truth",), "value", 1, repeats=True)
def which(view: View, *arguments: bool | str) -> str | None:
    """Takes truths and then as many names, and gives the name of the only one that holds."""
    half = len(arguments) // 2
    names = [str(name) for truth, name in zip(arguments[:half], arguments[half:], strict=True) if truth]
    return names[0] if len(names) == 1 else None
