"""A report's sentences and tables, for the terminal and the page alike."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from polgen.errors import counted
from polgen.evaluation.report import BREAKDOWNS, Score

Report = Mapping[str, Any]
Table = list[list[str]]  # the first row is the heading


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def interval(score: Report) -> str:
    return " to ".join(map(percent, score["interval"] or [None]))


def title(report: Report) -> str:
    return f"{report['model']}, blind" if report["settings"]["blind"] else str(report["model"])


def is_of_people(report: Report) -> bool:
    return "by_person" in report


def headline(report: Report) -> str:
    if not report["count"]:
        return "no problem has a reply"
    counts = f"{report['correct']:,} of {counted(report['count'], 'problem')}"
    accuracy = f"accuracy {percent(report['accuracy'])} (95% interval {interval(report)})"
    return f"{accuracy}: {counts}; chance {percent(report['chance'])}"


def remarks(report: Report) -> Iterator[str]:
    if twins := report.get("twins"):
        yield (
            f"twins: both right in {twins['correct']:,} of {counted(twins['count'], 'pair')}, "
            f"{percent(twins['accuracy'])} (95% interval {interval(twins)}); chance {percent(twins['chance'])}; "
            f"the same answer to both in {twins['same_answer']:,}"
            + f"; no twin was found for {counted(twins['without_twin'], 'problem')}"
            * bool(twins["without_twin"])
        )
    if report["unread"]:
        kinds = {
            "cut_off": "cut off at the token limit (see --max-tokens)",
            "refused": "given up" if is_of_people(report) else "refused",
            "empty": "empty",
        }
        parts = [f"{report[key]:,} {words}" for key, words in kinds.items() if report[key]]
        if rest := report["unread"] - sum(report[key] for key in kinds):
            parts.append(f"{rest:,} with no answer or several")
        yield f"unread: {counted(report['unread'], 'reply', 'replies')}, counted as wrong: {', '.join(parts)}"
    if report["with_reasoning"]:
        replies = counted(report["with_reasoning"], "reply", "replies")
        yield f"reasoning: kept apart by the server in {replies}, and not read"
    if report["failed"]:
        yield f"failed: {counted(report['failed'], 'request')}, left out of the scores"
    if unasked := max(report["missing"] - report["failed"], 0):
        yield f"unfinished: {counted(unasked, 'problem')} with no reply, left out of the scores"


def breakdowns(report: Report) -> list[str]:
    """Those that say more than the total does. The tasks always do, as they have the level passed."""
    return [name for name in BREAKDOWNS if len(report[f"by_{name}"]) > (name != "task")]


def peoples_tables(reports: Sequence[Report], letters: Sequence[str] = ("",)) -> Iterator[tuple[str, Table]]:
    """With their headings, if a run is of people: each task's levels with the time taken, and each person."""
    if not any(is_of_people(report) and report["count"] for report in reports):
        return
    rows = [["task", "level", "of", "chance"]]
    for letter, report in zip(letters, reports, strict=True):
        rows[0] += [letter or "accuracy", *[f"{letter} median seconds".strip()] * is_of_people(report)]
    for task, first in reports[0]["by_task"].items():
        for level, score in (first["by_level"] or {"-": first}).items():
            rows.append([task, level, f"{score['count']:,}", percent(score["chance"])])
            for report in reports:
                own = report["by_task"][task]["by_level"].get(level, report["by_task"][task])
                rows[-1] += [percent(own["accuracy"]), *[_seconds(own)] * is_of_people(report)]
    yield "By task and level", rows
    if len(reports) == 1:
        yield "By person", score_table(reports[0], "person")


def score_table(report: Report, name: str) -> Table:
    scores = report[f"by_{name}"]
    columns = {
        name: list(scores),
        "accuracy": [percent(score["accuracy"]) for score in scores.values()],
        "chance": [percent(score["chance"]) for score in scores.values()],
        "95% interval": list(map(interval, scores.values())),
        "right": [f"{score['correct']:,}" for score in scores.values()],
        "of": [f"{score['count']:,}" for score in scores.values()],
    }
    if is_of_people(report):
        columns["median seconds"] = list(map(_seconds, scores.values()))
    if name == "task" and report["by_level"]:
        columns["level passed"] = list(map(level_passed, scores.values()))
    if name == "task" and "twins" in report:
        columns["both twins"] = [percent(score["twins"]["accuracy"]) for score in scores.values()]
    return [list(columns), *map(list, zip(*columns.values(), strict=True))]


def level_passed(task: Score) -> str:
    return str(task["highest_level_passed"] or "none") if task["by_level"] else "-"


def run_letters(comparison: Report) -> dict[str, str]:
    """A short name for each run, to head its column."""
    runs = comparison["runs"]
    return {run["run"]: chr(ord("A") + place % 26) + str(place // 26 or "") for place, run in enumerate(runs)}


def runs_table(comparison: Report) -> Table:
    has_twins = any("twins" in run for run in comparison["runs"])
    rows = [
        ["run", "model", "accuracy", "chance", "95% interval", "of", "unread", *["both twins"] * has_twins]
    ]
    for run, letter in zip(comparison["runs"], run_letters(comparison).values(), strict=True):
        rows.append([f"{letter}  {run['run']}", title(run), percent(run["accuracy"]), percent(run["chance"])])
        rows[-1] += [interval(run), f"{run['count']:,}", f"{run['unread']:,}"]
        rows[-1] += [percent(run.get("twins", {}).get("accuracy"))] * has_twins
    return rows


def differences_table(comparison: Report) -> Table:
    letters = run_letters(comparison)
    rows = [["difference", "points", "95% interval", "gained", "lost"]]
    for pair in comparison["differences"]:
        name = f"{letters[pair['run']]} - {letters[pair['against']]}"
        rows.append([name, *_points(pair), f"{pair['gained']:,}", f"{pair['lost']:,}"])
    return rows


def comparison_table(comparison: Report, name: str) -> Table:
    """Each run's accuracy, and its difference from the first."""
    runs, letters = comparison["runs"], list(run_letters(comparison).values())
    pairs = comparison["differences"][: len(runs) - 1]
    rows = [[name, "chance", *letters, *(f"{letter} - A (95% interval)" for letter in letters[1:])]]
    for row, first in runs[0][f"by_{name}"].items():
        shares = [percent(run[f"by_{name}"][row]["accuracy"]) for run in runs]
        differences = ["{} ({})".format(*_points(pair[f"by_{name}"][row])) for pair in pairs]
        rows.append([row, percent(first["chance"]), *shares, *differences])
    return rows


def _seconds(score: Score) -> str:
    return f"{score['median_seconds']:.1f}"


def _points(difference: Score) -> Sequence[str]:
    low, high = difference["interval"]
    return f"{100 * difference['difference']:+.1f}", f"{100 * low:+.1f} to {100 * high:+.1f}"
