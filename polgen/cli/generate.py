from __future__ import annotations

import re
from pathlib import Path
from typing import Any

import click

from polgen.cli.console import progress, report, say
from polgen.cli.options import label_option, name_value_pairs, set_option, where_option
from polgen.cli.writing import check_one_way, print_summary, writing_options
from polgen.errors import Diagnostic, PolgenError, counted
from polgen.geometry import MAX_SIDE
from polgen.language.limits import MAX_ATTEMPTS

_SAMPLES_WORTH_A_COMPILER = 5000


def _shard(context: click.Context, parameter: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    found = re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})", text)
    if not found or int(found[1]) >= int(found[2]):
        raise click.BadParameter(f"'{text}' should be I/N, with I from 0 to N - 1")
    return int(found[1]), int(found[2])


@click.command("generate")
@click.argument("grammar")
@click.option("-n", "count", type=click.IntRange(1, 10**9), metavar="N", help="How many samples to make.")
@writing_options
@click.option("--seed", type=int, metavar="SEED", help="The same seed gives the same samples.  [default: 0]")
@click.option("--balance", is_flag=True, help="Make the classes equal in every split.")
@click.option("--masks", is_flag=True, help="Also write which terminal is seen at each pixel.")
@click.option("--size", type=click.IntRange(1, MAX_SIDE), metavar="PX", help="Scale the longer side to PX.")
@click.option(
    "--split",
    "fractions",
    metavar="NAME=FRACTION,...",
    callback=name_value_pairs,
    help="[default: train=0.8,val=0.1,test=0.1]",
)
@set_option
@where_option
@label_option
@click.option(
    "--max-attempts",
    type=click.IntRange(min=1),
    default=MAX_ATTEMPTS,
    metavar="N",
    help=f"Attempts at one sample before giving up.  [default: {MAX_ATTEMPTS}]",
)
@click.option("--shard", callback=_shard, metavar="I/N", help="Write only part I of N, counted from 0.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on a Dask cluster that shares DIR.")
def command(
    grammar: str,
    count: int | None,
    out: Path,
    resume: bool,
    overwrite: bool,
    workers: int | None,
    fractions: list[tuple[str, str]],
    max_attempts: int,
    shard: tuple[int, int] | None,
    scheduler: str | None,
    **choices: Any,
) -> None:
    """Make a dataset of pictures, parse trees and labels.

    GRAMMAR is a .plex file, a recipe (.yaml), or the name of a bundled one; see 'polgen list'.
    With a recipe, flags win over its keys, and -n scales its splits.

    \b
      polgen generate policeman -n 10000 --out data --balance --masks
      polgen generate policeman -n 500 --out red --set 'uniform_color="red"'
      polgen generate recipe.yaml --out experiment
    """
    check_one_way(resume, overwrite)
    if shard and overwrite:
        raise click.UsageError("--overwrite cannot go with --shard: remove the old dataset first")
    if scheduler and workers:
        raise click.UsageError("--workers cannot go with --scheduler: the cluster has its own")

    from polgen.dataset.verify import strays
    from polgen.generation import recipes
    from polgen.generation.generator import SampleGenerator
    from polgen.generation.job import RunOptions, write_dataset
    from polgen.generation.metadata import metadata_for
    from polgen.generation.options import splits_from
    from polgen.render.loops import ARE_COMPILED

    try:
        splits = splits_from(fractions) if fractions else None
    except PolgenError as error:
        raise click.BadParameter(error.diagnostics[0].message, param_hint="'--split'") from None
    recipe = recipes.load(grammar)
    if splits and recipe.has_splits:
        raise click.UsageError("--split cannot go with a recipe that has its own splits")
    if not (count := count or recipe.count):
        raise click.UsageError("Missing option '-n': say how many samples to make.")
    generator = SampleGenerator(
        recipe.sources, recipe.options.changed(splits=splits, **choices), max_attempts
    )
    report(generator.warnings)
    generator.preflight(count)
    if count >= _SAMPLES_WORTH_A_COMPILER and not ARE_COMPILED and not scheduler:
        message = "polgen was installed without a C compiler, and runs at about half its speed"
        hint = "install one, with Python's headers, and then polgen again; the dataset is the same either way"
        report([Diagnostic("not-compiled", message, hint=hint, severity="warning")])
    run_options = RunOptions(resume, overwrite, workers, shard, scheduler)
    with progress("Generating", len(run_options.share(count))) as advance:
        outcome = write_dataset(generator, metadata_for(generator, count), out, run_options, advance)
    if outcome.manifest is None:
        state = "is already complete" if outcome.was_complete else "is complete when the last shard ends"
        click.echo(f"This shard wrote {counted(outcome.done.made, 'sample')}. The dataset {state}.")
        return
    if (resume or overwrite) and (stray := next(strays(out), None)):
        hint = "polgen removes no file that it did not write; 'polgen verify' lists them all"
        say(str(Diagnostic("stray", str(stray), hint=hint, severity="warning")))
    print_summary(outcome, out)
