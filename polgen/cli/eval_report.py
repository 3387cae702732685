"""polgen eval-report"""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import click

from polgen.cli import console
from polgen.cli.options import FILE, PATH, format_option
from polgen.errors import printable
from polgen.evaluation import summary


@click.command("eval-report")
@click.argument("folders", metavar="RUN...", type=PATH, nargs=-1, required=True)
@click.option("--html", type=FILE, metavar="FILE", help="Also write the report as one page.")
@format_option()
def command(folders: tuple[Path, ...], html: Path | None, form: str) -> None:
    """Report on a run of 'polgen eval', or compare several.

    RUN is the folder that was given as --out. Runs that are compared must have asked the same
    problems, and each difference gets a paired 95% interval.
    A run may be unfinished, or still going.

    \b
      polgen eval-report blind seeing --html both.html
    """
    from polgen.evaluation.comparison import compare, on_common_problems
    from polgen.evaluation.page import comparison_page, run_page
    from polgen.evaluation.report import run_report
    from polgen.evaluation.runs import is_own_file, read_run
    from polgen.files import write_file

    if len({os.path.realpath(folder) for folder in folders}) < len(folders):
        raise click.UsageError("a run is named twice")
    if html and any(is_own_file(folder, html) for folder in folders):
        raise click.UsageError(f"--html would replace '{html}', which is a run's own")
    runs = list(map(read_run, folders))
    if len(runs) == 1:
        report = run_report(runs[0])
        paragraphs, page = run_paragraphs(report), html and run_page(runs[0], report)
    else:
        runs = on_common_problems(runs, console.warn)
        report = compare(runs)
        paragraphs, page = _comparison_paragraphs(report), html and comparison_page(runs, report)
    if html and page:
        write_file(html, page)
    console.print_report(form, report, paragraphs)


def run_paragraphs(report: Mapping[str, Any]) -> Iterator[str]:
    yield "\n".join([printable(summary.title(report)), summary.headline(report), *summary.remarks(report)])
    for name in summary.breakdowns(report):
        yield console.table(summary.score_table(report, name))
    yield from (console.table(rows) for _, rows in summary.peoples_tables([report]))


def _comparison_paragraphs(comparison: Mapping[str, Any]) -> Iterator[str]:
    yield console.table(summary.runs_table(comparison), left=2)
    yield console.table(summary.differences_table(comparison))
    for name in summary.breakdowns(comparison["runs"][0]):
        yield console.table(summary.comparison_table(comparison, name))
    letters = list(summary.run_letters(comparison).values())
    yield from (console.table(rows) for _, rows in summary.peoples_tables(comparison["runs"], letters))
