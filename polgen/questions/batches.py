"""Runs programs on many views, with only so many nodes in memory at a time."""

from __future__ import annotations

import pickle
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO, Any, Protocol

from polgen.questions.program import ProgramCall, ProgramRunner
from polgen.questions.view import View

_MOST_NODES = 40_000


class Query(Protocol):
    @property
    def program(self) -> ProgramCall: ...

    @property
    def conditions(self) -> Sequence[ProgramCall]: ...


def runners_for(views: Iterable[View]) -> Iterator[ProgramRunner]:
    """Each is emptied when the next is asked for."""
    waiting = iter(views)
    while batch := _next_batch(waiting):
        runner = ProgramRunner(batch)
        yield runner
        runner.clear()


def _next_batch(views: Iterator[View]) -> list[View]:
    batch, nodes = [], 0
    while nodes < _MOST_NODES and (view := next(views, None)):
        batch.append(view)
        nodes += len(view.nodes)
    return batch


class Pilot:
    """Views that are gone through several times. Each pass may have to read them all, so ask much at once."""

    def __init__(self, held: list[View], spilled: IO[bytes] | None = None) -> None:
        self._held = ProgramRunner(held)
        self._spilled = spilled

    def runners(self) -> Iterator[ProgramRunner]:
        return runners_for(_stored_views(self._spilled)) if self._spilled else iter([self._held])

    def answers(self, queries: Sequence[Query]) -> list[Counter[Any]]:
        """For each, how many pictures gave each answer, in the order first given."""
        tallies: list[Counter[Any]] = [Counter() for _ in queries]
        for runner in self.runners() if queries else ():
            for query, tally in zip(queries, tallies, strict=True):
                tally.update(runner.answers(query.program, query.conditions).values())
        return tallies


@contextmanager
def pilot_of(views: Iterable[View]) -> Iterator[Pilot]:
    """Views that are too many to hold wait in a temporary file, so only the time grows with their number."""
    waiting = iter(views)
    held = _next_batch(waiting)
    if sum(len(view.nodes) for view in held) < _MOST_NODES:
        yield Pilot(held)
        return
    with TemporaryFile() as file:
        for part in (held, waiting):
            file.writelines(map(pickle.dumps, part))
            held.clear()
        yield Pilot([], file)


def _stored_views(file: IO[bytes]) -> Iterator[View]:
    end = file.seek(0, 2)
    file.seek(0)
    while file.tell() < end:
        yield pickle.load(file)
