from __future__ import annotations

import inspect
import warnings
from collections.abc import Sequence
from typing import Any, SupportsIndex

from polgen import bundled
from polgen.api import arguments
from polgen.api.choices import Choices, Conditions, Fractions, Settings, checked_choices, checked_count
from polgen.api.dataset import Dataset, Transform
from polgen.api.on_demand import OnDemand, made_sample
from polgen.api.sample import Sample
from polgen.generation import recipes
from polgen.generation.generator import SampleGenerator
from polgen.language.limits import MAX_ATTEMPTS

_GENERATORS_KEPT = 16


def load(grammar: arguments.PathLike) -> Grammar:
    """Reads and checks a .plex file, a recipe (.yaml), or the bundled one of this name."""
    loaded = Grammar(grammar)
    loaded._generator(Choices())
    return loaded


class Grammar:
    """A grammar or a recipe, from `polgen.load`. Its files are read once, so later edits do not reach it.

    The keywords of its methods are the flags of `polgen generate`. One that is left out takes the
    recipe's value, or else the flag's default.
    """

    def __init__(self, grammar: arguments.PathLike) -> None:
        path = bundled.locate(arguments.path("grammar", grammar), recipes_too=True)
        self._name = path.stem
        self._recipe = recipes.load(path)
        self._generators: dict[Choices, SampleGenerator] = {}
        self._warned: set[str] = set()

    @property
    def name(self) -> str:
        """Its file's name, less the extension."""
        return self._name

    @property
    def classes(self) -> list[str]:
        """Those that a fixed pilot run reaches, sorted. A small dataset may lack some."""
        return self._generator(Choices()).classes()

    def sample(
        self,
        id: SupportsIndex,
        *,
        seed: int | None = None,
        balance: bool | None = None,
        masks: bool | None = None,
        size: int | None = None,
        split: Fractions | None = None,
        set: Settings | None = None,
        where: Conditions | None = None,
        label: str | None = None,
        max_attempts: int = MAX_ATTEMPTS,
    ) -> Sample:
        """The sample that `polgen generate` writes under this id, given the same options."""
        number = arguments.whole("id", id, 0)
        choices = checked_choices(seed, balance, masks, size, split, set, where, label, max_attempts)
        return made_sample(self._generator(choices), number)

    def dataset(
        self,
        n: int | None = None,
        *,
        seed: int | None = None,
        balance: bool | None = None,
        masks: bool | None = None,
        size: int | None = None,
        split: Fractions | None = None,
        set: Settings | None = None,
        where: Conditions | None = None,
        label: str | None = None,
        max_attempts: int = MAX_ATTEMPTS,
        transform: Transform | None = None,
        classes: Sequence[str] | None = None,
    ) -> Dataset:
        """The `n` samples that `polgen generate` would write, each made when it is asked for.

        `split` is the fractions of the splits, or the name of the only split to keep.
        `classes` gives the class indices another order, such as that of another dataset.
        """
        count = checked_count(n, self._recipe)
        kept, fractions = (split, None) if isinstance(split, str) and "=" not in split else (None, split)
        generator = self._generator(
            checked_choices(seed, balance, masks, size, fractions, set, where, label, max_attempts)
        )
        generator.preflight(count)
        return Dataset(OnDemand(self._name, generator, count), kept, transform, classes)

    def __repr__(self) -> str:
        return f"<polgen.Grammar {self._name!r}>"

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_makers": {}}

    def _generator(self, choices: Choices) -> SampleGenerator:
        generator = self._generators.get(choices)
        if generator is None:
            generator = choices.generator(self._recipe)
            for text in map(str, generator.warnings):
                if text not in self._warned:
                    warnings.warn(text, stacklevel=_levels_to_the_caller())
                    self._warned.add(text)
            self._generators = dict([*self._generators.items(), (choices, generator)][-_GENERATORS_KEPT:])
        return generator


def _levels_to_the_caller() -> int:
    """So that a warning names the user's line, and not one of ours."""
    levels, frame = 0, inspect.currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        levels, frame = levels + 1, frame.f_back
    return levels
