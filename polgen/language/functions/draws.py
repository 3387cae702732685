"""The random functions. Each takes its value from the run's `draws`."""

from __future__ import annotations

from statistics import NormalDist

from polgen.language.flow import Site
from polgen.language.functions.function import Distribution, Function
from polgen.language.functions.numbers import finite
from polgen.language.runtime import DerivationNode, Undefined
from polgen.language.types import ANY_NUMBER, BOOLEAN, NOT_NEGATIVE, NUMBER, Constraint, between, shown

_STANDARD_NORMAL = NormalDist()


def _middle(low: float, high: float) -> float:
    if low > high:
        raise Undefined("range", f"needs a <= b, but has {shown(low)} and {shown(high)}")
    return (low + high) / 2


def _uniform_quantile(share: float, low: float, high: float) -> float:
    return low + (high - low) * share


def _normal_quantile(share: float, mean: float, deviation: float) -> float:
    # Rounded, since the logarithm inside differs in its last digit between maths libraries.
    return mean + deviation * round(_STANDARD_NORMAL.inv_cdf(share), 9)


def _uniform(node: DerivationNode, site: Site, low: float, high: float) -> float:
    if low > high:
        _middle(low, high)
    return finite(node.run.draws.real(node, site, _uniform_quantile, low, high))


def _normal(node: DerivationNode, site: Site, mean: float, deviation: float) -> float:
    return finite(node.run.draws.real(node, site, _normal_quantile, mean, deviation))


def _randint(node: DerivationNode, site: Site, low: float, high: float) -> int:
    if low > high:
        _middle(low, high)
    return node.run.draws.whole(node, site, int(low), int(high))


def _chance(node: DerivationNode, site: Site, probability: float) -> bool:
    return node.run.draws.option(node, site, (probability, 1 - probability)) == 0


_EXACT = Constraint(NUMBER, "a whole number of 15 digits at most", lambda n: abs(n) < 1e15 and n == int(n))
_EVEN = Distribution(_middle, lies_between_arguments=True)

TABLE = {
    "uniform": Function({"a": ANY_NUMBER, "b": ANY_NUMBER}, NUMBER, _uniform, 0, draws=_EVEN),
    "normal": Function(
        {"mean": ANY_NUMBER, "sd": NOT_NEGATIVE}, NUMBER, _normal, 0, draws=Distribution(lambda mean, _: mean)
    ),
    "randint": Function({"a": _EXACT, "b": _EXACT}, NUMBER, _randint, 0, draws=_EVEN),
    "chance": Function(
        {"p": between(0, 1)}, BOOLEAN, _chance, 0, draws=Distribution(float, options=(True, False))
    ),
}
