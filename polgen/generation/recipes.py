"""Reads a recipe: an experiment's grammar, options and splits, declared in YAML."""

from __future__ import annotations

import os
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from polgen import bundled
from polgen.errors import MAX_YAML_MEGABYTES, OptionError, PolgenError, Source
from polgen.generation.generator import SampleGenerator
from polgen.generation.options import (
    Confound,
    Options,
    Split,
    conditions_from,
    settings_from,
    source_from,
    split_fault,
)
from polgen.geometry import MAX_SIDE
from polgen.language.compiler import Setting
from polgen.language.limits import MAX_ATTEMPTS
from polgen.language.sources import Sources, read_sources
from polgen.yaml_source import Yaml, read_yaml

_RECIPE_KEYS = ("grammar", "seed", "n", "label", "balance", "masks", "size", "set", "where", "splits")
_SPLIT_KEYS = ("n", "where", "set", "balance", "label_noise", "confound")
_CONFOUND_KEYS = ("global", "strength", "values")
_MOST_SPLITS = 1000


class Overrides(NamedTuple):
    """What flags or keywords say of the samples. None leaves an option to the recipe."""

    seed: int | None = None
    balance: bool | None = None
    masks: bool | None = None
    size: int | None = None
    splits: tuple[Split, ...] | None = None
    settings: tuple[tuple[str, str], ...] = ()
    where: tuple[str, ...] = ()
    label: str | None = None
    max_attempts: int = MAX_ATTEMPTS


@dataclass(frozen=True)
class Recipe:
    sources: Sources
    options: Options
    count: int | None
    has_splits: bool = False

    def options_with(self, given: Overrides) -> Options:
        if given.splits and self.has_splits:
            raise OptionError("{} cannot give fractions to a recipe that has its own splits", "split")
        own, settings = self.options, settings_from("--set", given.settings)
        names = {name.text for name, _ in settings}
        return Options(
            seed=own.seed if given.seed is None else given.seed,
            splits=tuple(
                replace(split, settings=tuple(pair for pair in split.settings if pair[0].text not in names))
                for split in given.splits or own.splits
            ),
            label=own.label if given.label is None else source_from("--label", given.label),
            balance=own.balance if given.balance is None else given.balance,
            masks=own.masks if given.masks is None else given.masks,
            size=given.size or own.size,
            settings=own.settings + settings,
            conditions=own.conditions + conditions_from("--where", given.where),
        )

    def generator(self, given: Overrides) -> SampleGenerator:
        return SampleGenerator(self.sources, self.options_with(given), given.max_attempts)

    def count_with(self, given: int | None) -> int:
        if count := given or self.count:
            return count
        raise OptionError("{} is missing: say how many samples to make", "n")


def is_recipe(path: Path) -> bool:
    return path.suffix.lower() in (".yaml", ".yml")


def load(name: str | os.PathLike[str]) -> Recipe:
    """A recipe, or a grammar with the default options, by its path or bundled name."""
    path = bundled.locate(name, recipes_too=True)
    return _read_recipe(path) if is_recipe(path) else Recipe(read_sources(path), Options(), None)


def _read_recipe(path: Path) -> Recipe:
    recipe = read_yaml(Source.read(path, MAX_YAML_MEGABYTES), "a recipe")
    fields = recipe.fields(_RECIPE_KEYS, required=["grammar"])
    splits = _splits(fields["splits"]) if "splits" in fields else None
    if splits and "n" in fields:
        raise fields["n"].error("'n' cannot stand beside 'splits': give each split its own")
    options = Options(
        seed=fields["seed"].whole() if "seed" in fields else 0,
        splits=splits or Options.splits,
        label=fields["label"].source() if "label" in fields else None,
        balance="balance" in fields and fields["balance"].boolean(),
        masks="masks" in fields and fields["masks"].boolean(),
        size=fields["size"].whole(1, MAX_SIDE) if "size" in fields else None,
        settings=_settings(fields.get("set")),
        conditions=_conditions(fields.get("where")),
    )
    count = fields["n"].whole(1) if "n" in fields else None
    if splits:
        count = int(sum(split.weight for split in splits))
    sources = read_sources(_grammar(fields["grammar"], path))
    sources.problems += recipe.warnings  # reported with the grammar's own
    return Recipe(sources, options, count, bool(splits))


def _grammar(field: Yaml, recipe: Path) -> Path:
    try:
        return bundled.locate(field.text().replace("\\", "/"), beside=recipe.parent)
    except PolgenError as error:
        problem = error.diagnostics[0]
        raise (error if problem.span else field.error(problem.message, problem.hint)) from None


def _splits(field: Yaml) -> tuple[Split, ...]:
    splits: list[Split] = []
    for key, value in field.items():
        name = key.text()
        if len(splits) == _MOST_SPLITS:
            raise key.error(f"a recipe can have at most {_MOST_SPLITS:,} splits")
        if why := split_fault(name, [split.name for split in splits]):
            raise key.error(f"'{name}' cannot be a split: {why}")
        fields = value.fields(_SPLIT_KEYS, required=["n"])
        splits.append(
            Split(
                name,
                Fraction(fields["n"].whole(0)),
                settings=_settings(fields.get("set")),
                conditions=_conditions(fields.get("where")),
                balance=fields["balance"].boolean() if "balance" in fields else None,
                label_noise=fields["label_noise"].number(0, 1) if "label_noise" in fields else 0,
                confound=_confound(fields["confound"]) if "confound" in fields else None,
                span=key.span,
            )
        )
    if not any(split.weight for split in splits):
        raise field.error("'splits' asks for no samples")
    return tuple(splits)


def _confound(field: Yaml) -> Confound:
    fields = field.fields(_CONFOUND_KEYS, required=_CONFOUND_KEYS)
    values = _settings(fields["values"])
    if not values:
        raise fields["values"].error("'values' needs a value for each class")
    return Confound(fields["global"].source(), fields["strength"].number(0, 1), values)


def _settings(field: Yaml | None) -> tuple[Setting, ...]:
    return tuple((key.source(), value.source()) for key, value in field.items()) if field else ()


def _conditions(field: Yaml | None) -> tuple[Source, ...]:
    return tuple(item.source() for item in field.one_or_more()) if field else ()
