"""What a dataset records of its own making: the manifest, source/, and the command that makes it again."""

from __future__ import annotations

import math
import shlex
from typing import Any

import isal
import numpy
import orjson
import PIL

from polgen.dataset.layout import SOURCE
from polgen.dataset.manifest import FORMAT, Manifest
from polgen.dataset.writer import DatasetMetadata
from polgen.generation.generator import SampleGenerator
from polgen.generation.options import Options
from polgen.version import VERSION

_RECIPE = f"{SOURCE}/recipe.yaml"


def versions() -> dict[str, str]:
    """Of all that bears on a dataset's bytes."""
    libraries = {"pillow": PIL, "numpy": numpy, "isal": isal, "orjson": orjson}
    return {"polgen": VERSION} | {name: library.__version__ for name, library in libraries.items()}


def metadata_for(generator: SampleGenerator, count: int, out: str = "../again") -> DatasetMetadata:
    sources, options = generator.sources, generator.options
    stored = options.to_json()
    labels = {one.split.name: [label.name for label in one.grammar.labels] for one in generator.samplers}
    manifest: Manifest = {
        "format": FORMAT,
        "complete": False,
        "count": count,
        "classes": [],
        "splits": generator.split_counts(count),
        "labels": list(dict.fromkeys(name for names in labels.values() for name in names)),
        "seed": options.seed,
        "grammar": sources.name,
        "options": stored,
        "versions": versions(),
        "sources": sources.hashes,
    }
    if any(names != manifest["labels"] for names in labels.values()):
        manifest["labels_by_split"] = labels
    files = {f"{SOURCE}/{name}": data for name, data in sorted((sources.companions | sources.files).items())}
    if stored["per_split"]:
        files[_RECIPE] = _recipe(sources.name, options, count)
        words = [_RECIPE, "-n", str(count)]
    else:
        words = [f"{SOURCE}/{sources.name}", "-n", str(count), *_flags(options.seed, stored)]
    return DatasetMetadata(manifest, files, shlex.join(["polgen", "generate", *words, "--out", out]))


def _flags(seed: int, stored: dict[str, Any]) -> list[str]:
    words = ["--seed", str(seed)]
    if list(stored["split"].items()) != list(Options().to_json()["split"].items()):
        words += ["--split", ",".join(f"{name}={share}" for name, share in stored["split"].items())]
    words += [f"--{flag}" for flag in ("balance", "masks") if stored[flag]]
    words += [word for flag in ("label", "size") if stored[flag] for word in (f"--{flag}", str(stored[flag]))]
    words += [word for name, value in stored["set"].items() for word in ("--set", f"{name}={value}")]
    return words + [word for condition in stored["where"] for word in ("--where", condition)]


def _recipe(grammar: str, options: Options, count: int) -> bytes:
    """The options as a recipe, for those that no flag can give."""
    import yaml

    stored, shares = options.to_json(), options.shares()
    unit = math.lcm(*(share.denominator for share in shares.values()))
    total = count if count % unit == 0 else unit
    recipe = {"grammar": grammar, "seed": options.seed}
    recipe |= {
        key: stored[key] for key in ("label", "balance", "masks", "size", "set", "where") if stored[key]
    }
    recipe["splits"] = {
        name: {"n": int(share * total), **stored["per_split"].get(name, {})} for name, share in shares.items()
    }
    return yaml.safe_dump(recipe, allow_unicode=True, sort_keys=False, width=math.inf).encode()
