"""Sums verdicts up. The report has the very shape of `polgen judge-report --format json`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from polgen.append_log import LogLine, read_lines
from polgen.errors import Diagnostic, PolgenError, counted, listing
from polgen.judge.screening import FEWEST_SCREENING_ITEMS, failures
from polgen.judge.verdicts import CHOICES, Verdict, parse_verdicts

_USUAL_GROUPS = 3

_Groups = list[list[Verdict]]


def judge_report(
    paths: Sequence[Path], *, groups: int | None, min_screening: float, lang: str | None = None
) -> tuple[dict[str, Any], list[Diagnostic]]:
    """With `groups`, judges are split into so many even if the evaluation was repeated."""
    lines, warnings = [], []
    for path in paths:
        whole, is_torn = read_lines(path, "judge")
        lines += whole
        if is_torn:
            message = f"the last line of '{path}' is unfinished, and is left out"
            warnings.append(Diagnostic("torn-line", message).as_warning())
    passes, verdicts = parse_verdicts(lines)
    if not verdicts:
        raise PolgenError(f"there are no verdicts in {listing(map(str, paths))} yet")
    languages = sorted({verdict["lang"] for verdict in verdicts})
    if lang is not None and lang not in languages:
        raise PolgenError(f"there are no verdicts in '{lang}'", hint=f"they are in {listing(languages)}")

    verdicts = [verdict for verdict in verdicts if lang in (None, verdict["lang"])]
    judges = {name: _screened(own, min_screening) for name, own in _by(verdicts, "judge").items()}
    kept = [own for own in verdicts if own["source"] is not None and judges[own["judge"]]["passed"]]
    modes = {mode: [verdict for verdict in kept if verdict["mode"] == mode] for mode in CHOICES}
    repeated = {
        mode: bool(own) and not groups and all("group" in x for x in own) for mode, own in modes.items()
    }
    grouped = {
        mode: list(_by(own, "group").values()) if repeated[mode] else _split(own, groups or _USUAL_GROUPS)
        for mode, own in modes.items()
    }
    begun = {(verdict["mode"], verdict["lang"]) for verdict in verdicts}
    report = {
        "sources": {name: _source(name, grouped) for name in _by(kept, "source")},
        "languages": [lang] if lang else languages,
        "groups": {mode: [list(_by(group, "judge")) for group in own] for mode, own in grouped.items()},
        "repeated": repeated,
        "coverage": {
            mode: _coverage(own, passes, {key for key in begun if key[0] == mode})
            for mode, own in modes.items()
        },
        "judges": judges,
        "left_out": [name for name, judge in judges.items() if not judge["passed"]],
    }
    warnings += [Diagnostic(*pair).as_warning() for pair in _doubts(report)]
    return report, warnings


def _doubts(report: dict[str, Any]) -> Iterator[tuple[str, str]]:
    if names := report["left_out"]:
        yield "screening", f"left out {counted(len(names), 'judge')} who failed screening: {listing(names)}"
    judges = report["judges"].items()
    if names := [name for name, own in judges if own["standing"] == "too_few" and own["screening_items"]]:
        yield (
            "screening",
            f"kept {counted(len(names), 'judge')} with too few screening items to tell: {listing(names)}",
        )
    for mode, own in report["coverage"].items():
        if own and own["given"] < own["needed"]:
            yield "unfinished", f"{mode} has {own['given']:,} of the {own['needed']:,} verdicts that it needs"


def _by(verdicts: Sequence[Any], key: str) -> dict[Any, list[Verdict]]:
    found: dict[Any, list[Verdict]] = {}
    for verdict in verdicts:
        found.setdefault(verdict[key], []).append(verdict)
    return dict(sorted(found.items()))


def _screened(verdicts: list[Verdict], least: float) -> dict[str, Any]:
    """A judge must pass in each mode on its own, or care in one would hide haste in the other."""
    modes = _by(verdicts, "mode").values()
    checks = [verdict for verdict in verdicts if verdict["source"] is None]
    reasons = [reason for own in modes for reason in failures(own, least)]
    is_tested = all(sum(x["source"] is None for x in own) >= FEWEST_SCREENING_ITEMS for own in modes)
    return {
        "verdicts": len(verdicts) - len(checks),
        "screening_items": len(checks),
        "screening_right": sum(check["verdict"] == check["expected"] for check in checks),
        "passed": not reasons,
        "standing": "failed" if reasons else "passed" if is_tested else "too_few",
        "reasons": reasons,
    }


def _split(verdicts: list[Verdict], count: int) -> _Groups:
    judges = list(_by(verdicts, "judge").values())
    return [[x for own in judges[first::count] for x in own] for first in range(min(count, len(judges)))]


def _coverage(
    verdicts: list[Verdict], passes: list[LogLine], begun: set[tuple[str, str]]
) -> dict[str, int] | None:
    """Each answer needs a verdict from each group. Release 1 did not store the number of answers."""
    needed: dict[tuple[str, str], int] = {}
    for heading in (line.fields for line in passes):
        if (key := (heading["mode"], heading.get("lang"))) in begun:
            count = heading["questions"] * len(heading["sources"]) * (heading["settings"].get("repeats") or 1)
            needed[key] = max(needed.get(key, 0), count)
    if not needed or needed.keys() != begun:
        return None
    given = {(own["id"], own["lang"], own["source"], own.get("group")) for own in verdicts}
    return {"given": len(given), "needed": sum(needed.values())}


def _source(name: str, grouped: dict[str, _Groups]) -> dict[str, Any]:
    judged, scored = (
        [[verdict for verdict in group if verdict["source"] == name] for group in grouped[mode]]
        for mode in ("turing", "score")
    )
    return {
        "judged": sum(map(len, judged)),
        **_mean("pass_rate", judged, lambda verdict: verdict["verdict"] == "person"),
        "verdict_agreement": _agreement(judged),
        "scored": sum(map(len, scored)),
        **_mean("mean_score", scored, lambda verdict: float(verdict["verdict"])),
        "score_agreement": _agreement(scored),
        "scores": [sum(x["verdict"] == score for own in scored for x in own) for score in CHOICES["score"]],
    }


def _mean(name: str, groups: _Groups, value: Callable[[Verdict], float]) -> dict[str, Any]:
    means = [fmean(map(value, group)) if group else None for group in groups]
    known = [mean for mean in means if mean is not None]
    return {
        name: fmean(value(verdict) for group in groups for verdict in group) if known else None,
        f"{name}_by_group": means,
        f"{name}_spread": stdev(known) if len(known) > 1 else None,
    }


def _agreement(groups: _Groups) -> dict[str, Any] | None:
    """Over the answers that every group judged. Where a group judged one twice, its first verdict counts."""
    said = [{(own["id"], own["lang"]): own["verdict"] for own in reversed(group)} for group in groups]
    common = set.intersection(*map(set, said)) if len(said) > 1 else set()
    same = sum(len({group[key] for group in said}) == 1 for key in common)
    return {"share": same / len(common), "count": len(common)} if common else None
