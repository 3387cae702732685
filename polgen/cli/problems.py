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
@click.option(
    "--split", default="test", metavar="NAME", help="Each split has different problems. Use 'train' to train."
)
@click.option("--out", required=True, type=PATH, metavar="DIR", help="The folder to write.")
@click.option(
    "--overwrite", is_flag=True, help="Replace the problems in DIR, once the new ones are complete."
)
def command(selection: Selection, out: Path, overwrite: bool) -> None:
    """Save problems as Parquet, for Hugging Face's load_dataset and for lmms-eval.

    A problem is a picture, a prompt and an exact answer. A TASK is a task or world from 'polgen list',
    a suite of tasks such as 'all', or a .plex file. Needs the extra 'datasets'.

    \b
      polgen problems all -n 50 --out suite
      lmms-eval --tasks polgen --include_path suite --model ...
    """
    require_extra("problems", "datasets", "datasets")

    from polgen.evaluation.parquet import write_problems

    write_problems(selection, out, overwrite, progress)
    click.echo(f"wrote {counted(len(selection), 'problem')} to {out}")
