"""polgen judge-report"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import click

from polgen.cli import console
from polgen.cli.options import PATH, format_option
from polgen.cli.serving import min_screening_option
from polgen.errors import counted, printable


@click.command()
@click.argument("verdicts", nargs=-1, required=True, type=PATH)
@click.option(
    "--groups",
    metavar="N",
    type=click.IntRange(1),
    help="Split the judges into N groups, for the spread.  [default: those of --repeats, or else 3]",
)
@min_screening_option("Leave out judges who get less than this share of the screening items right.")
@click.option("--lang", metavar="CODE", help="Use only the verdicts in this language.")
@format_option()
def command(verdicts: tuple[Path, ...], form: str, **options: Any) -> None:
    """Sum up the verdicts that 'polgen judge' collected.

    \b
      polgen judge-report verdicts.jsonl

    For each source of answers, it gives how often judges took it for a person (its pass rate), its mean
    score from 0 to 2, and how far groups of judges agree. It names the judges that it left out, and says why.
    """
    from polgen.judge.report import judge_report

    report, warnings = judge_report(verdicts, **options)
    console.report(warnings)
    console.print_report(form, report, _tables(report))


def _tables(report: Mapping[str, Any]) -> Iterator[str]:
    sources = report["sources"].items()
    if not sources:
        yield "no verdict on a source is left to report"
    if report["groups"]["turing"]:
        rows = [
            (name, *_figures(own, "pass_rate", ".1%"), own["judged"], _agreement(own["verdict_agreement"]))
            for name, own in sources
        ]
        heading = ("source", "pass rate", "spread", "verdicts", "groups agree")
        yield console.table([heading, *rows]) + _groups_note(report, "turing")
    if report["groups"]["score"]:
        scores = [
            (name, *_figures(own, "mean_score", ".3f"), *own["scores"], _agreement(own["score_agreement"]))
            for name, own in sources
        ]
        columns = ("source", "mean score", "spread", "0 wrong", "1 partly", "2 right", "groups agree")
        yield console.table([columns, *scores]) + _groups_note(report, "score")
    judges = [
        (name, _standing(own), f"{own['screening_right']} of {own['screening_items']}", own["verdicts"])
        for name, own in report["judges"].items()
    ]
    reasons = [f"{name} failed: {why}" for name, own in report["judges"].items() for why in own["reasons"]]
    table = console.table([("judge", "screening", "right", "verdicts"), *judges], left=2)
    yield "\n".join([table, *map(printable, reasons)])


def _figures(source: Mapping[str, Any], name: str, form: str) -> list[str]:
    return ["-" if source[key] is None else format(source[key], form) for key in (name, f"{name}_spread")]


def _agreement(agreed: Mapping[str, Any] | None) -> str:
    return f"{agreed['share']:.1%} of {agreed['count']:,}" if agreed else "-"


def _groups_note(report: Mapping[str, Any], mode: str) -> str:
    groups = report["groups"][mode]
    if len(groups) < 2:
        return "\nthere is no spread with one group of judges"
    judges = counted(len({name for group in groups for name in group}), "judge")
    design = (
        "each repeating the whole evaluation"
        if report["repeated"][mode]
        else "split by name from one evaluation"
    )
    return f"\nthe spread is the standard deviation across {len(groups)} groups, {design} ({judges} in all)"


def _standing(judge: Mapping[str, Any]) -> str:
    words = {"passed": "passed", "failed": "FAILED, left out", "too_few": "too few to tell"}
    return words[judge["standing"]] if judge["screening_items"] else "none yet"
