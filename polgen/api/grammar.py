from __future__ import annotations

import inspect
import warnings
from collections.abc import Sequence
from typing import Any, SupportsIndex

from polgen import bundled
from polgen.api import arguments
from polgen.api.arguments import Conditions, Fractions, GlobalValues
from polgen.api.dataset import Dataset, Transform
from polgen.errors import Diagnostic
from polgen.generation import recipes
from polgen.generation.generator import SampleGenerator
from polgen.generation.recipes import Overrides
from polgen.generation.source import GeneratedSource, generated_sample
from polgen.language.limits import MAX_ATTEMPTS
from polgen.sample import Sample

_GENERATORS_KEPT = 16


def load(grammar: arguments.PathLike) -> Grammar:
    """Reads and checks a .plex file, a recipe (.yaml), or the bundled one of this name."""
    loaded = Grammar(grammar)
    loaded._generator(Overrides())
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
        self._generators: dict[Overrides, SampleGenerator] = {}
        self._warned: set[str] = set()

    @property
    def name(self) -> str:
        """Its file's name, less the extension."""
        return self._name

    @property
    def classes(self) -> list[str]:
        """Those that a fixed pilot run reaches, sorted. A small dataset may lack some."""
        return self._generator(Overrides()).classes()

    def sample(
        self,
        id: SupportsIndex,
        *,
        seed: int | None = None,
        balance: bool | None = None,
        masks: bool | None = None,
        size: int | None = None,
        split: Fractions | None = None,
        set: GlobalValues | None = None,
        where: Conditions | None = None,
        label: str | None = None,
        max_attempts: int = MAX_ATTEMPTS,
    ) -> Sample:
        """The sample that `polgen generate` writes under this id, given the same options."""
        number = arguments.whole("id", id, 0)
        overrides = arguments.overrides(seed, balance, masks, size, split, set, where, label, max_attempts)
        return generated_sample(self._generator(overrides), number)

    def dataset(
        self,
        n: int | None = None,
        *,
        seed: int | None = None,
        balance: bool | None = None,
        masks: bool | None = None,
        size: int | None = None,
        split: Fractions | None = None,
        set: GlobalValues | None = None,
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
        count = self._recipe.count_with(arguments.count(n))
        kept, fractions = (split, None) if isinstance(split, str) and "=" not in split else (None, split)
        generator = self._generator(
            arguments.overrides(seed, balance, masks, size, fractions, set, where, label, max_attempts)
        )
        generator.preflight(count)
        return Dataset(GeneratedSource(self._name, generator, count), kept, transform, classes)

    def __repr__(self) -> str:
        return f"<polgen.Grammar {self._name!r}>"

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_generators": {}}

    def _generator(self, overrides: Overrides) -> SampleGenerator:
        generator = self._generators.get(overrides)
        if generator is None:
            generator = self._recipe.generator(overrides)
            for warning in generator.warnings:
                self._warn(warning)
            self._generators = dict([*self._generators.items(), (overrides, generator)][-_GENERATORS_KEPT:])
        return generator

    def _warn(self, warning: Diagnostic) -> None:
        if (text := str(warning)) not in self._warned:
            warnings.warn(text, stacklevel=_levels_to_the_caller())
            self._warned.add(text)


def _levels_to_the_caller() -> int:
    """So that a warning names the user's line, and not one of ours."""
    levels, frame = 0, inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").startswith(("polgen.", "contextlib")):
        levels, frame = levels + 1, frame.f_back
    return levels
