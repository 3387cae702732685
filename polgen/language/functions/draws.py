"""The random functions. Each takes its value from the run's `draws`."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import NormalDist
from typing import Any

from polgen.errors import counted
from polgen.language.flow import Site
from polgen.language.functions.function import Distribution, Function, Table, first_type
from polgen.language.functions.numbers import finite
from polgen.language.limits import WHOLE_LIMIT
from polgen.language.runtime import DerivationNode, Undefined
from polgen.language.types import (
    ANY_LIST,
    ANY_NUMBER,
    BOOLEAN,
    EXACT,
    NOT_NEGATIVE,
    NUMBER,
    SEQUENCE,
    WHOLE,
    between,
    item_type,
    shown,
)

_STANDARD_NORMAL = NormalDist()
_COST_OF_A_DRAW = 16


def _middle(low: float, high: float) -> float:
    if low > high:
        raise Undefined("range", f"needs a <= b, but has {shown(low)} and {shown(high)}")
    return (low + high) / 2


def uniform_quantile(share: float, low: float, high: float) -> float:
    return low + (high - low) * share


def _normal_quantile(share: float, mean: float, deviation: float) -> float:
    # Rounded, since the logarithm inside differs in its last digit between maths libraries.
    return mean + deviation * round(_STANDARD_NORMAL.inv_cdf(share), 9)


def uniform(node: DerivationNode, site: Site, low: float, high: float) -> float:
    if low > high:
        _middle(low, high)
    drawn = node.run.draws.real(node, site, uniform_quantile, low, high)
    return drawn if -WHOLE_LIMIT < drawn < WHOLE_LIMIT else finite(drawn)


def _normal(node: DerivationNode, site: Site, mean: float, deviation: float) -> float:
    return finite(node.run.draws.real(node, site, _normal_quantile, mean, deviation))


def randint(node: DerivationNode, site: Site, low: float, high: float) -> int:
    if low > high:
        _middle(low, high)
    return node.run.draws.whole(node, site, int(low), int(high))


def chance(node: DerivationNode, site: Site, probability: float) -> bool:
    return node.run.draws.option(node, site, (probability, 1 - probability)) == 0


def _pick(node: DerivationNode, site: Site, items: Sequence[Any]) -> Any:
    if not items:
        raise Undefined("empty-list", "has nothing to pick from: the list is empty")
    return items[node.run.draws.item(node, site, items)]


def _sample(node: DerivationNode, site: Site, items: list[Any], count: float) -> list[Any]:
    """Fisher and Yates's shuffle, a draw for each position. Changing one draw moves three items at most."""
    if not 0 <= count <= len(items):
        raise Undefined("range", f"cannot take {shown(count)} of {counted(len(items), 'item')}")
    node.run.spend(count * _COST_OF_A_DRAW, site.span)
    left, taken, salt = items[::-1], [], node.salt
    for number in range(int(count)):
        node.salt = b"%b@%d" % (salt, number)
        position = node.run.draws.item(node, site, left) if len(left) > 1 else 0
        left[position], left[-1] = left[-1], left[position]
        taken.append(left.pop())
    node.salt = salt
    return taken


def _shuffle(node: DerivationNode, site: Site, items: list[Any]) -> list[Any]:
    return _sample(node, site, items, len(items))


_EVEN = Distribution(_middle, lies_between_arguments=True)

TABLE: Table = {
    "pick": Function({"list": SEQUENCE}, item_type, _pick, 0, draws=Distribution()),
    "shuffle": Function({"list": ANY_LIST}, first_type, _shuffle, draws=Distribution(), is_sized=True),
    "sample": Function(
        {"list": ANY_LIST, "k": WHOLE}, first_type, _sample, draws=Distribution(), is_sized=True
    ),
    "uniform": Function({"a": ANY_NUMBER, "b": ANY_NUMBER}, NUMBER, uniform, 0, draws=_EVEN),
    "normal": Function(
        {"mean": ANY_NUMBER, "sd": NOT_NEGATIVE}, NUMBER, _normal, 0, draws=Distribution(lambda mean, _: mean)
    ),
    "randint": Function({"a": EXACT, "b": EXACT}, NUMBER, randint, 0, draws=_EVEN),
    "chance": Function(
        {"p": between(0, 1)}, BOOLEAN, chance, 0, draws=Distribution(float, options=(True, False))
    ),
}
