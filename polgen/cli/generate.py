from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from polgen.cli.console import first_rows, progress, table, warn
from polgen.cli.options import name_value_pairs, sample_options, writing_options
from polgen.errors import counted
from polgen.geometry import MAX_SIDE
from polgen.language.limits import MAX_ATTEMPTS

if TYPE_CHECKING:
    from polgen.generation.job import WrittenDataset
    from polgen.generation.recipes import Overrides

_MOST_CLASSES_SHOWN = 40


def _splits(context: click.Context, parameter: click.Parameter, text: str | None) -> object:
    from polgen.generation.options import splits_from

    return None if text is None else splits_from(name_value_pairs(context, parameter, text))


def _shard(context: click.Context, parameter: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    found = re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", text)
    if not found or int(found[1]) >= int(found[2]):
        raise click.BadParameter(f"'{text}' should be I/N, with I from 0 to N - 1")
    return int(found[1]), int(found[2])


def generating_options(command: Callable[..., None]) -> Callable[..., None]:
    """Those that say which samples to make and where, which `export` has too."""
    options: list[Callable[[Any], Any]] = [
        click.option(
            "-n", "count", type=click.IntRange(1, 10**9), metavar="N", help="How many samples to make."
        ),
        sample_options,
        click.option(
            "--masks", is_flag=True, default=None, help="Also write masks: which part is seen at each pixel."
        ),
        click.option(
            "--size",
            type=click.IntRange(1, MAX_SIDE),
            metavar="PX",
            help="Scale the longer side to PX pixels.",
        ),
        click.option(
            "--split",
            "splits",
            metavar="NAME=FRACTION,...",
            callback=_splits,
            help="The splits and their shares.  [default: train=0.8,val=0.1,test=0.1]",
        ),
        click.option(
            "--max-attempts",
            type=click.IntRange(min=1),
            default=MAX_ATTEMPTS,
            metavar="N",
            help="Give up on a sample whose conditions fail this many times.",
        ),
        click.option(
            "--shard",
            callback=_shard,
            metavar="I/N",
            help="Be job I of an array of N, counted from 0. The last to end completes the folder.",
        ),
        click.option(
            "--scheduler", metavar="ADDRESS", help="Run on a Dask cluster whose workers all see the folder."
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@click.command("generate")
@click.argument("grammar")
@writing_options
@generating_options
def command(grammar: str, count: int | None, out: Path, overrides: Overrides, **how: Any) -> None:
    """Make a dataset: a folder of pictures, each with its class, labels and parse tree.

    \b
      polgen generate policeman -n 10000 --out data --balance --masks
      polgen generate policeman -n 500 --out red --set 'uniform_color="red"'
      polgen generate recipe.yaml --out experiment

    GRAMMAR is a .plex file, a recipe (.yaml), or a name from 'polgen list'. With a recipe, flags win
    over its keys, and -n scales its splits.

    The same command always makes the same samples. If it is stopped, add --resume. For a few large
    files in place of two for each sample, see 'polgen export --help'.
    """
    from polgen.generation import recipes
    from polgen.generation.job import RunOptions, generate

    run_options = RunOptions(**how)
    print_summary(generate(recipes.load(grammar), overrides, count, out, run_options, warn, progress), out)


def print_summary(written: WrittenDataset, out: Path) -> None:
    done, manifest, tally, was_complete = written
    if manifest is None:
        state = "is already complete" if was_complete else "is complete when the last shard ends"
        click.echo(f"This shard wrote {counted(done.made, 'sample')}. The dataset {state}.")
        return
    kept = f" ({done.made:,} made now)" if done.made != manifest["count"] else ""
    click.echo(f"{counted(manifest['count'], 'sample')} in {click.format_filename(out)}{kept}\n")
    splits = manifest["splits"]
    counts = {name: [tally.get((split, name), 0) for split in splits] for name in manifest["classes"]}
    rows = [[name, *own, sum(own)] for name, own in counts.items()]
    total = ["total", *splits.values(), manifest["count"]]
    click.echo(table([["class", *splits, "total"], *first_rows(rows, _MOST_CLASSES_SHOWN), total]))
    if done.oversize:
        click.echo(f"\n{counted(done.oversize, 'oversize tree was', 'oversize trees were')} drawn again")
