"""polgen judge-report"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import click

from polgen.cli import console
from polgen.cli.options import PATH, format_option
from polgen.errors import counted


@click.command()
@click.argument("verdicts", nargs=-1, required=True, type=PATH)
@click.option(
    "--groups",
    metavar="N",
    type=click.IntRange(1),
    default=3,
    help="The groups of judges that the spread is taken across.",
)
@click.option(
    "--min-screening",
    metavar="SHARE",
    type=click.FloatRange(0, 1),
    default=0.75,
    help="Leave out judges who get less of the screening items right.",
)
@click.option("--lang", metavar="CODE", help="Report only the verdicts in this language.")
@format_option()
def command(verdicts: tuple[Path, ...], form: str, **options: Any) -> None:
    """Report each source's pass rate and mean score, and their spread across groups of judges."""
    from polgen.judge.report import judge_report

    report, warnings = judge_report(verdicts, **options)
    console.report(warnings)
    console.print_report(form, report, _tables(report))


def _tables(report: Mapping[str, Any]) -> Iterator[str]:
    sources = report["sources"].items()
    if not sources:
        yield "no verdict on a source is left to report"
    if groups := report["groups"]["turing"]:
        rows = [
            (name, _shown(own["pass_rate"], ".1%"), _shown(own["pass_rate_spread"], ".1%"), own["judged"])
            for name, own in sources
        ]
        yield console.table([("source", "pass rate", "spread", "verdicts"), *rows]) + _spread_note(groups)
    if groups := report["groups"]["score"]:
        scores = [
            (name, _shown(own["mean_score"], ".3f"), _shown(own["mean_score_spread"], ".3f"), *own["scores"])
            for name, own in sources
        ]
        heading = ("source", "mean score", "spread", "0 wrong", "1 partly", "2 right")
        yield console.table([heading, *scores]) + _spread_note(groups)
    judges = [
        (name, _standing(own), f"{own['screening_right']} of {own['screening_items']}", own["verdicts"])
        for name, own in report["judges"].items()
    ]
    yield console.table([("judge", "screening", "right", "verdicts"), *judges], left=2)


def _shown(number: float | None, form: str) -> str:
    return "-" if number is None else format(number, form)


def _spread_note(groups: list[list[str]]) -> str:
    if len(groups) < 2:
        return "\nthere is no spread with one group of judges"
    judges = counted(sum(map(len, groups)), "judge")
    return f"\nthe spread is the standard deviation across {len(groups)} groups, of {judges} in all"


def _standing(judge: Mapping[str, Any]) -> str:
    return "none yet" if not judge["screening_items"] else "passed" if judge["passed"] else "FAILED, left out"
