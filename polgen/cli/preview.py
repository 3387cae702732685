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
@click.option("--points", is_flag=True, help="Mark and name the points at which parts attach.")
@click.option(
    "--symbol", metavar="NAME", help="Show one primitive or nape, enlarged. It may be given attributes."
)
@click.option(
    "-n",
    "count",
    type=click.IntRange(1, 1000),
    metavar="N",
    help="How many pictures.  [default: 24; 5 for a task; 6 for one level or nape, or with --points]",
)
@click.option(
    "--size", "side", type=click.IntRange(16, 2048), metavar="PX", help="The longer side of each picture."
)
@click.option("--columns", type=click.IntRange(min=1), metavar="K", help="Pictures in a row.")
@sample_options
def command(grammar: str, out: Path, symbol: str | None, overrides: Overrides, **layout: Any) -> None:
    """Show a grammar's first pictures on one sheet, captioned with their classes.

    GRAMMAR is a .plex file, a recipe, or a name from 'polgen list'. A task is shown at its five
    levels, with questions and answers, unless --level picks one.

    --symbol works even on an unfinished grammar. It shows a primitive between rulers, so that you
    can read off the coordinates of its points.

    \b
      polgen preview policeman --out sheet.png
      polgen preview policeman --out sheet.png --symbol hat --points
      polgen preview policeman --out sheet.png --symbol 'larm(holds_sign = true)'
    """
    from polgen.views.previews import SheetLayout, write_preview

    sheet = write_preview(grammar, overrides, symbol, SheetLayout(**layout), out, warn)
    click.echo(f"{sheet.width} x {sheet.height} pixels in {click.format_filename(out)}")
