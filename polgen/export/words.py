"""Spells users' names as single words that stay distinct."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import chain, count


def distinct_words(names: Iterable[str], spell: Callable[[str], str]) -> dict[str, str]:
    """A name that `spell` leaves alone keeps its word. Others that meet on one get _2, _3 and so on."""
    spellings = {name: spell(name) for name in names}
    taken = {name for name, word in spellings.items() if word == name}
    for name, word in spellings.items():
        if word != name:
            candidates = chain([word], (f"{word}_{number}" for number in count(2)))
            spellings[name] = next(candidate for candidate in candidates if candidate not in taken)
            taken.add(spellings[name])
    return spellings
