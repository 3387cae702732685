"""Goes after what sampling would miss: each rule and option however rare, and the ends of each range."""

from __future__ import annotations

from collections import deque
from collections.abc import Container, Iterable
from dataclasses import replace
from typing import NamedTuple

from polgen.analysis.trials import Steering, Trial, Trials
from polgen.derivation.recording import Draw
from polgen.language.flow import Site

_WORK = 15_000_000
_MOST_NUMBERS = 256  # of a `randint` that are each tried
_ENDS_OF_A_RANGE = (1e-9, 1 - 1e-9)
_THREE_DEVIATIONS = (0.00135, 0.99865)
_TRIES_TO_BE_ACCEPTED = 3
_PURSUIT_TRIALS = 10_000


def try_every_option(trials: Trials) -> None:
    """Forces each option of each site once. A trial that reaches a new site adds its options to the list."""
    seen: set[tuple[Site, float]] = set()
    rules: deque[Steering] = deque()
    others: deque[Steering] = deque()

    def note(trial: Trial) -> None:
        for draw in trial.draws:
            seen.add((draw.site, draw.outcome))
        for draw in trial.draws:
            for outcome in _outcomes(draw):
                if (draw.site, outcome) not in seen:
                    seen.add((draw.site, outcome))
                    forced = {**trial.steering.forced, draw.address: outcome}
                    (rules if draw.site.name == "rule" else others).append(
                        replace(trial.steering, forced=forced)
                    )

    allowance = trials.allow(_WORK)
    for trial in {id(trial): trial for trial in trials.first_visits.values()}.values():
        note(trial)
    while (rules or others) and allowance:
        steering = (rules or others).popleft()
        trial = trials.run(steering)
        note(trial)
        for _ in range(_TRIES_TO_BE_ACCEPTED):
            if trial.rejected and allowance:
                note(trial := trials.run(steering.resampled(trials.number)))


class Pursuit(NamedTuple):
    failures: int
    details: set[str | None]


def pursue(trials: Trials, trial: Trial, goal: object, met: Container[object], work: float) -> Pursuit:
    """Varies a rejected trial until `goal` is in `met`. Counts how often the same rejection came back."""
    assert trial.rejected
    failures, details = 1, {trial.rejected.detail}
    allowance = trials.allow(work)
    forced = trial.steering.forced
    for number in range(_PURSUIT_TRIALS if any(draw.is_a_choice for draw in trial.draws) else 0):
        if goal in met or not allowance:
            break
        # What was forced may be the very cause, so some of it is let go in turn.
        kept = {
            address: outcome
            for n, (address, outcome) in enumerate(forced.items())
            if n != number % (len(forced) + 1)
        }
        again = trials.run(replace(trial.steering, forced=kept, retries=False).resampled(trials.number))
        if again.rejected and again.rejected.reason == trial.rejected.reason:
            failures += 1
            details.add(again.rejected.detail)
    return Pursuit(failures, details)


def _outcomes(draw: Draw) -> Iterable[float]:
    if draw.count is None:
        return _THREE_DEVIATIONS if draw.site.span.text.startswith("normal") else _ENDS_OF_A_RANGE
    if draw.weights:
        return [outcome for outcome, weight in enumerate(draw.weights) if weight]
    return range(draw.count) if draw.count <= _MOST_NUMBERS else (0, draw.count - 1)
