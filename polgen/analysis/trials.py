"""Runs single attempts with chosen draws, and keeps what they show.

Only outcomes that the grammar can really draw are chosen, so a fault that a trial meets is a real one.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from polgen.derivation.attempt import Derivation, attempt
from polgen.derivation.draws import key_of, uniform_hash
from polgen.derivation.recording import Draw, Recording, choices_note
from polgen.derivation.rejection import Reason, Rejected
from polgen.derivation.sampler import out_of_work
from polgen.errors import Diagnostic, PolgenError, Span
from polgen.language.flow import Site
from polgen.language.grammar import Grammar, Rule
from polgen.language.limits import WORK_BUDGET
from polgen.language.runtime import DerivationNode, OutOfWork, Run

_KEY = key_of("validate")  # the same in every trial, so that an address means one draw throughout
_DRAWS_TO_LEVEL = 100  # levelling all of them could make a recursion explode
_COST_OF_A_TRIAL = 200
_VISITS_KEPT = 20_000


@dataclass(frozen=True)
class Steering:
    seed: int  # stands in for the seed
    forced: Mapping[bytes, float] = field(default_factory=dict)
    levelled: Collection[Site] = ()  # where every possible option is made equally likely
    earlier_seed: int = 0
    kept: float = 0  # the share of the draws that keep their earlier outcome
    retries: bool = True  # whether a block runs again when its `ensure` fails

    def resampled(self, seed: int) -> Steering:
        """The same forced draws, with all, half or a tenth of the others drawn anew."""
        return replace(self, seed=seed, earlier_seed=self.seed, kept=(0, 0.5, 0.9)[seed % 3])


class _Steered(Recording):
    def __init__(self, steering: Steering) -> None:
        super().__init__(steering.forced)
        self.steering = steering

    def choose(self, address: bytes, site: Site, count: int | None, weights: Sequence[float] | None) -> float:
        steering, outcome = self.steering, self.forced.get(address)
        if outcome is not None and (count is None or (weights[int(outcome)] if weights else outcome < count)):
            return outcome
        seed = steering.seed
        if steering.kept and uniform_hash(b"%b?%d" % (address, seed)) < steering.kept:
            seed = steering.earlier_seed
        if weights and site in steering.levelled and self.made < _DRAWS_TO_LEVEL:
            weights = [bool(weight) for weight in weights]
        return self.by_the_odds(uniform_hash(b"%b!%d" % (address, seed)), count, weights)

    def try_again(self, node: DerivationNode, number: int) -> bool:
        return self.steering.retries and super().try_again(node, number)


class Trial(NamedTuple):
    steering: Steering
    draws: list[Draw]
    derivation: Derivation | None = None
    rejected: Rejected | None = None  # with neither, it met a fault


class Trials:
    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.number = 0
        self.work: float = 0
        self.is_too_costly = False  # a trial ran out of work, so no more should be run
        self.faults: dict[tuple[str, Span | None], Diagnostic] = {}
        self.held: set[Span] = set()
        self.ensure_tries: Counter[Span] = Counter()  # in the trials that drew as `generate` does
        self.ensure_failures: Counter[Span] = Counter()
        self.first_rejections: dict[Reason, Trial] = {}
        self.first_visits: dict[tuple[Site, int], Trial] = {}  # by site, and by which options were open there
        self.tried_rules: dict[Rule, Trial] = {}  # each with the trial that got furthest
        self.accepted_rules: set[Rule] = set()
        self.values: dict[str, set[str]] = {
            label.name: set() for label in (grammar.class_label, *grammar.labels)
        }
        self.structures: set[int] = set()

    def run(self, steering: Steering | None = None) -> Trial:
        self.number += 1
        steering = steering or Steering(self.number)
        draws = _Steered(steering)
        run, trial = Run(draws, WORK_BUDGET), Trial(steering, draws.draws)
        try:
            derivation = attempt(self.grammar, run, _KEY, {})
            trial = trial._replace(derivation=derivation)
            self._note_accepted(derivation)
        except Rejected as rejected:
            trial = trial._replace(rejected=rejected.with_traceback(None))
            self.first_rejections.setdefault(rejected.reason, trial)
            for rule in {node.rule for node in run.nodes if node.rule} - self.accepted_rules:
                furthest = self.tried_rules.get(rule)
                if not (
                    furthest and furthest.rejected and furthest.rejected.reason.stage >= rejected.reason.stage
                ):
                    self.tried_rules[rule] = trial
        except OutOfWork as stop:
            self.is_too_costly = True
            self.add_fault(out_of_work(run, stop.span), trial)
        except PolgenError as error:
            self.add_fault(error.diagnostics[0], trial)
        for draw in trial.draws:
            open_options = hash(tuple(map(bool, draw.weights))) if draw.weights else 0
            if len(self.first_visits) < _VISITS_KEPT:
                self.first_visits.setdefault((draw.site, open_options), trial)
        self.held |= run.held
        if steering == Steering(self.number):
            self.ensure_tries.update(run.tries)
            self.ensure_failures.update(run.failures)
        self.work += WORK_BUDGET - run.work + _COST_OF_A_TRIAL
        return trial

    def allow(self, work: float) -> Allowance:
        return Allowance(self, self.work + work)

    def add_fault(self, fault: Diagnostic, trial: Trial) -> None:
        if (fault.code, fault.span) not in self.faults:
            self.faults[fault.code, fault.span] = fault.noting(
                *choices_note(self.grammar, trial.draws, fault)
            )

    def _note_accepted(self, derivation: Derivation) -> None:
        self.accepted_rules.update(node.rule for node in derivation.nodes if node.rule)
        self.values[self.grammar.class_label.name].add(derivation.label)
        for name, value in derivation.labels.items():
            self.values[name].add(value)
        self.structures.add(
            hash(tuple((node.name, node.rule or node.symbol, node.end) for node in derivation.nodes))
        )


class Allowance(NamedTuple):
    """A share of validate's work. It is counted in steps, so a report does not depend on the machine."""

    trials: Trials
    until: float

    def __bool__(self) -> bool:
        return self.trials.work < self.until and not self.trials.is_too_costly
