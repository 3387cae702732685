from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from polgen.cli.console import progress, warn
from polgen.cli.generate import print_summary
from polgen.cli.options import PATH, writing_options
from polgen.errors import counted


@click.command("twins")
@click.argument("dataset", type=PATH)
@writing_options
@click.option("--keep-label", is_flag=True, help="Make a change that leaves the class as it is.")
@click.option("--change", metavar="NAME", help="Change only this global, or only this part.")
def command(dataset: Path, out: Path, keep_label: bool, change: str | None, **how: Any) -> None:
    """Make a counterfactual twin of each sample of DATASET.

    A twin is the same sample with one random choice changed, so that its class changes. The twins
    form a new dataset. In each tree, 'twin_of' names the original and 'changed' says what differs.

    \b
      polgen twins data --out flipped
      polgen twins data --out recoloured --keep-label --change uniform_color
    """
    from polgen.generation.job import RunOptions
    from polgen.generation.stored import write_twins

    written = write_twins(dataset, out, keep_label, change, RunOptions(**how), warn, progress)
    print_summary(written, out)
    assert written.manifest
    twins, without = written.manifest["count"], written.manifest["twins"]["without_twin"]
    click.echo(f"\n{counted(without, 'sample')} of {twins + without:,} had no such twin")
