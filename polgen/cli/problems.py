"""polgen problems"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from polgen.cli.console import progress
from polgen.cli.options import PATH
from polgen.cli.selecting import selection_options
from polgen.errors import counted
from polgen.extras import require_extra

if TYPE_CHECKING:
    from polgen.evaluation.selection import Selection


@click.command("problems")
@selection_options("short", required=True)
@click.option("--split", default="test", metavar="NAME", help="Each split has problems of its own.")
@click.option("--out", required=True, type=PATH, metavar="DIR", help="The folder to write.")
@click.option(
    "--overwrite", is_flag=True, help="Replace the problems in DIR, once the new ones are complete."
)
def command(selection: Selection, out: Path, overwrite: bool) -> None:
    """Write problems as Parquet, with a card for load_dataset and a task file for lmms-eval.

    A TASK is a bundled task or world, a suite such as 'all', or a grammar's path. Needs the extra 'datasets'.

    \b
      polgen problems all -n 50 --out suite
      lmms-eval --tasks polgen --include_path suite --model ...
    """
    require_extra("problems", "datasets", "datasets")

    from polgen.evaluation.parquet import write_problems

    write_problems(selection, out, overwrite, progress)
    click.echo(f"wrote {counted(len(selection), 'problem')} to {out}")
