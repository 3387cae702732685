"""The grammars that problems come from, found by name, path or suite."""

from __future__ import annotations

import hashlib
import os
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from polgen import bundled
from polgen.errors import PolgenError, did_you_mean
from polgen.generation.options import settings_from
from polgen.generation.recipes import is_recipe
from polgen.language.compiler import compile_grammar
from polgen.language.grammar import Grammar
from polgen.language.limits import LEVELS as LEVELS
from polgen.language.sources import Sources, read_sources

Settings = tuple[tuple[str, str], ...]  # each global's name, with the text of its expression


@dataclass(frozen=True)
class Task:
    name: str
    sources: Sources
    digest: str | None  # of its files, so that its problems are not taken for others; None if it is bundled

    def __reduce__(self) -> tuple[Any, ...]:
        return (Task, (self.name, self.sources, self.digest)) if self.digest else (bundled_task, (self.name,))

    def grammar(self, settings: Settings = ()) -> Grammar:
        return _compiled(self.sources, settings)

    @property
    def has_levels(self) -> bool:
        return self.grammar().has_levels


def find_tasks(name: Path) -> list[Task]:
    """A file comes before anything bundled of its name."""
    suites = bundled.suites()
    if str(name) in suites and not os.path.isfile(name):
        return [bundled_task(member) for member in suites[str(name)]]
    try:
        path = bundled.locate(name, recipes_too=True)
    except PolgenError as error:
        known = [*suites, *bundled.tasks(), *bundled.grammars()]
        if not os.path.exists(name) and (hint := did_you_mean(str(name), known)):
            raise PolgenError(f"there is no task, world, suite or file '{name}'", hint=hint) from None
        raise error
    if is_recipe(path):
        hint = "give its grammar, and narrow that with 'set'"
        raise PolgenError(f"'{name}' is a recipe, and problems come from a grammar", hint=hint)
    if (own := _bundled_paths().get(path.stem)) and own.samefile(path):
        return [bundled_task(path.stem)]
    sources = read_sources(path)
    contents = repr(sorted((sources.files | sources.companions).items())).encode()
    return [Task(path.stem, sources, hashlib.sha256(contents).hexdigest()[:8])]


@cache
def bundled_task(name: str) -> Task:
    paths = _bundled_paths()
    if name not in paths:
        raise PolgenError(f"there is no bundled task or world '{name}'", hint=did_you_mean(name, paths))
    return Task(name, read_sources(paths[name]), None)


def _bundled_paths() -> dict[str, Path]:
    return bundled.grammars() | bundled.tasks()


@lru_cache(maxsize=512)
def _compiled(sources: Sources, settings: Settings) -> Grammar:
    return compile_grammar(sources, settings_from("set", settings))
