"""polgen eval-people"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from polgen.cli import console
from polgen.cli.options import PATH
from polgen.cli.selecting import selection_options
from polgen.cli.serving import min_screening_option, port_option, screen_first_option, serve
from polgen.errors import counted

if TYPE_CHECKING:
    from polgen.evaluation.selection import Selection


@click.command("eval-people")
@click.option("--out", required=True, type=PATH, metavar="RUN", help="The folder for people's answers.")
@selection_options("reason", default=10)
@click.option(
    "--beside",
    type=PATH,
    metavar="RUN",
    help="A model's run. Refuse to start unless it asked all of these problems.",
)
@click.option("--per-person", metavar="N", type=click.IntRange(1), help="Ask each person only N problems.")
@screen_first_option("Test each person first on N other problems, of the lowest level asked.")
@min_screening_option("Ask no more of a person who gets less than this share of those right.")
@port_option
def command(
    selection: Selection,
    out: Path,
    beside: Path | None,
    per_person: int | None,
    screen_first: int,
    min_screening: float,
    port: int | None,
) -> None:
    """Measure people's accuracy and time on the problems that 'polgen eval' asks a model.

    \b
      polgen eval-people clock maze -n 10 --out people
      polgen eval-report people model-run

    It serves a page and prints its address. People share the problems out, one answer to each. To compare
    them with a model, give the --style, --seed, --family and --set that its run had; the tasks, levels
    and -n may be fewer.

    Every answer is on disk at once. Stop with Ctrl-C, and run the same command to go on.
    """
    from polgen.evaluation.people import check_asked_by, open_peoples_run
    from polgen.evaluation.runs import read_run
    from polgen.judge.sharing import Screening
    from polgen.judge.solving import ProblemSession

    if beside:
        check_asked_by(read_run(beside), selection)
    with open_peoples_run(selection, out, console.warn) as (run, log):
        session = ProblemSession(selection, run, log, Screening(screen_first, min_screening), per_person)
        serve(session, port, f"{counted(len(selection), 'problem')}, {len(run.replies):,} answered", out)
