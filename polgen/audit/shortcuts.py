"""Finds the features that predict the class and follow from no draw that decides it."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import NamedTuple

import numpy as np

from polgen.audit.association import Association, crossed
from polgen.audit.features import Feature
from polgen.audit.independence import information
from polgen.audit.influence import Influence, Probe, sites_behind
from polgen.audit.integrity import ids
from polgen.audit.predictors import Predictor, Predictors
from polgen.audit.report import Effort, FeatureScore, Finding, Role, Verdict, skipped, verdict
from polgen.audit.subject import Progress, Subject, in_turn
from polgen.audit.survey import Survey
from polgen.errors import counted, listing
from polgen.generation.workers import run_tasks

_ROUNDS = (24, 40, 80, 160, 300)  # samples to replay; all but the first only while there is a suspect
_NODES_FOR_A_ROUND = 120_000
_SAMPLES_WORTH_A_WORKER = 12
_SUSPECTS_FOLLOWED = 40
_EXAMPLES = 12


class Shortcut(NamedTuple):
    finding: Finding
    lead: Predictor


class Shortcuts(NamedTuple):
    verdict: Verdict
    found: list[Shortcut]
    features: list[FeatureScore]
    deciding_draws: list[str]
    effort: Effort
    classes: list[str]  # as the associations number them


def check_shortcuts(subject: Subject, survey: Survey, workers: int, progress: Progress) -> Shortcuts:
    predictors = Predictors(subject, survey)
    inquiry = _Inquiry(subject, survey, predictors, workers)
    suspects = inquiry.run(progress) if len(predictors.names) > 1 else []
    influence = inquiry.influence
    roles: dict[Feature, Role] = dict.fromkeys(inquiry.excused(), "follows")
    roles |= {suspect.feature: "shortcut" for suspect in suspects}
    features = [predictor.score(roles.get(predictor.feature, "independent")) for predictor in predictors.all]
    features.sort(key=lambda score: -(score["accuracy"] - score["baseline"]) * score["samples"])
    found = [_shortcut(group, predictors) for group in _grouped(suspects)]
    summary = (
        f"{len(suspects):,} of {counted(len(features), 'feature')} predict{'s' * (len(suspects) == 1)} the class"
        " without deciding it"
        if suspects
        else f"none among {counted(len(features), 'feature')}"
    )
    return Shortcuts(
        verdict([shortcut.finding for shortcut in found], summary)
        if len(predictors.names) > 1
        else skipped("there is only one class"),
        found,
        features,
        sorted({str(draw) for draw in influence.decisive}, key=lambda name: (name.count("."), name)),
        {
            "measured": survey.measured,
            "parts_left_out": survey.parts_left_out,
            "replayed": influence.samples,
            "replays": influence.tried.total(),
        },
        predictors.names,
    )


class _Inquiry:
    """Replays samples until every feature that predicts the class is explained, or the rounds are over."""

    def __init__(self, subject: Subject, survey: Survey, predictors: Predictors, workers: int) -> None:
        self.subject, self.survey, self.predictors, self.workers = subject, survey, predictors, workers
        self.grammars = {sampler.grammar for sampler in subject.plan.samplers}
        self.influence = Influence()
        self.replayed: set[int] = set()
        self.suspects = sorted(predictors.significant(), key=lambda predictor: predictor.log_p)

    def run(self, progress: Progress) -> list[Predictor]:
        probe = Probe(self.subject, frozenset(self.survey.paths))
        with progress("replaying", sum(_ROUNDS)) as advance:
            for size in _ROUNDS:
                fresh = self._telling_samples() if self.replayed else self.survey.assorted(size)
                batch = list(islice(self._unseen(fresh), size))
                budget = self.influence.work + _NODES_FOR_A_ROUND
                workers = min(self.workers, len(batch) // _SAMPLES_WORTH_A_WORKER)
                with closing(run_tasks(probe, batch, workers)) as results:
                    for found in results:
                        self.influence.add(found)
                        advance(1)
                        if self.influence.work > budget:
                            break
                doubted = [suspect.feature for suspect in self._remaining()]
                probe.sites = set[bytes]().union(
                    *(sites_behind(self.grammars, feature) for feature in doubted)
                )
                probe.cleared = self.influence.cleared(doubted)
                if not probe.sites:
                    break
        return self._remaining()

    def excused(self) -> set[Feature]:
        """Where a draw is locked, replays can show nothing, and the grammar's text has to do."""
        excused = self.influence.following([predictor.feature for predictor in self.predictors.all])
        if locked := self.influence.locked():
            excused |= {s.feature for s in self.suspects if locked & sites_behind(self.grammars, s.feature)}
        return excused - {suspect.feature for suspect in self.suspects if self._is_pinned(suspect)}

    def _is_pinned(self, suspect: Predictor) -> bool:
        """A confounded global follows from no draw, whatever it does in other splits."""
        confounds = [s.confound for s in self.subject.plan.options.splits if s.name in suspect.splits]
        names = [confound.name.text for confound in confounds if confound]
        return suspect.feature.kind == "global" and suspect.feature.name in names

    def _remaining(self) -> list[Predictor]:
        excused = self.excused()
        return [suspect for suspect in self.suspects if suspect.feature not in excused]

    def _telling_samples(self) -> Iterator[int]:
        """From each class, inside and outside the values that give a suspect away: a cause that acts only
        rarely acts in these.
        """
        suspects = self._remaining()
        followed = suspects[:: math.ceil(len(suspects) / _SUSPECTS_FOLLOWED)]
        return in_turn(in_turn(self._cells(suspect.strongest())) for suspect in followed)

    def _cells(self, association: Association) -> Iterator[list[int]]:
        start, stop, _ = association.evidence.excess
        inside = (start <= association.bins) & (association.bins < stop)
        cells = self.predictors.classes[association.samples] * 2 + inside
        for cell in sorted(np.unique(cells), key=lambda cell: np.count_nonzero(cells == cell)):
            yield association.samples[cells == cell][: sum(_ROUNDS)].tolist()

    def _unseen(self, numbers: Iterator[int] | list[int]) -> Iterator[int]:
        for number in numbers:
            if number not in self.replayed:
                self.replayed.add(number)
                yield number


def _grouped(suspects: list[Predictor]) -> list[list[Predictor]]:
    """A feature goes with an earlier one that it says more about than it does about the class.

    So a global leads, and the colours and boxes that it sets are one finding with it.
    """
    groups: dict[Feature, list[Predictor]] = defaultdict(list)
    leads: list[tuple[Feature, Association]] = []
    for suspect in sorted(suspects, key=lambda s: (not s.is_scene_wide, round(s.log_p), len(str(s.feature)))):
        own = suspect.strongest()
        lead = next((feature for feature, other in leads if _echoes(own, other)), None)
        if lead is None:
            leads.append((suspect.feature, own))
        groups[lead or suspect.feature].append(suspect)
    return list(groups.values())


def _echoes(own: Association, other: Association) -> bool:
    shared, here, there = np.intersect1d(own.samples, other.samples, assume_unique=True, return_indices=True)
    if len(shared) < min(len(own.samples), len(other.samples)) / 2:
        return False
    return information(crossed(own.bins[here], other.bins[there])) >= information(own.table) * 0.999


def _shortcut(group: list[Predictor], predictors: Predictors) -> Shortcut:
    lead, *echoes = group
    association = lead.strongest()
    (start, stop, column), table = association.evidence.excess, association.table
    inside, sizes = table[start:stop].sum(axis=0), table.sum(axis=0)
    own, rest = (
        inside[column] / sizes[column],
        (inside.sum() - inside[column]) / (sizes.sum() - sizes[column]),
    )
    place = "" if [*lead.sharpest] == lead.splits else f"in {listing(lead.sharpest)} "
    message = (
        f"'{lead.feature}' predicts the class in {listing(lead.splits)}, and follows from no deciding draw:"
        f" {place}it is {association.wording(start, stop)} in {own:.0%} of class"
        f" '{predictors.names[association.classes[column]]}', and in {rest:.0%} of the rest"
    )
    if echoes:
        message += f". The same goes for {listing((str(echo.feature) for echo in echoes), most=4)}"
    finding: Finding = {
        "check": "shortcuts",
        "message": message,
        "names": [str(member.feature) for member in group],
        "splits": [split for split in predictors.splits if any(split in member.splits for member in group)],
        "samples": ids(list(islice(in_turn(_typical(association, predictors)), _EXAMPLES))),
    }
    return Shortcut(finding, lead)


def _typical(association: Association, predictors: Predictors) -> Iterator[list[int]]:
    """For each class, its samples at the value where it most outnumbers what chance would give."""
    table, classes = association.table, predictors.classes[association.samples]
    surplus = table - np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    for number, best in zip(association.classes, surplus.argmax(axis=0), strict=True):
        yield association.samples[(classes == number) & (association.bins == best)][:_EXAMPLES].tolist()
