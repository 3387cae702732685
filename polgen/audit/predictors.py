"""Tests every feature against the class, split by split, at one family-wise level.

Splits that differ in their options are never pooled: that would find a tie where there is none within
either, and lose one that is reversed between them.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from polgen.audit.association import Association, associate, held_out, scales
from polgen.audit.audited import AuditedDataset
from polgen.audit.features import Feature, joined
from polgen.audit.report import FeatureRole, FeatureScore, SplitScore
from polgen.audit.survey import Survey

LEVEL = 1e-4

Group = tuple[str, ...]  # of splits that are tested together


class Predictors:
    """The features that vary."""

    def __init__(self, dataset: AuditedDataset, survey: Survey) -> None:
        self.survey = survey
        self.names = sorted(set(survey.classes))
        number_of = {name: number for number, name in enumerate(self.names)}
        self.classes = np.array([number_of[name] for name in survey.classes], np.intp)
        self.splits = list(dataset.source.splits)
        splits = np.array([self.splits.index(split) for split in survey.splits])
        self.groups = {
            group: np.isin(splits, list(map(self.splits.index, group))) for group in _groups(dataset)
        }
        self.all = [predictor for feature in survey.pieces if (predictor := Predictor(self, feature)).scores]

        # Bonferroni's correction. The few globals have half of the level, as confounders are likeliest there.
        tests = Counter[bool]()
        for predictor in self.all:
            tests[predictor.is_scene_wide] += predictor.tests
        for predictor in self.all:
            predictor.correction = math.log(2 * max(1, tests[predictor.is_scene_wide]))


class Predictor:
    """Keeps only its scores. Its associations take much more room, and are worked out again when wanted."""

    def __init__(self, family: Predictors, feature: Feature) -> None:
        self.family, self.feature = family, feature
        self.is_scene_wide = feature.kind in ("global", "background")
        self.correction = 0.0
        self.tests = 0
        self.scores: dict[str, SplitScore] = {}
        self._log_ps: dict[Group, float] = {}
        for group, association in self._associations(list(family.groups)):
            self.tests += min(association.table.shape) > 1
            if association.evidence.log_p < self._log_ps.get(group, math.inf):
                self._log_ps[group] = association.evidence.log_p
                if len(group) == 1:
                    self.scores[group[0]] = held_out(association, family.classes)

    @property
    def log_p(self) -> float:
        return min(0, self._log_ps[self.sharpest] + self.correction)

    @property
    def sharpest(self) -> Group:
        return min(self._log_ps, key=self._log_ps.__getitem__)

    @property
    def splits(self) -> list[str]:
        """Those in which it predicts the class. One split alone may be all that makes a pool do so."""
        telling = [
            group for group, log_p in self._log_ps.items() if log_p + self.correction <= math.log(LEVEL)
        ]
        alone = {group[0] for group in telling if len(group) == 1}
        named = alone.union(
            *(group for group in telling if group == self.sharpest or alone.isdisjoint(group))
        )
        return [split for split in self.family.splits if split in named]

    def strongest(self, group: Group | None = None) -> Association:
        found = [association for _, association in self._associations([group or self.sharpest])]
        return min(found, key=lambda association: association.evidence.log_p)

    def score(self, role: FeatureRole) -> FeatureScore:
        scores = self.scores.values()
        samples = sum(score["samples"] for score in scores)
        return {
            "name": str(self.feature),
            "kind": self.feature.kind,
            "role": role,
            "samples": samples,
            "accuracy": round(sum(score["accuracy"] * score["samples"] for score in scores) / samples, 4),
            "baseline": round(sum(score["baseline"] * score["samples"] for score in scores) / samples, 4),
            "p_value": float(f"{math.exp(self.log_p):.3g}"),
            "splits": {
                split: {
                    **score,
                    "accuracy": round(score["accuracy"], 4),
                    "baseline": round(score["baseline"], 4),
                }
                for split, score in self.scores.items()
            },
        }

    def _associations(self, groups: list[Group]) -> Iterator[tuple[Group, Association]]:
        family = self.family
        column = joined(family.survey.pieces[self.feature])
        for scale in scales(column) if column else ():
            for group in groups:
                if association := associate(scale, family.groups[group], family.classes):
                    yield group, association


def _groups(dataset: AuditedDataset) -> list[Group]:
    """Each split, and each pool of splits whose samples are drawn alike."""
    own = dataset.plan.options.to_json()["per_split"]
    pools = defaultdict(list)
    for split in dataset.source.splits:
        drawn_with = {key: value for key, value in own.get(split, {}).items() if key != "label_noise"}
        pools[repr(drawn_with)].append(split)
    pooled = [tuple(pool) for pool in pools.values() if len(pool) > 1]
    return [*((split,) for split in dataset.source.splits), *pooled]
