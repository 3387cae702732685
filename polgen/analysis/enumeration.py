"""Tries every combination of the discrete draws that can bear on something, where they are few enough."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from polgen.analysis.trials import Steering, Trial, Trials
from polgen.derivation.recording import Draw
from polgen.language.flow import GEOMETRY, Cause, Site
from polgen.language.grammar import Ensure, Require, steps_within

_MOST_COMBINATIONS = 20_000
_WORK = 12_000_000  # for all the enumerations of one grammar
_WORK_TO_SAMPLE = 1_000_000
_LEVELLED_TRIALS = 400
_TRIES_TO_BE_ACCEPTED = 30


@dataclass
class _Combinations:
    sites: Collection[Site]
    count: int = 0
    continuous: set[Site] = field(default_factory=set)  # met among `sites`, and only sampled
    undecided: bool = False  # a combination was rejected for what was only sampled
    classes: dict[str, float] = field(default_factory=lambda: defaultdict(float))


class Coverage(NamedTuple):
    """How well one label, or the guards, or the tree's shape, was checked."""

    exhaustive: bool
    classes: dict[str, float]  # the chance of each, before rejection is allowed for


class Enumerator:
    def __init__(self, trials: Trials) -> None:
        self.trials = trials
        grammar = self.grammar = trials.grammar
        self._allowance = trials.allow(_WORK)
        self._done: list[_Combinations] = []
        self._too_many: list[set[Site]] = []
        rules = [rule for symbol in grammar.symbols.values() for rule in symbol.rules]
        steps = [step for rule in rules for step in steps_within(rule.block)]
        conditions = [step for step in steps if isinstance(step, Require | Ensure)]
        conditions += [*grammar.early_requires, *grammar.late_requires]
        behind = {span: grammar.flow.behind(grammar.flow.read_at(test.span)) for test, span in conditions}
        self._condition_sites = {
            span: _sites(causes) for span, causes in behind.items() if GEOMETRY not in causes
        }
        self._has_ensures = any(isinstance(step, Ensure) for step in steps)
        self._combinations(set(grammar.sites))  # a small grammar needs nothing more

    def cover(self, reads: Iterable[Cause]) -> Coverage:
        causes = self.grammar.flow.behind(reads)
        own = set(self.grammar.sites) if GEOMETRY in causes else _sites(causes)
        with_conditions = own.union(*self._condition_sites.values())
        found = self._combinations(with_conditions) or self._combinations(own)
        if found is None:
            return Coverage(False, {})
        exhaustive = not found.undecided and not found.continuous & own
        weighed = (
            exhaustive and with_conditions <= set(found.sites) and not found.continuous & with_conditions
        )
        return Coverage(exhaustive, found.classes if weighed else {})

    def accounts_for_rejection(self) -> bool:
        """Whether every rejection that was met is by a `require` whose draws are enumerated."""
        met = self.trials.first_rejections
        return not self._has_ensures and all(reason.span in self._condition_sites for reason in met)

    def sample_the_rest(self) -> None:
        """Where there were too many combinations, samples them with rare options as likely as common ones."""
        for sites in self._too_many:
            allowance = self.trials.allow(_WORK_TO_SAMPLE / len(self._too_many))
            for _ in range(_LEVELLED_TRIALS):
                if allowance:
                    self.trials.run(Steering(self.trials.number, levelled=sites))

    def _combinations(self, sites: set[Site]) -> _Combinations | None:
        if known := next((done for done in self._done if sites <= set(done.sites)), None):
            return known
        if sites in self._too_many:
            return None
        found = self._enumerate(sites)
        if found:
            self._done.append(found)
        else:
            self._too_many.append(sites)
        return found

    def _enumerate(self, sites: set[Site]) -> _Combinations | None:
        found = _Combinations(sites)
        pending: list[dict[bytes, float]] = [{}]
        allowance = self.trials.allow((self._allowance.until - self.trials.work) * 0.6)
        while pending:
            forced, work_before, number_before = pending.pop(), self.trials.work, self.trials.number
            trial, is_decided = self._decide(forced, sites)
            found.undecided |= not is_decided
            choices = [draw for draw in trial.draws if draw.site in sites and draw.is_a_choice]
            found.continuous.update(draw.site for draw in choices if draw.count is None)
            discrete = [draw for draw in choices if draw.count]
            estimate = math.prod(_option_count(draw) for draw in discrete[:64])
            cost = (self.trials.work - work_before) / (self.trials.number - number_before)
            affordable = (allowance.until - work_before) / cost
            too_many = estimate > 8 * min(_MOST_COMBINATIONS, found.count + affordable)
            if too_many or not allowance or found.count + len(pending) > _MOST_COMBINATIONS:
                return None
            for draw in discrete:
                if draw.address not in forced:
                    others = (other for other in range(draw.count or 0) if other != draw.outcome)
                    pending += [
                        forced | {draw.address: other} for other in others if _is_possible(draw, other)
                    ]
                    forced = forced | {draw.address: draw.outcome}
            found.count += 1
            if trial.derivation:
                found.classes[trial.derivation.label] += math.prod(
                    draw.chance_of(draw.outcome) for draw in discrete
                )
        return found

    def _decide(self, forced: dict[bytes, float], sites: set[Site]) -> tuple[Trial, bool]:
        """A trial that was rejected for draws that are only sampled never made its later draws, so it is run again."""
        for _ in range(_TRIES_TO_BE_ACCEPTED):
            # Any try of a block could have been its first, so the first stands for them all.
            trial = self.trials.run(Steering(self.trials.number, forced, retries=False))
            if not trial.rejected or self._is_settled(trial, sites):
                return trial, True
            if not self._allowance:
                break
        return trial, False

    def _is_settled(self, trial: Trial, sites: set[Site]) -> bool:
        """Whether the enumerated draws alone brought about the trial's rejection."""
        assert trial.rejected
        causes = self._condition_sites.get(trial.rejected.reason.span)
        bearing = (
            draw for draw in trial.draws if draw.is_a_choice and (causes is None or draw.site in causes)
        )
        return all(draw.count and draw.site in sites for draw in bearing)


def _sites(causes: Iterable[Cause]) -> set[Site]:
    return {cause for cause in causes if isinstance(cause, Site)}


def _option_count(draw: Draw) -> int:
    return sum(map(bool, draw.weights)) if draw.weights else draw.count or 1


def _is_possible(draw: Draw, outcome: int) -> bool:
    return not draw.weights or bool(draw.weights[outcome])
