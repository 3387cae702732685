"""The keywords that bear on samples, checked and laid over a recipe as the flags are."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from polgen.api import arguments
from polgen.api.arguments import WrongValue
from polgen.errors import PolgenError
from polgen.generation.generator import SampleGenerator
from polgen.generation.options import splits_from
from polgen.generation.recipes import Recipe
from polgen.geometry import MAX_SIDE
from polgen.language.limits import MAX_ATTEMPTS

Fractions = Mapping[str, float] | str
Settings = Mapping[str, str | float | bool]
Conditions = str | Sequence[str]

_MOST_SAMPLES = 10**9

_Checked = TypeVar("_Checked")


class Choices(NamedTuple):
    """None leaves a choice to the recipe."""

    seed: int | None = None
    balance: bool | None = None
    masks: bool | None = None
    size: int | None = None
    fractions: tuple[tuple[str, str], ...] | None = None
    settings: tuple[tuple[str, str], ...] | None = None
    where: tuple[str, ...] | None = None
    label: str | None = None
    max_attempts: int = MAX_ATTEMPTS

    def generator(self, recipe: Recipe) -> SampleGenerator:
        if self.fractions and recipe.has_splits:
            raise WrongValue("'split' cannot give fractions to a recipe that has its own splits")
        try:
            splits = splits_from(self.fractions) if self.fractions else None
        except PolgenError as error:
            raise WrongValue(*error.diagnostics) from None
        options = recipe.options.changed(
            seed=self.seed,
            splits=splits,
            label=self.label,
            size=self.size,
            settings=self.settings or (),
            where=self.where or (),
        )
        options = replace(
            options,
            balance=options.balance if self.balance is None else self.balance,
            masks=options.masks if self.masks is None else self.masks,
        )
        return SampleGenerator(recipe.sources, options, self.max_attempts)


def checked_choices(
    seed: object,
    balance: object,
    masks: object,
    size: object,
    split: object,
    settings: object,
    where: object,
    label: object,
    max_attempts: object,
) -> Choices:
    return Choices(
        _if_given(seed, lambda value: arguments.whole("seed", value)),
        _if_given(balance, lambda value: arguments.truth("balance", value)),
        _if_given(masks, lambda value: arguments.truth("masks", value)),
        _if_given(size, lambda value: arguments.whole("size", value, 1, MAX_SIDE)),
        _if_given(split, arguments.fractions),
        _if_given(settings, arguments.settings),
        _if_given(where, lambda value: arguments.texts("where", value)),
        _if_given(label, lambda value: arguments.text("label", value)),
        arguments.whole("max_attempts", max_attempts, 1),
    )


def checked_count(n: object, recipe: Recipe) -> int:
    if n is None and recipe.count is None:
        raise WrongValue("'n' is missing: say how many samples to make")
    return arguments.whole("n", recipe.count if n is None else n, 1, _MOST_SAMPLES)


def _if_given(value: object, check: Callable[[object], _Checked]) -> _Checked | None:
    return None if value is None else check(value)
