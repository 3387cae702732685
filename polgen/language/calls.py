"""Checks a call, and compiles the functions of numbers and of boxes."""

from __future__ import annotations

import colorsys
import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from polgen.colors import hex_color
from polgen.errors import counted
from polgen.geometry import Box, boxes_overlap, six_decimals
from polgen.language import chance, counting
from polgen.language.flow import COMPUTED, GEOMETRY
from polgen.language.grammar import Code
from polgen.language.limits import WHOLE_LIMIT
from polgen.language.parse import syntax
from polgen.language.runtime import DerivationNode, fault
from polgen.language.types import (
    ANY_NUMBER,
    BOOLEAN,
    NOT_NEGATIVE,
    NUMBER,
    TEXT,
    UNKNOWN,
    Constraint,
    Type,
    between,
    node_type,
)

if TYPE_CHECKING:
    from polgen.language.expressions import ExpressionCompiler


class _Function(NamedTuple):
    parameters: dict[str, Constraint]
    result: Type
    apply: Callable[..., Any]


def _of_degrees(function: Callable[[float], float]) -> Callable[[float], float]:
    return lambda degrees: round(function(math.radians(degrees % 360)), 9) + 0.0


def _hsv(hue: float, saturation: float, value: float) -> str:
    red, green, blue = colorsys.hsv_to_rgb(hue % 360 / 360, saturation, value)
    return hex_color(red * 255, green * 255, blue * 255)


_FUNCTIONS = {
    "min": _Function({"a": ANY_NUMBER, "b": ANY_NUMBER}, NUMBER, min),
    "max": _Function({"a": ANY_NUMBER, "b": ANY_NUMBER}, NUMBER, max),
    "abs": _Function({"a": ANY_NUMBER}, NUMBER, abs),
    "round": _Function({"a": ANY_NUMBER}, NUMBER, lambda a: round(a) if abs(a) < WHOLE_LIMIT else a),
    "sqrt": _Function({"a": NOT_NEGATIVE}, NUMBER, math.sqrt),
    "sin": _Function({"degrees": ANY_NUMBER}, NUMBER, _of_degrees(math.sin)),
    "cos": _Function({"degrees": ANY_NUMBER}, NUMBER, _of_degrees(math.cos)),
    "rgb": _Function(dict.fromkeys("rgb", between(0, 255)), TEXT, hex_color),
    "hsv": _Function({"h": ANY_NUMBER, "s": between(0, 1), "v": between(0, 1)}, TEXT, _hsv),
}
_MEASURES: dict[str, Callable[[Box], float]] = {
    "x": lambda box: (box[0] + box[2]) / 2,
    "y": lambda box: (box[1] + box[3]) / 2,
    "width": lambda box: box[2] - box[0],
    "height": lambda box: box[3] - box[1],
}
_NAMES = [*chance.PARAMETERS, "choice", *_FUNCTIONS, "count", "has", *_MEASURES, "overlaps"]


def compile_call(compiler: ExpressionCompiler, call: syntax.Call) -> Code:
    name, span = call.function
    compiler.cost += 3
    if name not in _NAMES:
        hint = compiler.context.near(name, _NAMES)
        return compiler.failed("unknown-function", f"there is no function '{name}'", span, hint)
    if name in ("count", "has"):
        return counting.compile_count(compiler, call)
    if call.where:
        return compiler.failed("arguments", f"'{name}' takes no 'where'", call.where.span)
    if (name == "choice" or name in chance.PARAMETERS) and (place := compiler.scope.without_chance):
        hint = "draw it in a global, an attribute or a let, and read that here"
        return compiler.failed("random-here", f"'{name}' is random, which {place} cannot be", span, hint)
    if name == "choice":
        return chance.compile_choice(compiler, call)
    if name in chance.PARAMETERS:
        arguments = _arguments(compiler, call, chance.PARAMETERS[name])
        return chance.compile_draw(compiler, call, arguments) if arguments else compiler.unknown(call.span)
    return _compile_function(compiler, call) if name in _FUNCTIONS else _compile_measure(compiler, call)


def _arguments(
    compiler: ExpressionCompiler, call: syntax.Call, parameters: dict[str, Constraint]
) -> list[Code]:
    """Empty after an error."""
    name, given = call.function.text, len(call.arguments)
    or_more = name in ("min", "max")
    if given < len(parameters) or (given > len(parameters) and not or_more):
        wanted = counted(len(parameters), "argument") + " or more" * or_more
        hint = f"write '{name}({', '.join(parameters)})'"
        compiler.failed("arguments", f"'{name}' takes {wanted}, but has {given}", call.span, hint)
        return []
    ranges = [*parameters.items(), *[("each", ANY_NUMBER)] * (given - len(parameters))]
    codes = []
    for (value, after_colon), (parameter, takes) in zip(call.arguments, ranges, strict=True):
        if after_colon:
            compiler.failed("arguments", f"'{name}' takes no ':'", value.span.to(after_colon.span))
            return []
        subject = f"{parameter} in '{name}({', '.join(parameters)})'"
        codes.append(compiler.fit(compiler.compile(value), takes, subject))
    return codes if all(code.type for code in codes) else []


def _compile_function(compiler: ExpressionCompiler, call: syntax.Call) -> Code:
    parameters, result, apply = _FUNCTIONS[call.function.text]
    arguments = _arguments(compiler, call, parameters)
    if not arguments:
        return compiler.unknown(call.span)
    runs = [argument.run for argument in arguments]
    compiler.cost += 4 if result == NUMBER else 20
    return compiler.computed(lambda frame: apply(*[run(frame) for run in runs]), result, call.span, arguments)


def _compile_measure(compiler: ExpressionCompiler, call: syntax.Call) -> Code:
    name = call.function.text
    if not compiler.scope.has_boxes:
        message = f"'{name}' needs boxes, and nothing is laid out yet here"
        hint = "boxes can be read in a label, a top-level 'require' and 'ensure'"
        return compiler.failed("no-boxes", message, call.function.span, hint)
    any_node = Constraint(UNKNOWN.union(*map(node_type, compiler.context.symbols)))
    nodes = _arguments(compiler, call, dict.fromkeys("nm" if name == "overlaps" else "n", any_node))
    if not nodes:
        return compiler.unknown(call.span)
    compiler.reads.add(GEOMETRY)
    first, last = nodes[0].run, nodes[-1].run

    def overlap(frame: DerivationNode) -> bool:
        one, other = first(frame).box, last(frame).box
        return bool(one and other and boxes_overlap(one, other))

    if name == "overlaps":
        return Code(overlap, BOOLEAN, call.span, (COMPUTED,))
    measure = _MEASURES[name]

    def run(frame: DerivationNode) -> float:
        node = first(frame)
        if node.box is None:
            raise fault("empty-box", f"'{node.name}' has no pixels, and so no '{name}'", call.span)
        return six_decimals(measure(node.box))

    return Code(run, NUMBER, call.span, (COMPUTED,))
