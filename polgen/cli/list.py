from __future__ import annotations

import click

from polgen import bundled
from polgen.bundled import summary
from polgen.cli.console import table


@click.command("list")
def command() -> None:
    """List the bundled grammars, recipes and tasks.

    Any of these names can stand where a command takes GRAMMAR.
    """
    for heading, files in {"Grammars": bundled.grammars(), "Recipes": bundled.recipes()}.items():
        rows = [(name, summary(path)) for name, path in files.items()]
        click.echo(f"{heading}\n{table(rows, left=2, indent='  ')}\n")
    tasks = bundled.tasks()
    for suite, names in bundled.suites().items():
        if suite != "all":
            rows = [(name, summary(tasks[name])) for name in names]
            click.echo(f"Tasks of the suite '{suite}'\n{table(rows, left=2, indent='  ')}\n")
    click.echo(f"Their files are in {click.format_filename(bundled.GRAMMARS)}")
