from __future__ import annotations

from pathlib import Path

import click

from polgen.cli.console import progress
from polgen.cli.writing import check_one_way, print_summary, writing_options
from polgen.errors import PolgenError, counted


@click.command("twins")
@click.argument("dataset", metavar="DIR", type=click.Path(path_type=Path))
@writing_options
@click.option("--keep-label", is_flag=True, help="Change a draw that leaves the class as it is.")
@click.option("--change", metavar="NAME", help="Change only this global, or the draws of this part.")
def command(
    dataset: Path,
    out: Path,
    resume: bool,
    overwrite: bool,
    workers: int | None,
    keep_label: bool,
    change: str | None,
) -> None:
    """Make a twin of each sample: the same but for one draw, which changes the class.

    The twins are an ordinary dataset whose trees have 'twin_of' and 'changed'.

    \b
      polgen twins data --out flipped
      polgen twins data --out recoloured --keep-label --change uniform_color
    """
    check_one_way(resume, overwrite)

    from polgen.dataset.reader import DatasetFolder
    from polgen.generation.generator import SampleGenerator
    from polgen.generation.job import RunOptions, write_dataset
    from polgen.generation.stored import stored_generator
    from polgen.generation.twins import TwinFinder, plan_twins
    from polgen.generation.workers import default_workers

    folder = DatasetFolder(dataset)
    if out.resolve().is_relative_to(dataset.resolve()):
        raise click.UsageError("--out must lie outside DIR, whose samples the twins refer to")
    source = stored_generator(folder)
    if not isinstance(source, SampleGenerator):
        raise PolgenError(
            f"'{dataset}' holds twins already", hint="make twins of the dataset that they came from"
        )
    finder, count = TwinFinder(source, keep_label, change), folder.manifest["count"]
    with progress("Searching", count) as advance:
        generator, metadata = plan_twins(folder, finder, workers or default_workers(count), advance)
    with progress("Writing", len(generator.originals)) as advance:
        outcome = write_dataset(generator, metadata, out, RunOptions(resume, overwrite, workers), advance)
    print_summary(outcome, out)
    click.echo(f"\n{counted(count - len(generator.originals), 'sample')} of {count:,} had no such twin")
