"""Reads a recipe: an experiment's grammar, options and splits, declared in YAML."""

from __future__ import annotations

import os
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from polgen import bundled
from polgen.errors import PolgenError, Source
from polgen.generation.options import Confound, Options, Split, split_fault
from polgen.geometry import MAX_SIDE
from polgen.language.compiler import Setting
from polgen.language.sources import Sources, read_sources
from polgen.yaml_source import Yaml, read_yaml

_RECIPE_KEYS = ("grammar", "seed", "n", "label", "balance", "masks", "size", "set", "where", "splits")
_SPLIT_KEYS = ("n", "where", "set", "balance", "label_noise", "confound")
_CONFOUND_KEYS = ("global", "strength", "values")


@dataclass(frozen=True)
class Recipe:
    sources: Sources
    options: Options
    count: int | None
    has_splits: bool = False


def is_recipe(path: Path) -> bool:
    return path.suffix.lower() in (".yaml", ".yml")


def load(name: str | os.PathLike[str]) -> Recipe:
    """A recipe, or a grammar with the default options, by its path or bundled name."""
    path = bundled.locate(name, recipes_too=True)
    return _read_recipe(path) if is_recipe(path) else Recipe(read_sources(path), Options(), None)


def _read_recipe(path: Path) -> Recipe:
    fields = read_yaml(Source.read(path), "a recipe").fields(_RECIPE_KEYS, required=["grammar"])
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
    return Recipe(read_sources(_grammar(fields["grammar"], path)), options, count, bool(splits))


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
