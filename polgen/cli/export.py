from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from polgen.cli.console import progress, report, table
from polgen.cli.options import PATH, Command, comma_list, dataset_argument
from polgen.errors import counted, listing
from polgen.export.formats import FORMATS, SHARD_SIZE, ExportOptions
from polgen.graphs import GRAPH_KINDS

_MOST_FILES_SHOWN = 12


def _formats_taking(choice: str) -> list[str]:
    return [name for name, described in FORMATS.items() if choice in described.takes]


def _choice(flag: str, text: str, **settings: Any) -> Callable[[Command], Command]:
    """An option whose help begins with the formats that take it."""
    formats = _formats_taking(flag.removeprefix("--").replace("-", "_"))
    return click.option(flag, help=f"{', '.join(formats)}: {text}", **settings)


@click.command(
    "export",
    epilog="\b\nFormats:\n"
    + table([(name, kind.summary) for name, kind in FORMATS.items()], left=2, indent="  "),
)
@dataset_argument
@click.option(
    "--to",
    "format_name",
    required=True,
    type=click.Choice(list(FORMATS), case_sensitive=False),
    metavar="FORMAT",
    help="One of the formats below.",
)
@click.option("--out", required=True, type=PATH, metavar="OUT", help="The folder to write.")
@click.option(
    "--overwrite", is_flag=True, help="Write into an OUT that is not empty, in place of an earlier export."
)
@_choice("--amodal", "Whole masks, with what other parts hide.", is_flag=True)
@_choice("--polygons", "Masks as polygons, in place of run lengths.", is_flag=True)
@_choice(
    "--graph",
    "The parse tree, or terminals linked by joints.  [default: tree; parts for somsd]",
    type=click.Choice(GRAPH_KINDS),
)
@_choice("--rules", "Add the rules taken, which can give the class away.", is_flag=True)
@_choice("--attributes", "Add declared attributes, which can give the class away.", is_flag=True)
@_choice("--positive", "The class of the positive examples.  [default: the first]", metavar="CLASS")
@_choice(
    "--shard-size", f"Samples in a shard.  [default: {SHARD_SIZE}]", type=click.IntRange(min=1), metavar="N"
)
@_choice("--tree-as-text", 'Trees as tree.txt, which load_dataset("webdataset") needs.', is_flag=True)
@_choice("--lang", "The languages to write.  [default: all]", metavar="CODE,...", callback=comma_list)
@_choice("--sentences", "Answer in whole sentences.", is_flag=True)
@_choice("--image-root", "Copy no pictures: PATH is where the client finds DIR.", metavar="PATH")
@_choice(
    "--workers",
    "Processes to use.  [default: the usable cores; 1 for a small job]",
    type=click.IntRange(min=1),
    metavar="K",
)
def command(dataset: Path, format_name: str, out: Path, overwrite: bool, **options: Any) -> None:
    """Write the dataset in DIR in another tool's format.

    OUT/polgen-export.yaml says what the export's numbers stand for.

    \b
      polgen export data --to coco --out coco --amodal
      polgen export data --to prolog --out ilp --graph parts --positive stop
      polgen export data --to chat --out chat --lang zh
    """
    for option, value in options.items():
        if value not in (None, False) and option not in FORMATS[format_name].takes:
            flag, formats = f"--{option.replace('_', '-')}", listing(_formats_taking(option))
            raise click.UsageError(f"{flag} does not apply to '{format_name}': it is for {formats}")
    if format_name == "tu" and options["rules"] and options["graph"] == "parts":
        raise click.UsageError("--rules cannot go with --graph parts for 'tu': terminals take no rule")

    from polgen.dataset.reader import DatasetFolder
    from polgen.export.exporting import export_dataset

    folder = DatasetFolder(dataset)
    done = export_dataset(
        folder, format_name, out, ExportOptions(**options), overwrite=overwrite, progress=progress
    )
    report(done.warnings)
    click.echo(
        f"{counted(folder.manifest['count'], 'sample')} as {format_name} in {click.format_filename(out)}\n"
    )
    _print_files(done.files)


def _print_files(files: list[str]) -> None:
    names = [name for name in files if not name.endswith(".png")]
    shown = names[:_MOST_FILES_SHOWN]
    if len(names) > len(shown):
        shown.append(f"... and {len(names) - len(shown):,} more")
    if len(files) > len(names):
        shown.append(f"images/, with {counted(len(files) - len(names), 'picture')}")
    click.echo("\n".join(f"  {name}" for name in shown))
