"""Compiles the random functions. Each draw has a site, and takes its value from the run's `draws`."""

from __future__ import annotations

import math
from statistics import NormalDist
from typing import TYPE_CHECKING, Any

from polgen.language.flow import COMPUTED
from polgen.language.grammar import Code
from polgen.language.limits import WHOLE_LIMIT
from polgen.language.operators import all_of, as_double
from polgen.language.parse import syntax
from polgen.language.runtime import DerivationNode, fault, shown
from polgen.language.types import ANY_NUMBER, BOOLEAN, NOT_NEGATIVE, NUMBER, Constraint, between

if TYPE_CHECKING:
    from polgen.language.expressions import ExpressionCompiler

_EXACT_WHOLE = Constraint(
    NUMBER, "a whole number of 15 digits at most", lambda n: abs(n) < 1e15 and n == int(n)
)
PARAMETERS = {
    "uniform": {"a": ANY_NUMBER, "b": ANY_NUMBER},
    "normal": {"mean": ANY_NUMBER, "sd": NOT_NEGATIVE},
    "randint": {"a": _EXACT_WHOLE, "b": _EXACT_WHOLE},
    "chance": {"p": between(0, 1)},
}
_STANDARD_NORMAL = NormalDist()


def _uniform(share: float, low: float, high: float) -> float:
    return low + (high - low) * share


def _normal(share: float, mean: float, deviation: float) -> float:
    # Rounded, since the logarithm inside differs in its last digit between maths libraries.
    return mean + deviation * round(_STANDARD_NORMAL.inv_cdf(share), 9)


def compile_draw(compiler: ExpressionCompiler, call: syntax.Call, arguments: list[Code]) -> Code:
    name, span = call.function.text, call.span
    first, second = arguments[0].run, arguments[-1].run
    if name == "chance":
        coin = compiler.site(span, (True, False))

        def toss(frame: DerivationNode) -> bool:
            probability = first(frame)
            return frame.run.draws.option(frame, coin, (probability, 1 - probability)) == 0

        known_chance = arguments[0].constant
        return Code(toss, BOOLEAN, span, (COMPUTED,), mean=known_chance and float(known_chance.value or 0))

    def parameters(frame: DerivationNode) -> tuple[float, float]:
        low, high = first(frame), second(frame)
        if low > high and name != "normal":
            raise fault("range", f"'{name}' needs a <= b, but has {shown(low)} and {shown(high)}", span)
        return low, high

    known = compiler.trial(parameters) if all(argument.constant for argument in arguments) else None
    fixed = known[0] if known else None
    site = compiler.site(span)
    quantile = _uniform if name == "uniform" else _normal

    def real(frame: DerivationNode) -> float:
        a, b = fixed or parameters(frame)
        value = frame.run.draws.real(frame, site, quantile, a, b)
        return value if -WHOLE_LIMIT < value < WHOLE_LIMIT else as_double(value, span)

    def whole(frame: DerivationNode) -> int:
        low, high = fixed or parameters(frame)
        return frame.run.draws.whole(frame, site, int(low), int(high))

    mean = fixed and (fixed[0] if name == "normal" else sum(fixed) / 2)
    return Code(
        whole if name == "randint" else real,
        NUMBER,
        span,
        (COMPUTED,),
        mean=mean,
        bounds=None if name == "normal" else fixed,
    )


def compile_choice(compiler: ExpressionCompiler, call: syntax.Call) -> Code:
    weighted = [argument.after_colon for argument in call.arguments if argument.after_colon]
    if not call.arguments:
        return compiler.failed("arguments", "'choice' needs something to choose from", call.span)
    if weighted and len(weighted) < len(call.arguments):
        bare = next(argument.value for argument in call.arguments if not argument.after_colon)
        return compiler.failed("arguments", "in 'choice', give every option a weight or none", bare.span)
    site = compiler.site(call.span)
    options = []
    for argument in call.arguments:
        options.append(compiler.lazily(argument.value))
    site.options = [code.constant.value if code.constant else code.span.brief() for code in options]
    weights = [compiler.fit(compiler.compile(weight), NOT_NEGATIVE, "a weight") for weight in weighted]
    listed = all_of(weights)

    def checked_weights(frame: DerivationNode) -> list[float]:
        values: list[float] = listed(frame) or [1] * len(options)
        if not 0 < sum(values) < math.inf:
            raise fault("range", f"the weights of 'choice' add up to {shown(sum(values))}", call.span)
        return values

    known = compiler.trial(checked_weights) if all(weight.constant for weight in weights) else None
    fixed = known[0] if known else None
    runs = [option.run for option in options]

    def run(frame: DerivationNode) -> Any:
        return runs[frame.run.draws.option(frame, site, fixed or checked_weights(frame))](frame)

    return compiler.one_of(run, call.span, options)
