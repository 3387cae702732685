from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from polgen.cli.console import report
from polgen.cli.options import label_option, set_option, where_option
from polgen.cli.render import picture_option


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
    help="How many pictures.  [default: 24; 6 with --points or of a nape; 1 of a primitive]",
)
@click.option("--size", type=click.IntRange(16, 2048), metavar="PX", help="The longer side of each picture.")
@click.option("--columns", type=click.IntRange(min=1), metavar="K", help="Pictures in a row.")
@click.option("--seed", type=int, metavar="SEED", help="As for 'polgen generate'.  [default: 0]")
@click.option("--balance", is_flag=True, help="Make the classes equal.")
@set_option
@where_option
@label_option
def command(
    grammar: str,
    out: Path,
    points: bool,
    symbol: str | None,
    count: int | None,
    size: int | None,
    columns: int | None,
    **choices: Any,
) -> None:
    """Make a contact sheet of a grammar's or a recipe's first samples, captioned with their classes.

    --symbol needs no 'start', no labels and no figure that fits the canvas. It shows a primitive
    between rulers, from which the coordinates of points can be read.

    \b
      polgen preview policeman --out sheet.png
      polgen preview policeman --out sheet.png --symbol hat --points
      polgen preview policeman --out sheet.png --symbol 'larm(holds_sign = true)'
    """
    for flag in ("balance", "where", "label"):
        if symbol is not None and choices[flag]:
            raise click.UsageError(f"--{flag} is about whole samples, and cannot go with --symbol")

    from polgen.generation import recipes
    from polgen.generation.generator import SampleGenerator
    from polgen.generation.options import conditions_from
    from polgen.samples.symbol_preview import SymbolInstances
    from polgen.views.previews import Layout, samples_sheet, symbol_sheet
    from polgen.views.saving import check_spares_pixmaps, save_picture

    recipe, layout = recipes.load(grammar), Layout(count, size, columns, points)
    check_spares_pixmaps(out, recipe.sources)
    options = recipe.options.changed(**choices)
    if symbol is None:
        generator = SampleGenerator(recipe.sources, options)
        report(generator.warnings)
        sheet = samples_sheet(generator, layout)
    else:
        (request,) = conditions_from("--symbol", [symbol])
        sheet = symbol_sheet(SymbolInstances(recipe.sources, request, options.settings, options.seed), layout)
    save_picture(sheet, out)
    click.echo(f"{sheet.width} x {sheet.height} pixels in {click.format_filename(out)}")
