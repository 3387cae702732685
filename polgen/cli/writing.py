"""What the commands that write a dataset share: their options, and the summary."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from polgen.cli.console import table
from polgen.cli.options import PATH, Command, workers_option
from polgen.errors import counted

if TYPE_CHECKING:
    from polgen.generation.job import WrittenDataset

_MOST_CLASSES_SHOWN = 40


def writing_options(command: Command) -> Command:
    out = click.option("--out", required=True, type=PATH, metavar="DIR", help="The dataset's folder.")
    resume = click.option("--resume", is_flag=True, help="Finish, extend or mend the dataset in DIR.")
    overwrite = click.option(
        "--overwrite", is_flag=True, help="Replace the dataset in DIR, once the new one is complete."
    )
    return out(resume(overwrite(workers_option(command))))


def print_summary(written: WrittenDataset, out: Path) -> None:
    done, manifest, tally, was_complete = written
    if manifest is None:
        state = "is already complete" if was_complete else "is complete when the last shard ends"
        click.echo(f"This shard wrote {counted(done.made, 'sample')}. The dataset {state}.")
        return
    kept = f" ({done.made:,} made now)" if done.made != manifest["count"] else ""
    click.echo(f"{counted(manifest['count'], 'sample')} in {click.format_filename(out)}{kept}\n")
    splits = manifest["splits"]
    rows: list[list[object]] = [["class", *splits, "total"]]
    for name in manifest["classes"][:_MOST_CLASSES_SHOWN]:
        counts = [tally.get((split, name), 0) for split in splits]
        rows.append([name, *counts, sum(counts)])
    if more := manifest["classes"][_MOST_CLASSES_SHOWN:]:
        rows.append([f"({len(more):,} more)", *[""] * (len(splits) + 1)])
    click.echo(table([*rows, ["total", *splits.values(), manifest["count"]]]))
    if done.oversize:
        click.echo(f"\n{counted(done.oversize, 'oversize tree was', 'oversize trees were')} drawn again")
