"""Samples a grammar as `generate` would, to measure its classes, its rejections and its rules."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from typing import NamedTuple

from polgen.analysis.trials import Trial, Trials
from polgen.derivation.sampler import Rejections
from polgen.language.limits import MAX_ATTEMPTS, WORK_BUDGET

_SAMPLES = 500
_WORK = 6_000_000
_FAULTS = 20


class Drift(NamedTuple):
    symbol: str
    rule: str
    declared: float
    real: float


class Survey:
    def __init__(self, trials: Trials) -> None:
        self.attempts = 0
        self.classes: Counter[str] = Counter()
        self.rejections = Rejections()
        self.is_random = True
        self._taken: Counter[tuple[str, str]] = Counter()
        self._expected: dict[tuple[str, str], float] = defaultdict(float)
        self._choices: Counter[str] = Counter()
        usual, utmost = trials.allow(_WORK), trials.allow(WORK_BUDGET)
        while self.is_random and self.accepted < _SAMPLES and self.attempts < MAX_ATTEMPTS:
            faults = self.attempts - self.accepted - self.rejections.counts.total()
            if faults >= _FAULTS or not (usual if self.accepted or faults else utmost):
                break
            self._add(trials.run())

    @property
    def accepted(self) -> int:
        return self.classes.total()

    def drifts(self) -> list[Drift]:
        """The rules that rejection has moved far from their weights, and further than chance would."""
        found = []
        for (symbol, rule), expected in self._expected.items():
            choices = self._choices[symbol]
            declared, real = expected / choices, self._taken[symbol, rule] / choices
            is_far = abs(real - declared) > 0.1 or not declared / 1.5 < real < declared * 1.5
            noise = math.sqrt(max(0, declared * (1 - declared)) / choices) + 0.5 / choices
            if is_far and abs(real - declared) > 4.5 * noise:
                found.append(Drift(symbol, rule, declared, real))
        return found

    def _add(self, trial: Trial) -> None:
        self.attempts += 1
        self.is_random = any(draw.is_a_choice for draw in trial.draws)
        if trial.rejected:
            self.rejections.add(trial.rejected)
        if trial.derivation is None:
            return
        self.classes[trial.derivation.label] += 1
        for draw in trial.draws:
            if draw.site.name == "rule" and draw.weights and draw.is_a_choice:
                symbol, total = draw.site.scope, sum(draw.weights)
                self._choices[symbol] += 1
                self._taken[symbol, str(draw.value)] += 1
                for rule, weight in zip(draw.site.options, draw.weights, strict=True):
                    self._expected[symbol, str(rule)] += weight / total
