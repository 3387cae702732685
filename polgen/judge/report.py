"""Sums verdicts up. The report has the very shape of `polgen judge-report --format json`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from polgen.append_log import read_lines
from polgen.errors import Diagnostic, PolgenError, counted, listing
from polgen.judge.verdicts import CHOICES, Verdict, parse_verdicts


def judge_report(
    paths: Sequence[Path], *, groups: int, min_screening: float, lang: str | None = None
) -> tuple[dict[str, Any], list[Diagnostic]]:
    lines, warnings = [], []
    for path in paths:
        whole, is_torn = read_lines(path, "judge")
        lines += whole
        if is_torn:
            message = f"the last line of '{path}' is unfinished, and is left out"
            warnings.append(Diagnostic("torn-line", message).as_warning())
    verdicts = parse_verdicts(lines).verdicts
    if not verdicts:
        raise PolgenError(f"there are no verdicts in {listing(map(str, paths))} yet")
    languages = sorted({verdict["lang"] for verdict in verdicts})
    if lang is not None and lang not in languages:
        raise PolgenError(f"there are no verdicts in '{lang}'", hint=f"they are in {listing(languages)}")

    judges = {name: _screened(own, min_screening) for name, own in _by(verdicts, "judge").items()}
    left_out = [name for name, judge in judges.items() if not judge["passed"]]
    if left_out:
        message = f"left out {counted(len(left_out), 'judge')} who failed screening: {listing(left_out)}"
        warnings.append(Diagnostic("screening", message).as_warning())
    kept = [
        verdict
        for verdict in verdicts
        if verdict["source"] is not None
        and judges[verdict["judge"]]["passed"]
        and lang in (None, verdict["lang"])
    ]
    passes = _by(kept, "mode")
    teams = {mode: _groups(passes.get(mode, []), groups) for mode in CHOICES}
    report = {
        "sources": {name: _source(own, teams) for name, own in _by(kept, "source").items()},
        "languages": [lang] if lang else languages,
        "groups": teams,
        "judges": judges,
        "left_out": left_out,
    }
    return report, warnings


def _by(verdicts: Sequence[Any], key: str) -> dict[str, list[Verdict]]:
    found: dict[str, list[Verdict]] = {}
    for verdict in verdicts:
        found.setdefault(verdict[key], []).append(verdict)
    return dict(sorted(found.items()))


def _screened(verdicts: list[Verdict], least: float) -> dict[str, Any]:
    """A judge must pass in each mode on its own, or care in one would hide haste in the other."""
    checks = [verdict for verdict in verdicts if verdict["source"] is None]
    marks = [[check["verdict"] == check["expected"] for check in own] for own in _by(checks, "mode").values()]
    return {
        "verdicts": len(verdicts) - len(checks),
        "screening_items": len(checks),
        "screening_right": sum(map(sum, marks)),
        "passed": all(fmean(own) >= least for own in marks),
    }


def _groups(verdicts: list[Verdict], count: int) -> list[list[str]]:
    names = list(_by(verdicts, "judge"))
    return [names[first::count] for first in range(min(count, len(names)))]


def _source(verdicts: list[Verdict], teams: dict[str, list[list[str]]]) -> dict[str, Any]:
    passes = _by(verdicts, "mode")
    judged, scored = passes.get("turing", []), passes.get("score", [])
    return {
        "judged": len(judged),
        **_mean("pass_rate", judged, teams["turing"], lambda verdict: verdict["verdict"] == "person"),
        "scored": len(scored),
        **_mean("mean_score", scored, teams["score"], lambda verdict: float(verdict["verdict"])),
        "scores": [sum(verdict["verdict"] == score for verdict in scored) for score in CHOICES["score"]],
    }


def _mean(
    name: str, verdicts: list[Verdict], teams: list[list[str]], value: Callable[[Verdict], float]
) -> dict[str, Any]:
    by_team = [[value(verdict) for verdict in verdicts if verdict["judge"] in team] for team in teams]
    means = [fmean(values) if values else None for values in by_team]
    known = [mean for mean in means if mean is not None]
    return {
        name: fmean(map(value, verdicts)) if verdicts else None,
        f"{name}_by_group": means,
        f"{name}_spread": stdev(known) if len(known) > 1 else None,
    }
