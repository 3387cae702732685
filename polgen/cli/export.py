from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from polgen.cli.console import progress, report, table, warn
from polgen.cli.generate import generating_options
from polgen.cli.options import PATH, Command, comma_list
from polgen.errors import counted
from polgen.export.formats import FORMATS, SHARD_SIZE, ExportOptions, formats_taking
from polgen.graphs import GRAPH_KINDS

if TYPE_CHECKING:
    from polgen.export.exporting import Exported
    from polgen.generation.recipes import Overrides

_MOST_FILES_SHOWN = 12
_GRAMMAR_OPTIONS_FROM = "resume"  # this option, and all that are listed after it


def _choice(flag: str, text: str, **settings: Any) -> Callable[[Command], Command]:
    """An option whose help begins with the formats that take it."""
    formats = formats_taking(flag.removeprefix("--").replace("-", "_"))
    return click.option(flag, help=f"{', '.join(formats)}: {text}", **settings)


class _Command(click.Command):
    def grammar_options(self) -> list[click.Parameter]:
        return self.params[[option.name for option in self.params].index(_GRAMMAR_OPTIONS_FROM) :]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        later = self.grammar_options()
        first = [option for option in self.get_params(ctx) if option not in later][1:]  # less the argument
        for title, options in (("Options", first), ("With a GRAMMAR, as for 'polgen generate'", later)):
            with formatter.section(title):
                formatter.write_dl([row for option in options if (row := option.get_help_record(ctx))])


@click.command(
    "export",
    cls=_Command,
    epilog="\b\nFormats:\n"
    + table([(name, kind.summary) for name, kind in FORMATS.items()], left=2, indent="  "),
)
@click.argument("source", metavar="DIR|GRAMMAR", type=PATH)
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
    "The parse tree, or the parts linked by their joints.  [default: tree; parts for somsd]",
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
    "Processes to use; with a GRAMMAR, for any format.  [default: the usable cores; 1 for a small job]",
    type=click.IntRange(min=1),
    metavar="K",
)
@click.option(
    "--resume", is_flag=True, help="parquet, webdataset: Finish, extend or repair the export in OUT."
)
@generating_options
def command(
    source: Path,
    format_name: str,
    out: Path,
    count: int | None,
    overrides: Overrides,
    overwrite: bool,
    resume: bool,
    shard: tuple[int, int] | None,
    scheduler: str | None,
    **given: Any,
) -> None:
    """Write samples in another tool's format.

    \b
      polgen export policeman -n 100000 --to parquet --out shards
      polgen export data --to coco --out coco --amodal
      polgen export data --to chat --out chat --lang zh

    Give the folder DIR that 'polgen generate' wrote, or skip that step and give a GRAMMAR: a .plex
    file, a recipe (.yaml), or a name from 'polgen list'. The samples are the same either way.

    From a GRAMMAR, parquet and webdataset write no file for each sample, and go on with --resume if
    they are stopped. OUT/polgen-export.yaml says what an export's numbers stand for.
    """
    from polgen.export.sources import is_grammar

    options = ExportOptions(**given)
    from_grammar = is_grammar(source, _given_grammar_options())
    options.check(format_name, from_grammar=from_grammar)
    if from_grammar:
        from polgen.export.from_grammar import export_grammar
        from polgen.generation import recipes
        from polgen.generation.job import RunOptions

        run_options = RunOptions(resume, overwrite, options.workers, shard, scheduler)
        recipe = recipes.load(source)
        done = export_grammar(
            recipe, overrides, count, format_name, out, options, run_options, warn, progress
        )
    else:
        from polgen.dataset.reader import DatasetFolder
        from polgen.export.exporting import export_dataset

        folder = DatasetFolder(source)
        done = export_dataset(folder, format_name, out, options, overwrite=overwrite, progress=progress)
    report(done.warnings)
    _print_summary(done, format_name, out)


def _given_grammar_options() -> list[str]:
    context = click.get_current_context()
    assert isinstance(context.command, _Command)
    return [
        option.opts[0].lstrip("-")
        for option in context.command.grammar_options()
        if context.get_parameter_source(option.name or "") is not ParameterSource.DEFAULT
    ]


def _print_summary(done: Exported, format_name: str, out: Path) -> None:
    if done.files is None:
        state = "is already complete" if done.was_complete else "is complete when the last job ends"
        click.echo(f"This job wrote {counted(done.made, 'sample')}. The export {state}.")
        return
    kept = f" ({done.made:,} made now)" if done.made != done.samples else ""
    click.echo(f"{counted(done.samples, 'sample')} as {format_name} in {click.format_filename(out)}{kept}\n")
    _print_files(done.files)


def _print_files(files: list[str]) -> None:
    names = [name for name in files if not name.endswith(".png")]
    shown = names[:_MOST_FILES_SHOWN]
    if len(names) > len(shown):
        shown.append(f"... and {len(names) - len(shown):,} more")
    if len(files) > len(names):
        shown.append(f"images/, with {counted(len(files) - len(names), 'picture')}")
    click.echo("\n".join(f"  {name}" for name in shown))
