from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from polgen.baselines.job import LIBRARIES
from polgen.cli.console import report
from polgen.cli.options import PATH
from polgen.cli.train import device_option, seed_option
from polgen.errors import printable
from polgen.extras import require_extra


@click.command("ask")
@click.argument("run", type=PATH)
@click.argument("image", type=PATH)
@click.argument("question", required=False)
@click.option(
    "--lang",
    "language",
    metavar="LANG",
    help="The language of a made-up question.  [default: the run's first]",
)
@click.option(
    "--beam",
    type=click.IntRange(1, 1000),
    metavar="N",
    help="The width of the beam search.  [default: the run's]",
)
@seed_option
@device_option
def command(run: Path, image: Path, question: str | None, **options: Any) -> None:
    """Ask a trained reference model a question about a picture.

    RUN is a folder that 'polgen train' wrote for mqa or one of its variants. With no QUESTION, a
    model trained with --asks makes one up, and prints it above its answer; each --seed gives
    another. Needs the extra 'learn'.

    \b
      polgen ask runs/mqa picture.png "What colour is the hat?"
      polgen ask runs/mqa picture.png --lang zh --seed 3
    """
    if question is not None and not question.strip():
        raise click.UsageError("the question is empty")

    require_extra("ask", "learn", *LIBRARIES)
    from polgen.baselines.asking import ask

    exchange = ask(run, image, question, **options)
    report(exchange.warnings)
    if question is None:
        click.echo(printable(exchange.question))
    click.echo(printable(exchange.answer))
