"""Accuracy, with an interval that allows for several questions being about one picture."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

_Z = 1.959963984540054


class Accuracy(TypedDict):
    accuracy: float
    interval: list[float]
    correct: int
    count: int


def accuracy(marks: Iterable[tuple[str, bool]]) -> Accuracy:
    """Each mark is a cluster, such as a picture's id, and whether the prediction was right."""
    asked: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for cluster, is_right in marks:
        asked[cluster] += 1
        right[cluster] += is_right
    count, correct = asked.total(), right.total()
    share = correct / count
    # The number of independent marks that would vary as much as these clusters do. All right or all wrong
    # shows nothing of how alike a cluster's marks are, so each cluster is then taken as one.
    variance = sum((right[cluster] - share * size) ** 2 for cluster, size in asked.items()) / count**2
    size = min(count, share * (1 - share) / variance) if variance > 1e-18 else len(asked)
    return {"accuracy": share, "interval": _wilson(share, size), "correct": correct, "count": count}


def chances(questions: Iterable[Mapping[str, Any]]) -> list[float]:
    """For each question line, how often a guess that ignores the picture is right.

    The guess is one of the options. For an open answer, it is the answer of another question of the same kind.
    """
    lines = [
        (line, tuple(line.get(key) for key in ("task", "level", "family", "lang"))) for line in questions
    ]
    asked = Counter(kind for line, kind in lines if not line["options"])
    answered = Counter((kind, line["answer"]) for line, kind in lines if not line["options"])
    return [
        1 / len(line["options"])
        if line["options"]
        else (answered[kind, line["answer"]] - 1) / max(asked[kind] - 1, 1)
        for line, kind in lines
    ]


def _wilson(share: float, size: float) -> list[float]:
    weight = _Z**2 / size
    centre = (share + weight / 2) / (1 + weight)
    half = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return [centre - half if share > 0 else 0.0, centre + half if share < 1 else 1.0]
