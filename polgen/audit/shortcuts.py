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
from polgen.audit.audited import AuditedDataset, in_turn
from polgen.audit.features import Feature
from polgen.audit.independence import information
from polgen.audit.influence import Influence, InfluenceTest, sites_behind
from polgen.audit.predictors import Predictor, Predictors
from polgen.audit.report import (
    CheckResult,
    Effort,
    FeatureRole,
    FeatureScore,
    Finding,
    check_result,
    finding,
    skipped,
)
from polgen.audit.survey import Survey
from polgen.errors import counted, listing
from polgen.generation.workers import run_tasks
from polgen.progress import Progress

_ROUNDS = (24, 40, 80, 160, 300)  # samples to replay; all but the first only while there is a candidate
_NODES_FOR_A_ROUND = 120_000
_SAMPLES_WORTH_A_WORKER = 12
_CANDIDATES_FOLLOWED = 40
_EXAMPLES = 12


class Shortcut(NamedTuple):
    finding: Finding
    main: Predictor


class Shortcuts(NamedTuple):
    result: CheckResult
    found: list[Shortcut]
    features: list[FeatureScore]
    deciding_draws: list[str]
    effort: Effort
    classes: list[str]  # as the associations number them


def check_shortcuts(dataset: AuditedDataset, survey: Survey, workers: int, progress: Progress) -> Shortcuts:
    predictors = Predictors(dataset, survey)
    search = _ShortcutSearch(dataset, survey, predictors, workers)
    candidates = search.run(progress) if len(predictors.names) > 1 else []
    influence = search.influence
    roles: dict[Feature, FeatureRole] = dict.fromkeys(search.explained(), "follows")
    roles |= {candidate.feature: "shortcut" for candidate in candidates}
    features = [predictor.score(roles.get(predictor.feature, "independent")) for predictor in predictors.all]
    features.sort(key=lambda score: -(score["accuracy"] - score["baseline"]) * score["samples"])
    found = [_shortcut(group, predictors) for group in _grouped(candidates)]
    summary = (
        f"{len(candidates):,} of {counted(len(features), 'feature')} predict{'s' * (len(candidates) == 1)} the class"
        " without deciding it"
        if candidates
        else f"none among {counted(len(features), 'feature')}"
    )
    result = check_result([shortcut.finding for shortcut in found], summary)
    return Shortcuts(
        result if len(predictors.names) > 1 else skipped("there is only one class"),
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


class _ShortcutSearch:
    """Replays samples until every feature that predicts the class is explained, or the rounds are over."""

    def __init__(self, dataset: AuditedDataset, survey: Survey, predictors: Predictors, workers: int) -> None:
        self.dataset, self.survey, self.predictors, self.workers = dataset, survey, predictors, workers
        self.grammars = {sampler.grammar for sampler in dataset.plan.samplers}
        self.influence = Influence()
        self.replayed: set[int] = set()
        self.candidates = sorted((one for one in predictors.all if one.splits), key=lambda one: one.log_p)

    def run(self, progress: Progress) -> list[Predictor]:
        test = InfluenceTest(self.dataset, frozenset(self.survey.paths))
        with progress("replaying", sum(_ROUNDS)) as advance:
            for size in _ROUNDS:
                fresh = self._informative_samples() if self.replayed else self.survey.assorted(size)
                batch = list(islice(self._unseen(fresh), size))
                budget = self.influence.work + _NODES_FOR_A_ROUND
                workers = min(self.workers, len(batch) // _SAMPLES_WORTH_A_WORKER)
                with closing(run_tasks(test, batch, workers)) as results:
                    for found in results:
                        self.influence.add(found)
                        advance(1)
                        if self.influence.work > budget:
                            break
                unexplained = [candidate.feature for candidate in self._remaining()]
                test.sites = set[bytes]().union(
                    *(sites_behind(self.grammars, feature) for feature in unexplained)
                )
                test.irrelevant = self.influence.irrelevant(unexplained)
                if not test.sites:
                    break
        return self._remaining()

    def explained(self) -> set[Feature]:
        """Where a draw is locked, replays can show nothing, and the grammar's text has to do."""
        explained = self.influence.following([predictor.feature for predictor in self.predictors.all])
        if locked := self.influence.locked():
            explained |= {
                s.feature for s in self.candidates if locked & sites_behind(self.grammars, s.feature)
            }
        return explained - {
            candidate.feature for candidate in self.candidates if self._is_confounded(candidate)
        }

    def _is_confounded(self, candidate: Predictor) -> bool:
        """The recipe assigns a confounded global its value, so no draw explains it, even in other splits."""
        confounds = [s.confound for s in self.dataset.plan.options.splits if s.name in candidate.splits]
        names = [confound.name.text for confound in confounds if confound]
        return candidate.feature.kind == "global" and candidate.feature.name in names

    def _remaining(self) -> list[Predictor]:
        explained = self.explained()
        return [candidate for candidate in self.candidates if candidate.feature not in explained]

    def _informative_samples(self) -> Iterator[int]:
        """From each class, inside and outside the values that give a candidate away: a cause that acts only
        rarely acts in these.
        """
        candidates = self._remaining()
        followed = candidates[:: math.ceil(len(candidates) / _CANDIDATES_FOLLOWED)]
        return in_turn(in_turn(self._cells(candidate.strongest())) for candidate in followed)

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


def _grouped(candidates: list[Predictor]) -> list[list[Predictor]]:
    """A feature goes with an earlier one that it says more about than it does about the class.

    So a global comes first, and the colours and boxes that it sets are one finding with it.
    """
    groups: dict[Feature, list[Predictor]] = defaultdict(list)
    mains: list[tuple[Feature, Association]] = []
    for candidate in sorted(
        candidates, key=lambda s: (not s.is_scene_wide, round(s.log_p), len(str(s.feature)))
    ):
        own = candidate.strongest()
        main = next((feature for feature, other in mains if _is_redundant(own, other)), None)
        if main is None:
            mains.append((candidate.feature, own))
        groups[main or candidate.feature].append(candidate)
    return list(groups.values())


def _is_redundant(own: Association, other: Association) -> bool:
    shared, here, there = np.intersect1d(own.samples, other.samples, assume_unique=True, return_indices=True)
    if len(shared) < min(len(own.samples), len(other.samples)) / 2:
        return False
    return information(crossed(own.bins[here], other.bins[there])) >= information(own.table) * 0.999


def _shortcut(group: list[Predictor], predictors: Predictors) -> Shortcut:
    main, *redundant = group
    association = main.strongest()
    (start, stop, column), table = association.evidence.excess, association.table
    inside, sizes = table[start:stop].sum(axis=0), table.sum(axis=0)
    own, rest = (
        inside[column] / sizes[column],
        (inside.sum() - inside[column]) / (sizes.sum() - sizes[column]),
    )
    place = "" if [*main.sharpest] == main.splits else f"in {listing(main.sharpest)} "
    message = (
        f"'{main.feature}' predicts the class in {listing(main.splits)}, and follows from no deciding draw:"
        f" {place}it is {association.wording(start, stop)} in {own:.0%} of class"
        f" '{predictors.names[association.classes[column]]}', and in {rest:.0%} of the rest"
    )
    if redundant:
        message += f". The same goes for {listing((str(other.feature) for other in redundant), most=4)}"
    names = [str(member.feature) for member in group]
    splits = [split for split in predictors.splits if any(split in member.splits for member in group)]
    examples = list(islice(in_turn(_typical(association, predictors)), _EXAMPLES))
    return Shortcut(finding("shortcuts", message, names, splits, examples), main)


def _typical(association: Association, predictors: Predictors) -> Iterator[list[int]]:
    """For each class, its samples at the value where it most outnumbers what chance would give."""
    table, classes = association.table, predictors.classes[association.samples]
    surplus = table - np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    for number, best in zip(association.classes, surplus.argmax(axis=0), strict=True):
        yield association.samples[(classes == number) & (association.bins == best)][:_EXAMPLES].tolist()
