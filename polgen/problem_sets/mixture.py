"""Goes through tasks and levels in turn."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, SupportsIndex, overload

from polgen.errors import WrongType, WrongValue, counted, did_you_mean, listing
from polgen.problem_sets.ids import Series
from polgen.problem_sets.problem import Problem, grammar_of, make_problem, questions_of
from polgen.problem_sets.tables import as_dataset


class Problems:
    """From `polgen.problems`. Each problem is made when it is asked for, and depends on none before it."""

    def __init__(self, series: Sequence[Series], length: int | None) -> None:
        self._series = series
        self._length = length

    @property
    def pairs(self) -> list[tuple[str, int | None]]:
        """The tasks and levels that take turns, in their order."""
        return [(series.task.name, series.level) for series in self._series]

    @overload
    def __getitem__(self, index: SupportsIndex) -> Problem: ...

    @overload
    def __getitem__(self, index: slice) -> list[Problem]: ...

    def __getitem__(self, index: SupportsIndex | slice) -> Problem | list[Problem]:
        try:
            places = self._places(index)
        except TypeError:
            raise WrongType(f"an index must be a whole number or a slice, but it is {index!r}") from None
        return self._at(places) if isinstance(places, int) else list(map(self._at, places))

    def __iter__(self) -> Iterator[Problem]:
        return map(self._at, count() if self._length is None else range(self._length))

    def __len__(self) -> int:
        if self._length is None:
            raise WrongType(
                "these problems are endless, and have no length", hint="give polgen.problems an 'n'"
            )
        return self._length

    def __bool__(self) -> bool:
        return True

    def to_dataset(self) -> Any:
        """A Hugging Face `Dataset`, made now and held in memory; or an `IterableDataset`, if they are endless."""
        return as_dataset(self._at, self._length)

    def __repr__(self) -> str:
        tasks = listing(dict.fromkeys(series.task.name for series in self._series), most=4)
        return f"<polgen.Problems of {tasks}: {'endless' if self._length is None else f'{self._length:,}'}>"

    def _at(self, place: int) -> Problem:
        index, turn = divmod(place, len(self._series))
        return make_problem(self._series[turn], index)

    def _places(self, index: SupportsIndex | slice) -> int | range:
        if self._length is not None:
            try:
                return range(self._length)[index]
            except IndexError:
                raise IndexError(
                    f"index {index} is out of range for {counted(self._length, 'problem')}"
                ) from None
        if not isinstance(index, slice):
            if (place := operator.index(index)) >= 0:
                return place
        elif index.stop is not None and min(index.start or 0, index.stop, index.step or 1) >= 0:
            return range(index.stop)[index]
        raise IndexError("these problems are endless, so there is no end to count from or to go to")


def series_of(problems: Problems) -> Sequence[Series]:
    return problems._series


def usable(candidates: Sequence[Series]) -> list[Series]:
    """Those that have any of the families asked for, each with only those. Faults are found now, not when indexed."""
    wanted = candidates[0].families
    if not wanted:
        kept = list(candidates)
    else:
        found = [questions_of(grammar_of(series)).families for series in candidates]
        known = list(dict.fromkeys(family for families in found for family in families))
        for family in wanted:
            if family not in known:
                hint = did_you_mean(family, known) or f"there are {listing(known)}"
                raise WrongValue(f"no question is of the family '{family}'", hint=hint)
        kept = [
            series._replace(families=own)
            for series, families in zip(candidates, found, strict=True)
            if (own := tuple(family for family in wanted if family in families))
        ]
    for series in {series.task: series for series in reversed(kept)}.values():
        questions_of(grammar_of(series)).check_language(series.lang)
    return kept
