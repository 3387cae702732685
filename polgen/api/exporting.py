"""Exports from Python."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeVar

from polgen.api import arguments
from polgen.api.arguments import Conditions, Fractions, GlobalValues, WrongValue
from polgen.api.grammar import Grammar
from polgen.api.writing import run_job
from polgen.dataset.reader import DatasetFolder
from polgen.errors import Warn, did_you_mean, listing
from polgen.export import exporting
from polgen.export.formats import FORMATS, ExportOptions
from polgen.export.from_grammar import export_grammar
from polgen.export.sources import is_grammar
from polgen.generation.job import RunOptions
from polgen.generation.workers import default_workers
from polgen.graphs import GRAPH_KINDS
from polgen.language.limits import MAX_ATTEMPTS

Value = TypeVar("Value")


def export_dataset(
    source: Grammar | arguments.PathLike,
    n: int | None = None,
    *,
    to: str,
    out: arguments.PathLike,
    overwrite: bool = False,
    workers: int | None = None,
    # With a grammar:
    seed: int | None = None,
    balance: bool | None = None,
    masks: bool | None = None,
    size: int | None = None,
    split: Fractions | None = None,
    set: GlobalValues | None = None,
    where: Conditions | None = None,
    label: str | None = None,
    max_attempts: int = MAX_ATTEMPTS,
    resume: bool = False,
    shard: tuple[int, int] | None = None,
    scheduler: str | None = None,
    # Of some formats:
    shard_size: int | None = None,
    tree_as_text: bool = False,
    amodal: bool = False,
    polygons: bool = False,
    graph: Literal["tree", "parts"] | None = None,
    rules: bool = False,
    attributes: bool = False,
    positive: str | None = None,
    lang: str | Sequence[str] | None = None,
    sentences: bool = False,
    image_root: str | None = None,
) -> None:
    """Writes the very files that `polgen export` does, from a dataset's folder, a grammar or a recipe.

    The keywords are its flags, and `shard=(I, N)` is `--shard I/N`.
    """
    format_name, folder = _choice(list(FORMATS), "to", to), arguments.path("out", out)
    options = ExportOptions(
        amodal=arguments.truth("amodal", amodal),
        polygons=arguments.truth("polygons", polygons),
        graph=_optional(partial(_choice, GRAPH_KINDS), "graph", graph),
        rules=arguments.truth("rules", rules),
        attributes=arguments.truth("attributes", attributes),
        positive=_optional(arguments.text, "positive", positive),
        shard_size=_optional(_positive, "shard_size", shard_size),
        tree_as_text=arguments.truth("tree_as_text", tree_as_text),
        lang=_optional(_languages, "lang", lang),
        sentences=arguments.truth("sentences", sentences),
        image_root=_optional(arguments.text, "image_root", image_root),
        workers=_optional(_positive, "workers", workers),
    )
    overrides = arguments.overrides(seed, balance, masks, size, split, set, where, label, max_attempts)
    run_options = RunOptions(
        arguments.truth("resume", resume),
        arguments.truth("overwrite", overwrite),
        options.workers,
        _optional(_part, "shard", shard),
        _optional(arguments.text, "scheduler", scheduler),
    )
    if not isinstance(source, Grammar):
        given: dict[str, object] = {"n": n, "seed": seed, "balance": balance, "masks": masks, "size": size}
        given |= {"split": split, "set": set, "where": where, "label": label, "shard": shard}
        given |= {"scheduler": scheduler, "resume": resume or None}
        given["max_attempts"] = None if max_attempts == MAX_ATTEMPTS else max_attempts
        path = arguments.path("source", source)
        if not is_grammar(path, [name for name, value in given.items() if value is not None]):
            options.check(format_name, from_grammar=False)
            stored = DatasetFolder(path)
            write = partial(_export_folder, stored, format_name, folder, options, run_options.overwrite)
            said: list[object] = []
            run_job(write, options.workers or default_workers(stored.count), folder, said.append)
            for warning in said:
                warnings.warn(str(warning), stacklevel=2)
            return
        source = Grammar(path)
    options.check(format_name, from_grammar=True)
    count = source._recipe.count_with(arguments.count(n))
    job = partial(export_grammar, source._recipe, overrides, count, format_name, folder, options, run_options)
    run_job(job, 1 if scheduler else options.workers or default_workers(count), folder, source._warn)


def _export_folder(
    stored: DatasetFolder, format_name: str, out: Path, options: ExportOptions, overwrite: bool, warn: Warn
) -> None:
    for warning in exporting.export_dataset(stored, format_name, out, options, overwrite=overwrite).warnings:
        warn(warning)


def _optional(check: Callable[[str, object], Value], name: str, value: object) -> Value | None:
    return None if value is None else check(name, value)


def _positive(name: str, value: object) -> int:
    return arguments.whole(name, value, 1)


def _choice(choices: Sequence[str], name: str, value: object) -> Any:
    if (text := arguments.text(name, value).lower()) not in choices:
        hint = did_you_mean(text, choices) or f"it may be {listing(choices, most=len(choices))}"
        raise WrongValue(f"'{name}' cannot be {value!r}", hint=hint)
    return text


def _languages(name: str, value: object) -> tuple[str, ...]:
    codes = [code.strip() for text in arguments.texts(name, value) for code in text.split(",")]
    if not (codes and all(codes)):
        raise WrongValue(f"'{name}' must name languages, as ['en', 'zh'] does, but it is {value!r}")
    return tuple(dict.fromkeys(codes))


def _part(name: str, value: object) -> tuple[int, int]:
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise arguments.wrong_type(name, "a pair (I, N)", value)
    parts = arguments.whole(f"{name}[1]", value[1], 1)
    return arguments.whole(f"{name}[0]", value[0], 0, parts - 1), parts
