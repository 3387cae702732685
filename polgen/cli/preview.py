from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from polgen.cli.console import warn
from polgen.cli.options import sample_options
from polgen.cli.render import picture_option

if TYPE_CHECKING:
    from polgen.generation.recipes import Overrides


@click.command("preview")
@click.argument("grammar")
@picture_option
@click.option("--points", is_flag=True, help="Mark and name the points and joints.")
@click.option("--symbol", metavar="S", help="Show one primitive or nape, enlarged. S may have attributes.")
@click.option(
    "-n",
    "count",
    type=click.IntRange(1, 1000),
    metavar="N",
    help="How many pictures.  [default: 24; 5 of a task; 6 of a level or a nape, or with --points]",
)
@click.option(
    "--size", "side", type=click.IntRange(16, 2048), metavar="PX", help="The longer side of each picture."
)
@click.option("--columns", type=click.IntRange(min=1), metavar="K", help="Pictures in a row.")
@sample_options
def command(grammar: str, out: Path, symbol: str | None, overrides: Overrides, **layout: Any) -> None:
    """Make a contact sheet of a grammar's or a recipe's first samples, captioned with their classes.

    A task is shown at its five levels, with questions and answers, unless --level picks one.
    --symbol needs no 'start', no labels and no figure that fits the canvas. It shows a primitive
    between rulers, from which the coordinates of points can be read.

    \b
      polgen preview policeman --out sheet.png
      polgen preview policeman --out sheet.png --symbol hat --points
      polgen preview policeman --out sheet.png --symbol 'larm(holds_sign = true)'
    """
    from polgen.views.previews import SheetLayout, write_preview

    sheet = write_preview(grammar, overrides, symbol, SheetLayout(**layout), out, warn)
    click.echo(f"{sheet.width} x {sheet.height} pixels in {click.format_filename(out)}")
