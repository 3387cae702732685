"""Other words for an answer: those of a question line, or else those of the bundled worlds."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from polgen.bundled import GRAMMARS
from polgen.errors import PolgenError, Source
from polgen.yaml_source import read_yaml

Synonyms = tuple[tuple[str, ...], ...]  # each group begins with the answer's own words


def listed_synonyms(given: Any) -> Synonyms:
    """From a line's mapping, or from the lists that stand for it in an Arrow table."""
    if isinstance(given, Mapping):
        # Arrow gives each row every key that any row has, with None for those that it lacks.
        given = [
            [word, *_listed([others] if isinstance(others, str) else others)]
            for word, others in given.items()
            if others is not None
        ]
    groups = (tuple(map(str, _listed(group))) for group in _listed(given))
    return tuple(group for group in groups if len(group) > 1)


def _listed(values: object) -> list[Any]:
    if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
        raise PolgenError("a question's 'synonyms' must map each answer to a list of other words for it")
    return list(values)


@cache
def bundled_synonyms(code: str) -> Synonyms:
    return tuple(
        (word.text(), *(other.text() for other in others.one_or_more()))
        for path in sorted(GRAMMARS.glob(f"*.{code}.yaml") if code.isalpha() else ())
        for key, table in read_yaml(Source.read(path), "a vocabulary").items()
        if key.text() == "synonyms"
        for word, others in table.items()
    )
