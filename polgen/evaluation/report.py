"""Scores a run. The report has the very shape of report.json."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import takewhile
from statistics import fmean, median
from typing import Any, NamedTuple

from polgen.evaluation.runs import ReplyLine, Run
from polgen.scoring.accuracy import accuracy, chances

Score = dict[str, Any]


class Mark(NamedTuple):
    line: ReplyLine
    group: str | None
    chance: float


# The ways to break a score down. A mark whose key is None is in no row.
BREAKDOWNS: dict[str, Callable[[Mark], object]] = {
    "group": lambda mark: mark.group,
    "task": lambda mark: mark.line["task"],
    "level": lambda mark: mark.line["level"],
    "language": lambda mark: mark.line["lang"],
}


def run_report(run: Run) -> dict[str, Any]:
    """Twins count only in "twins", so that a run with them and one without have the same accuracy."""
    settings, lines, marks = run.record["settings"], run.originals, marks_of(run)
    statuses = Counter(line["status"] for line in lines)
    everything = run.replies.values()
    unasked_twins = sum(line["twin"] not in run.replies for line in lines if line["twin"])
    report = {
        "model": settings["model"],
        **score_of(marks),
        "unread": sum(line["read"] is None for line in lines),
        **{status: statuses[status] for status in ("cut_off", "refused", "empty")},
        "with_reasoning": sum(bool(line["reasoning"]) for line in lines),
        "failed": len(run.failures),
        "missing": run.record["problems"] - len(lines) + unasked_twins,
        "pictures": len({line["picture"] for line in lines}),
        "prompt_tokens": sum(line["prompt_tokens"] or 0 for line in everything),
        "completion_tokens": sum(line["completion_tokens"] or 0 for line in everything),
        "seconds": round(sum(line["seconds"] for line in everything), 3),
        **{f"by_{name}": _scores(marks, key) for name, key in BREAKDOWNS.items()},
        "by_family": _scores(marks, lambda mark: mark.line["family"]),
        **({"twins": _twins(run, marks)} if settings["twins"] else {}),
        **({"by_person": _scores(marks, lambda x: x.line.get("person"))} if run.record.get("people") else {}),
        "settings": settings,
        "polgen": run.record["polgen"],
    }
    by_task: Any = report["by_task"]
    for task, own in grouped(marks, BREAKDOWNS["task"]).items():
        levels = _scores(own, BREAKDOWNS["level"])
        by_task[task] |= {
            "group": own[0].group,
            "by_level": levels,
            "highest_level_passed": highest_level_passed(levels, settings["level"]),
            "by_family": _scores(own, lambda mark: mark.line["family"]),
            **({"twins": _twins(run, own)} if settings["twins"] else {}),
        }
    return report


def marks_of(run: Run) -> list[Mark]:
    lines, groups = run.originals, run.record["groups"]
    return [Mark(line, groups[line["task"]], odds) for line, odds in zip(lines, chances(lines), strict=True)]


def score_of(marks: Sequence[Mark]) -> Score:
    """One problem in two languages is one cluster."""
    score = _score([(x.line["picture"], x.line["correct"]) for x in marks], (x.chance for x in marks))
    return score | {"median_seconds": median(mark.line["seconds"] for mark in marks) if marks else None}


def grouped(marks: Iterable[Mark], key: Callable[[Mark], object]) -> dict[str, list[Mark]]:
    groups: dict[str, list[Mark]] = {}
    for mark in marks:
        if (name := key(mark)) is not None:
            groups.setdefault(str(name), []).append(mark)
    return dict(sorted(groups.items())) if key is BREAKDOWNS["level"] else groups


def is_passed(score: Score) -> bool:
    """At least halfway from chance to perfect, and surely above chance."""
    return bool(
        score["accuracy"] >= (1 + score["chance"]) / 2 - 1e-9 and score["interval"][0] > score["chance"]
    )


def highest_level_passed(scores: Mapping[str, Score], asked: Sequence[int]) -> int | None:
    """A level counts only if all those asked below it are passed too."""
    passed = takewhile(lambda level: str(level) in scores and is_passed(scores[str(level)]), asked)
    return max(passed, default=None)


def _scores(marks: Sequence[Mark], key: Callable[[Mark], object]) -> dict[str, Score]:
    return {name: score_of(own) for name, own in grouped(marks, key).items()}


def _score(marks: Sequence[tuple[str, bool]], odds: Iterable[float]) -> Score:
    if not marks:
        return {"accuracy": None, "interval": None, "correct": 0, "count": 0, "chance": None}
    return {**accuracy(marks), "chance": fmean(odds)}


def _twins(run: Run, marks: Sequence[Mark]) -> Score:
    """A score in which a pair is right if both are. Chance is that of two separate guesses."""
    pairs = [(mark, run.replies[id]) for mark in marks if (id := mark.line["twin"]) and id in run.replies]
    score = _score(
        [(mark.line["picture"], mark.line["correct"] and twin["correct"]) for mark, twin in pairs],
        (mark.chance**2 for mark, _ in pairs),
    )
    return score | {
        "both_right": score["accuracy"],
        "same_answer": sum(mark.line["read"] == twin["read"] is not None for mark, twin in pairs),
        "without_twin": sum(mark.line["twin"] is None for mark in marks),
    }
