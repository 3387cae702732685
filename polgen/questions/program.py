"""Programs: calls of the functions, run on many views at once and written out as CLEVR's steps."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from polgen.questions.conditions import CONDITIONS
from polgen.questions.functions import FUNCTIONS, ResultKind
from polgen.questions.store import Step
from polgen.questions.view import View


class ProgramCall(NamedTuple):
    function: str
    inputs: tuple[ProgramCall, ...] = ()
    values: tuple[str, ...] = ()

    def then(self, function: str, *arguments: ProgramCall | str) -> ProgramCall:
        return call(function, self, *arguments)

    @property
    def kind(self) -> ResultKind:
        return FUNCTIONS[self.function].output


def call(function: str, *arguments: ProgramCall | str) -> ProgramCall:
    inputs = tuple(argument for argument in arguments if isinstance(argument, ProgramCall))
    return ProgramCall(
        function, inputs, tuple(argument for argument in arguments if isinstance(argument, str))
    )


def every(symbol: str) -> ProgramCall:
    return call("scene").then("filter_symbol", symbol)


def calls_within(program: ProgramCall) -> list[ProgramCall]:
    """Each once, after its inputs."""
    return list(dict.fromkeys([*(inner for one in program.inputs for inner in calls_within(one)), program]))


def steps_of(program: ProgramCall) -> list[Step]:
    calls = calls_within(program)
    return [
        {"function": function, "inputs": list(map(calls.index, inputs)), "value_inputs": list(values)}
        for function, inputs, values in calls
    ]


def filters_narrow(program: ProgramCall) -> Iterator[ProgramCall]:
    """The conditions that each filter on the way to a single thing sets something aside."""
    for step in calls_within(program):
        if step.function == "unique":
            picking = step.inputs[0]
            while FUNCTIONS[picking.function].narrows:
                yield call("narrowed", picking.inputs[0], picking)
                picking = picking.inputs[0]


class ProgramRunner:
    """Works a call out for all its views, once however many programs share it."""

    def __init__(self, views: list[View]) -> None:
        self.views = views
        self._results: dict[ProgramCall, list[Any]] = {}

    def clear(self) -> None:
        self.views.clear()
        self._results.clear()

    def results(self, program: ProgramCall) -> list[Any]:
        if (known := self._results.get(program)) is not None:
            return known
        function, inputs, values = program
        run = CONDITIONS.get(function) or FUNCTIONS[function].run
        rows = zip(self.views, *map(self.results, inputs), strict=True)
        found = self._results[program] = [None if None in row else run(*row, *values) for row in rows]
        return found

    def answers(self, program: ProgramCall, conditions: Sequence[ProgramCall]) -> dict[int, Any]:
        """By the position of the view, for those where the question can be asked."""
        found = {place: result for place, result in enumerate(self.results(program)) if result is not None}
        for condition in conditions:
            if found:
                holds = self.results(condition)
                found = {place: result for place, result in found.items() if holds[place]}
        return found
